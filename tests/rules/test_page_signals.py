"""Blocked resources, canonicals that do not count, and alternates in pages. A test names all that fires on its site."""

import pytest

from tests.rules.file_cases import link
from tests.support.together import together
from tests.support.web import NOINDEX, Response, moved
from tests.support.xml import url, urlset

pytestmark = pytest.mark.slow

APP = '<link rel="stylesheet" href="/_app/site.css"><script src="/_app/main.js"></script>'
RESOURCE, NO_SELF, NO_RETURN = "PAGE_RESOURCE_DISALLOWED", "HREFLANG_MISSING_SELF_REFERENCE", "HREFLANG_NON_RECIPROCAL"


def page(site, path, head="", body="", **options):
    return site.page(path, f"<main><h1>Tea {path}</h1><p>All about {path}.</p></main>{body}", head, **options)


def publish(site, heads, rules="Allow: /", entries=None):
    """Serve and list a home page, and a page for each head. `entries` has the alternates of the sitemap's entries."""
    heads = {"/": ""} | heads
    for path, head in heads.items():
        page(site, path, head)
    more = {
        path: "".join(link(code.replace("_", "-"), site.url + target) for code, target in targets.items())
        for path, targets in (entries or {}).items()
    }
    site.document("/sitemap.xml", urlset(*(url(site.url + path, more=more.get(path, "")) for path in heads)))
    site.robots(f"User-agent: *\n{rules}")


def canonical(href):
    return f'<link rel="canonical" href="{href}">'


def alternates(**paths):
    return "".join(
        f'<link rel="alternate" hreflang="{code.replace("_", "-")}" href="{path}">' for code, path in paths.items()
    )


def script(src):
    return f'<script src="{src}"></script>'


def found(judged, site, where="severity <> 'info'"):
    rows = judged.sql(f"select url, code from findings where {where}")
    return sorted((address.removeprefix(site.url), code) for address, code in rows)


def causes(judged):
    return judged.sql("select code, pattern, url_count from causes where severity <> 'info' order by all")


def states(judged, code):
    return [state for (state,) in judged.sql(f"select state from finding_history where code = '{code}' order by url")]


@together
def test_each_rule_that_blocks_resources_is_one_cause_and_costs_no_request(days, site):
    heads = {
        "/a": APP,
        "/b": APP + script("/lib/menu.js"),
        "/allowed": script("/lib/open.js"),
        "/platforms": script("/cdn-cgi/challenge-platform/main.js") + script("/_vercel/insights/script.js"),
        "/noindex": APP + NOINDEX,
        "/lib/page": APP,
    }
    publish(site, heads, "Disallow: /_\nDisallow: /lib/\nAllow: /lib/open.js\nDisallow: /cdn-cgi/")

    judged = yield days.audit(pages={"respect_robots": False})

    assert found(judged, site) == [
        ("/a", RESOURCE),
        ("/b", RESOURCE),
        ("/b", RESOURCE),
        ("/lib/page", "ROBOTS_DISALLOWED"),
        ("/noindex", "PAGE_META_ROBOTS_NOINDEX"),
    ]
    assert causes(judged)[1:3] == [(RESOURCE, "Disallow: /_", 2), (RESOURCE, "Disallow: /lib/", 1)]
    assert [request.path for request in site.requests if request.path.endswith((".js", ".css"))] == []


@together
def test_a_blocked_resource_outlasts_an_unreadable_robots_txt_and_ends_with_its_rule(days, site):
    publish(site, {"/a": APP, "/b": APP}, "Disallow: /_app/")
    days.audit()
    site.routes["/robots.txt"] = Response("Down", 503)
    judged = yield days.audit(pages={"respect_robots": False})
    assert found(judged, site, f"code = '{RESOURCE}' and is_remembered") == [("/a", RESOURCE), ("/b", RESOURCE)]
    assert states(judged, RESOURCE) == ["not_rechecked", "not_rechecked"]

    site.robots("User-agent: *\nDisallow: /_app/\nAllow: /_app/*.css\nAllow: /_app/*.js")
    site.routes["/b"] = Response("Slow down", 429)
    judged = yield days.audit()
    assert found(judged, site, f"code = '{RESOURCE}'") == []
    assert states(judged, RESOURCE) == ["resolved", "not_rechecked"]


@together
def test_a_canonical_outside_the_head_replaces_the_note_that_there_is_none(days, site):
    publish(site, dict.fromkeys(["/body", "/pushed", "/also-head", "/also-header", "/none"], ""))
    page(site, "/body", body=canonical("/body"), canonical=None)
    page(site, "/pushed", "<div></div>" + canonical("/pushed"), canonical=None)
    page(site, "/also-head", body=canonical("/"))
    page(site, "/also-header", body=canonical("/"), canonical=None).headers = {"Link": "</also-header>; rel=canonical"}
    page(site, "/none", canonical=None)

    judged = yield days.audit()

    assert found(judged, site, "code like 'PAGE%'") == [
        ("/body", "PAGE_CANONICAL_IGNORED"),
        ("/none", "PAGE_CANONICAL_MISSING"),
        ("/pushed", "PAGE_CANONICAL_IGNORED"),
    ]
    assert judged.sql("select explanation from causes where pattern = '<div>'") == [
        ("1 checked page has a canonical that Google ignores, because a stray <div> ends the head before it.",)
    ]


