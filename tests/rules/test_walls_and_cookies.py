"""Walls say nothing about a site. A URL that needs a cookie is hidden from search engines."""

from itertools import count

import pytest

from tests.support.together import together
from tests.support.walls import by_cookie, wall, with_cookie
from tests.support.web import Response, moved

pytestmark = pytest.mark.slow

PATHS = ["/", *(f"/tea-{number}" for number in range(6))]
FAULTS = "select code, url from findings where severity <> 'info' order by all"
GATED = "select url, evidence.excerpt from findings where code = 'REDIRECT_NEEDS_COOKIE' order by all"
LOOP = "it redirects without end"


def shop(site):
    site.robots()
    site.sitemap("/sitemap.xml", {path: f"2025-05-0{day}T09:30:00Z" for day, path in enumerate(PATHS, 1)})
    for path in PATHS:
        site.page(path, f"<h1>{path}</h1><p>All about {path}.")


@pytest.mark.parametrize(
    "answer",
    [
        wall(200),
        wall(401),
        wall(403),
        wall(503),
        moved("http://localhost/.within.website/?redir=/", 307),
        moved("/wait", 302),
    ],
    ids=["200", "401", "403", "503", "its redirect", "another redirect"],
)
@together
def test_a_wall_before_all_pages_is_only_inconclusive(days, site, answer):
    shop(site)
    days.audit()
    site.routes |= dict.fromkeys(PATHS, answer) | {"/wait": wall()}
    judged = yield days.audit()

    assert judged.sql(FAULTS) == []
    assert judged.sql("select count(*) from findings where code = 'PAGE_CHECK_INCONCLUSIVE'") == [(len(PATHS),)]


@pytest.mark.parametrize("answer", [wall(), moved("/wait", 302)], ids=["200", "redirect"])
@together
def test_a_wall_before_the_whole_site_loses_no_url(days, site, answer):
    shop(site)
    days.audit()
    site.routes, site.otherwise = {"/wait": wall()}, answer
    judged = yield days.audit()

    faults = judged.sql("select code, message from findings where severity <> 'info'")
    assert faults
    assert [fault for fault in faults if "bot challenge from Anubis" not in fault[1]] == []
    assert judged.sql("select count(*) from url_changes where change = 'removed'") == [(0,)]


@together
def test_a_page_that_has_moved_for_good_to_a_walled_one_still_redirects(days, site):
    shop(site)
    site.routes |= {"/tea-1": moved("/new"), "/new": wall()}
    judged = yield days.audit()

    assert judged.sql(FAULTS) == [("PAGE_STATUS_REDIRECT", f"{site.url}/tea-1")]


@pytest.mark.parametrize("path", ["/", "/tea-1", "/sitemap.xml"])
@together
def test_a_url_that_loops_without_its_cookie_is_reported_until_it_answers(days, site, path):
    shop(site)
    real = site.routes[path]
    site.routes |= {path: by_cookie(real, with_cookie("/switch")), "/switch": moved(path, 302)}
    judged = yield days.audit().audit()
    assert judged.sql(FAULTS) == [("REDIRECT_NEEDS_COOKIE", site.url + path)]

    site.routes[path] = Response("Busy", 429)
    judged = yield days.audit()
    history = "select state from finding_history where code = 'REDIRECT_NEEDS_COOKIE'"
    assert judged.sql(history) == [("not_rechecked",)]

    site.routes[path] = real
    judged = yield days.audit()
    assert judged.sql(history) == [("resolved",)]


@pytest.mark.parametrize(
    ("missing", "outcome"),
    [
        (Response("No", 403), "it answers 403"),
        (moved("/tea-2?from=1", 302), "it redirects to {}/tea-2"),
        (with_cookie("/inner"), LOOP),
        (moved("/inner?cookies=no", 302), None),
        (Response("Busy", 429), None),
        (Response("Down", 503), None),
        (wall(403), None),
    ],
    ids=["403", "elsewhere", "loop", "let in", "429", "503", "wall"],
)
@together
def test_only_a_definite_failure_without_the_cookie_counts(days, site, missing, outcome):
    shop(site)
    site.routes |= dict.fromkeys(["/inner?cookies=no", "/tea-2?from=1"], Response("<p>In."))
    site.routes |= {"/tea-1": with_cookie("/inner"), "/inner": by_cookie(Response("<p>In."), missing)}
    judged = yield days.audit()

    assert judged.sql(GATED) == ([(f"{site.url}/tea-1", outcome.format(site.url))] if outcome else [])


@together
def test_merely_setting_a_cookie_is_no_fault(days, site):
    shop(site)
    site.routes["/tea-1"].headers = {"Set-Cookie": "seen=1"}
    site.routes["/tea-2"] = with_cookie("/new")
    site.page("/new")
    visits, page = count(), site.routes["/tea-3"]
    site.routes["/tea-3"] = lambda *_: page if next(visits) else with_cookie("/tea-3")
    site.routes |= {"/map.xml": site.routes["/sitemap.xml"], "/sitemap.xml": with_cookie("/map.xml")}
    judged = yield days.audit()

    assert judged.sql(GATED) == []
    assert site.statuses("/tea-1") == [200]
