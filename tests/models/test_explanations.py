"""A cause says what its owner would say: one cause for one setting, the right counts, and the likely reason."""

import pytest

from tests.support.together import together
from tests.support.web import Response, moved

pytestmark = pytest.mark.slow

LINKS = {"follow_links": True}


def serve(site, listed, unlisted=()):
    site.robots()
    site.sitemap("/sitemap.xml", listed, lastmod=None)
    for path in (*listed, *unlisted):
        site.page(path, f"<p>All about {path}</p>")
    site.page("/", "".join(f'<a href="{path}">x</a>' for path in (*listed, *unlisted)))


def causes(judged, columns):
    return judged.sql(f"select {columns} from causes where severity <> 'info' order by pattern")


@together
def test_old_versions_of_all_manuals_are_one_cause(site, days):
    versions = {
        "/kettle/1.0/care/": "/kettle/3.0/care/",
        "/kettle/v2/fault/": "/kettle/latest/faults/",
        "/en/scale/2.x/care": "/en/scale/care",
        "/timer/nightly/care": "/timer/stable/care",
        "/timer/2023/care": "/timer/2024/care",
        "/timer/14/care": "/timer/16/care",
        "/timer/release-1.2.3/": "/timer/stable/",
    }
    others = {"/kettle/3.0/copy/": "/kettle/3.0/care/", "/news/page/2/": "/news/page/1/", "/urn/1.0/a": "/pot/2.0/a"}
    serve(site, [*versions, *others], [*versions.values(), *others.values()])
    for path, canonical in (versions | others).items():
        site.page(path, canonical=site.url + canonical)
    assert causes((yield days.audit()), "pattern, url_count") == [("another version", 7), (None, 3)]


@together
def test_pages_that_redirect_to_a_login_or_to_one_page_have_not_moved(site, days):
    targets = {
        "/orders": "/account/login?next=/orders",
        **{f"/club/{name}": f"/join?from={name}" for name in "abc"},
        **{f"/old/{name}": f"/new/{name}" for name in "abc"},
        "/tips": "/blog/how-to-login",
        "/keys": "/docs/auth/keys",
        **{f"/m/{name}": f"/private/saml?state=%2Fm%2F{name}" for name in "abc"},
    }
    serve(site, [*targets, *(f"/{number}" for number in range(9))], targets.values())
    site.robots("User-agent: *\nDisallow: /private/")
    for path, target in targets.items():
        site.routes[path] = moved(target, 302)
    judged = yield days.audit()
    assert causes(judged, "pattern, url_count, contains(fix, 'moved')") == [
        ("/old/", 3, True),
        ("to a login", 1, False),
        ("to one page", 6, False),
        (None, 2, False),
    ]


@together
def test_errors_are_counted_by_their_status(site, days):
    serve(site, [f"/{number}" for number in range(9)])
    site.routes |= {"/0": Response(status=500)} | {f"/{number}": Response(status=404) for number in (1, 2, 3)}
    assert causes((yield days.audit()), "explanation") == [
        ("4 checked pages answer with HTTP 404 (3) and HTTP 500 (1).",)
    ]


@pytest.mark.parametrize(
    ("files", "folder", "reason"),
    [
        ({"/sitemap.xml": 100}, "/shop/", "sitemap.xml lists exactly 100 URLs"),
        ({"/sitemap.xml": 100, "/pages.xml": 0}, "/blog/", None),
        ({"/sitemap.xml": 101}, "/shop/", None),
        ({"/shop-1.xml": 100, "/shop-2.xml": 7}, "/shop/", None),
        ({"/a.xml": 60, "/b.xml": 40}, "/shop/", "list exactly 100 URLs in /shop/"),
    ],
)
@together
def test_a_listing_that_stops_at_a_round_number_is_named(site, days, files, folder, reason):
    listed = {
        name: [f"/shop/{name[1:-4]}{number}" for number in range(count)] or ["/"] for name, count in files.items()
    }
    serve(site, [path for paths in listed.values() for path in paths], [f"{folder}forgotten"])
    del site.routes["/sitemap.xml"]
    site.robots(sitemaps=listed)
    for name, paths in listed.items():
        site.sitemap(name, paths, lastmod=None)
    judged = yield days.audit(pages=LINKS)
    [(explanation,)] = judged.sql("select explanation from causes where code = 'PAGE_NOT_IN_SITEMAP'")
    assert reason in explanation if reason else "limit" not in explanation


@pytest.mark.parametrize(("listed", "has_stopped"), [([], True), (["/fresh"], False)])
@together
def test_a_sitemap_that_stands_still_while_pages_appear_is_named(site, days, listed, has_stopped):
    for more, new in (([], []), ([], ["/a"]), (listed, ["/a", "/b"])):
        serve(site, ["/", "/old", *more], new)
        days.audit(pages=LINKS)
    [(explanation,)] = causes((yield days), "explanation")
    assert ("have not changed since" in explanation and "2 new pages appeared" in explanation) == has_stopped
