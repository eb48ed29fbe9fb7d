"""How long it takes to check every listed page."""

import pytest

from tests.support.judge import Judged, land_site
from tests.support.web import Response

RAISE_PAGES = "Raise pages.max_pages, or set it to all."
TAKES = "It takes at least {} runs to check all {:,} listed pages: {} at one run a day. "
CASES = {
    "whole": (60, {"max_pages": "all"}, 1, None),
    "thirty": (340, {"max_pages": 50}, 30, None),
    "longer": (341, {"max_pages": 50}, 31, TAKES.format(31, 341, "31 days") + RAISE_PAGES),
    "never": (100, {"max_pages": 30}, None, f"Every run checks the same 30 of the 100 listed pages. {RAISE_PAGES}"),
    "swept": (
        1000,
        {"max_pages": "all", "max_requests": 10},
        100,
        TAKES.format(100, 1000, "3 months") + "Raise pages.max_requests.",
    ),
    "unchecked": (100, {"max_pages": 0}, None, None),
    "down": (1000, {"max_pages": 100}, None, None),
}


@pytest.mark.slow
def test_a_rotation_of_over_thirty_runs_is_told_with_its_setting(make_site, tmp_path):
    audits = []
    for name, (count, pages, _, _) in CASES.items():
        site = make_site()
        site.robots()
        site.sitemap("/sitemap.xml", [f"/{number}" for number in range(count)])
        site.otherwise = Response(b"%PDF", 500 if name == "down" else 200, "application/pdf")
        site.routes["/"] = Response("No such page", 404)
        audits.append(land_site(tmp_path, site, name=name, pages={"concurrency": 1, **pages}))

    told = {row["site_id"]: (row["rotation_runs"], row["rotation_advice"]) for row in Judged(audits).rows("coverage")}

    assert told == {name: case[2:] for name, case in CASES.items()}
