import gzip

import pytest

from tests.support.logs import line, visit
from tests.support.pipeline import Workspace

DAY = 86_400


@pytest.mark.slow
def test_crawler_hits_add_up_over_a_run_a_rotation_and_an_import_and_need_no_log_to_be_rebuilt(tmp_path_factory, site):
    site.robots()
    site.sitemap("/sitemap.xml", ["/tea"])
    workspace = Workspace(tmp_path_factory)
    workspace.add("shop", site, logs={"paths": ["access.log*", "missing.log"]})
    log, rotated, other = (workspace.folder / name for name in ("access.log", "access.log.1.gz", "other.log"))

    def hits():
        return workspace.sql("select day::varchar, url, requests from crawler_hits order by all")

    log.write_text(line("/tea") * 2 + visit("/order", 2 * DAY))
    assert "No file matches" in workspace.command("run").stderr
    assert hits() == [("2025-03-01", f"{site.url}/tea", 2)]

    rotated.write_bytes(gzip.compress((log.read_text() + line("/tea", 3 * DAY)).encode()))
    other.write_text(line("/tea", client="192.0.2.8"))
    site.requests.clear()
    workspace.command("import", rotated, other, log, "--site", "shop")
    expected = [("2025-03-01", f"{site.url}/tea", 3), ("2025-03-04", f"{site.url}/tea", 1)]
    assert (hits(), site.requests) == (expected, [])

    for path in (log, rotated, other):
        path.unlink()
    workspace.command("rebuild")
    assert hits() == expected
    assert workspace.sql("select day(day) from log_coverage order by all") == [(1,), (3,), (4,)]
    assert workspace.sql("select sum(rows_read), sum(rows_kept) from imports") == [(5, 4)]
