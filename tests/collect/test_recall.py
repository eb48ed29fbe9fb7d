import pytest

from sitemap_ingest.collect import recall
from sitemap_ingest.collect.land import land_audit
from sitemap_ingest.storage.home import Home
from tests.support.judge import site_settings
from tests.support.web import Response


@pytest.mark.parametrize(("max_pages", "is_down", "audits_read"), [(50, False, 2), (3, False, 4), (50, True, 4)])
def test_earlier_checks_are_read_back_to_a_few_audits_that_saw_the_text_of_every_page(
    site, tmp_path, monkeypatch, max_pages, is_down, audits_read
):
    monkeypatch.setattr(recall, "MAX_ROUNDS", 2)
    paths, landing = [f"/{number}" for number in range(6)], Home(tmp_path).landing
    site.sitemap("/sitemap.xml", paths)
    for path in paths:
        site.page(path, f"<p>All about {path}.")
    site.routes |= dict.fromkeys(paths if is_down else (), Response("Gone", 404))
    for _ in range(4):
        land_audit(landing, site_settings(site, pages={"max_pages": max_pages}))

    memory = recall.recall(landing, "test", (), with_checks=True)

    assert len(memory.pages.checks) == audits_read