@together
def test_canonicals_conflict_only_if_they_name_different_urls(days, site):
    spellings = canonical("gr%c3%bcn#top") + canonical(f"{site.url.upper()}/x/../grün")
    publish(site, {"/head": canonical("/"), "/header": "", "/twice": canonical("/twice"), "/gr%C3%BCn": spellings})
    site.routes["/header"].headers = {"Link": "</>; rel=canonical"}

    judged = yield days.audit()

    conflict, mismatch = "PAGE_CANONICAL_CONFLICT", "PAGE_CANONICAL_MISMATCH"
    assert found(judged, site) == [
        ("/head", conflict),
        ("/head", mismatch),
        ("/header", conflict),
        ("/header", mismatch),
    ]
    assert [(code, count) for code, _, count in causes(judged)] == [(conflict, 2)]


@together
def test_alternates_in_a_page_need_a_self_link_and_a_return_link(days, site):
    heads = {
        "/no-self": alternates(de="/de/no-self"),
        "/de/no-self": alternates(en="/no-self", de="/de/no-self"),
        "/no-return": alternates(en="/no-return", de="/de/no-return", fr="/fr/unlisted"),
        "/de/no-return": "",
        "/header": "",
        "/in-entry": alternates(en="/in-entry", de="/de/in-entry"),
        "/de/in-entry": "",
        "/unchecked": alternates(en="/unchecked", de="https://example.de/", x_default="/"),
        "/noindex": alternates(de="/") + NOINDEX,
    }
    publish(site, heads, entries={"/de/in-entry": {"en": "/in-entry", "de": "/de/in-entry"}})
    page(site, "/fr/unlisted")
    site.routes["/header"].headers = {"Link": "</de/no-self>; rel=alternate; hreflang=de"}

    judged = yield days.audit()

    assert found(judged, site) == [
        ("/header", NO_SELF),
        ("/no-return", NO_RETURN),
        ("/no-return", NO_RETURN),
        ("/no-self", NO_SELF),
        ("/noindex", "PAGE_META_ROBOTS_NOINDEX"),
    ]


@together
def test_an_alternate_that_is_a_copy_or_redirects_is_one_fault(days, site):
    heads = {
        "/a": alternates(en="/a", de="/de/copy", x_default="/chooser"),
        "/b": alternates(en="/b", de="/de/listed-copy"),
        "/de/listed-copy": "",
        "/c": alternates(en="/c/"),
    }
    publish(site, heads)
    for path in ("/de/copy", "/chooser", "/de/listed-copy"):
        page(site, path, alternates(en="/a", de="/de/copy"), canonical="/")
    site.routes["/c/"] = moved("/c")

    judged = yield days.audit()

    broken = "HREFLANG_TARGET_BROKEN"
    assert found(judged, site) == [
        ("/a", broken),
        ("/b", broken),
        ("/c", broken),
        ("/de/listed-copy", "PAGE_CANONICAL_MISMATCH"),
    ]
    assert judged.sql("select url, code from int_findings where is_echo") == [(f"{site.url}/b", broken)]


@together
def test_faults_of_a_pages_alternates_are_remembered_until_both_pages_answer(days, site):
    publish(site, {"/en": alternates(en="/en", de="/de"), "/de": "", "/fr": alternates(de="/de")})
    days.audit()
    site.routes["/en"] = site.routes["/fr"] = Response("Slow down", 429)
    judged = yield days.audit()
    assert found(judged, site, "is_remembered") == [("/en", NO_RETURN), ("/fr", NO_SELF)]

    page(site, "/en", alternates(en="/en", de="/de"))
    page(site, "/fr")
    site.routes["/de"] = Response("Down", 503)
    judged = yield days.audit()
    assert (states(judged, NO_SELF), states(judged, NO_RETURN)) == (["resolved"], ["not_rechecked"])

    page(site, "/de", alternates(en="/en", de="/de"))
    judged = yield days.audit()
    assert (found(judged, site), states(judged, NO_RETURN)) == ([], ["resolved"])


@pytest.mark.parametrize(
    ("head", "entry", "differs"),
    [
        ({"en": "/a", "en_GB": "/a"}, {"en_GB": "/a"}, False),
        ({"en_GB": "/a"}, {"en": "/a", "en_GB": "/a"}, False),
        ({"en": "/a"}, {"en_GB": "/a"}, False),
        ({"en_US": "/a"}, {"en_GB": "/a"}, True),
        ({"en": "/", "en_GB": "/a"}, {"en_GB": "/a"}, True),
        ({"en": "/a", "en_US": "/"}, {"en": "/", "en_GB": "/a"}, True),
    ],
)
@together
def test_a_language_agrees_with_its_region_for_the_same_url(days, site, head, entry, differs):
    publish(site, {"/a": alternates(**head)}, entries={"/a": entry})

    judged = yield days.audit()

    assert (("/a", "PAGE_HREFLANG_MISMATCH") in found(judged, site)) is differs
