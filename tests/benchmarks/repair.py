"""The benchmark of `repair`."""

import re

from tests.benchmarks.measure import Tool
from tests.benchmarks.one_shot import audit_tool
from tests.benchmarks.sites import Shape, file_path, sitemap_file, sitemap_index
from tests.benchmarks.tools import SITEMAP_AUDIT

ORIGIN = "https://shop.test"


def repair(results, folder):
    """Offline `repair` of 1,000,000 plain URLs, beside an `audit` of the same folder."""
    urls = results.sized(1_000_000)
    source = [_folder_of_sitemaps(Shape(urls), folder / "site"), "--offline", "--base-url", ORIGIN]
    repaired, audited = results.measure(
        Tool("`repair`", [SITEMAP_AUDIT, "repair", *source, "--output", folder / "out"], urls, count=_written_urls),
        audit_tool("`audit`", source, urls),
    )
    results.expect("times the time of an `audit`", repaired.wall / audited.wall, "at most", 2)
    results.expect("peak MB", repaired.memory, "under", 1500)


ALL = [repair]


def _folder_of_sitemaps(shape, folder):
    folder.mkdir()
    (folder / "sitemap.xml").write_bytes(sitemap_index(ORIGIN, shape))
    for numbers in shape.files:
        path = folder / file_path(numbers).lstrip("/")
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(sitemap_file(ORIGIN, shape, numbers))
    return folder


def _written_urls(summary):
    stated = re.match(r"Wrote ([\d,]+) URL", summary)
    return int(stated[1].replace(",", "")) if stated else 0
