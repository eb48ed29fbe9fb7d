"""What common sites do is no fault, one fault is one cause, and an outage resolves nothing."""

import pytest

from tests.support import xml
from tests.support.repairs import links
from tests.support.together import together
from tests.support.web import Response

pytestmark = pytest.mark.slow

PATHS = ["/", "/a", "/de/", "/de/a"]


def serve(site, head=""):
    site.robots()
    site.sitemap("/sitemap.xml", PATHS, lastmod=None)
    for path in PATHS:
        site.page(path, f"<p>All about {path}</p>", head=head)


def alternate(language, path, more=""):
    return f'<link rel="alternate" hreflang="{language}" href="{path}" {more}>'


def causes(judged):
    return [code for (code,) in judged.sql("select code from causes where severity <> 'info' order by rank")]


@pytest.mark.parametrize(
    ("head", "codes"),
    [
        (alternate("en", "/rss.xml", 'type="application/rss+xml"'), []),
        (alternate("en", "/") + alternate("de", "/de/"), ["HREFLANG_MISSING_SELF_REFERENCE"]),
        ('<link rel="canonical" href="https://staging.test/">', ["SITE_NOT_INDEXABLE"]),
    ],
)
@together
def test_a_head_that_all_pages_share_is_at_most_one_cause(site, days, head, codes):
    serve(site, head)
    assert causes((yield days.audit())) == codes


@pytest.mark.parametrize(
    ("languages", "codes"), [(("en", "en-GB"), []), (("en", "de"), ["HREFLANG_INCONSISTENT_LANGUAGE"])]
)
@together
def test_an_entry_may_serve_a_language_and_its_region(site, days, languages, codes):
    serve(site)
    named = links(dict.fromkeys(languages, f"{site.url}/a"))
    site.document("/sitemap.xml", xml.urlset(xml.url(f"{site.url}/a", None, named)))
    assert causes((yield days.audit())) == codes


@pytest.mark.parametrize(("name", "codes"), [("post", ["SITEMAP_REPEATS_SIBLING"]), ("image", [])])
@together
def test_broken_paging_shows_though_every_entry_has_an_image(site, days, name, codes):
    serve(site)
    image = "<image:image><image:loc>https://cdn.test/tea.jpg</image:loc></image:image>"
    children = [f"/{name}-sitemap{number}.xml" for number in (1, 2)]
    site.index("/sitemap.xml", children)
    for child in children:
        site.document(child, xml.urlset(*(xml.url(site.url + path, None, image) for path in PATHS)))
    assert causes((yield days.audit(pages={"max_pages": 0}))) == codes


@together
def test_a_blocked_child_is_not_resolved_while_its_index_is_down(site, days):
    site.robots("User-agent: *\nDisallow: /posts.xml")
    site.sitemap("/posts.xml", PATHS, lastmod=None)
    index = site.index("/sitemap.xml", ["/posts.xml"])
    days.audit(pages={"max_pages": 0})
    index.status = 503
    judged = yield days.audit(pages={"max_pages": 0})
    assert judged.sql("select state from finding_history where code = 'ROBOTS_SITEMAP_DISALLOWED'") == [
        ("not_rechecked",)
    ]


@together
def test_a_cookie_gate_is_not_resolved_by_a_rate_limit_on_the_second_request(site, days):
    serve(site)
    page, gate = site.routes["/a"], Response(status=302, headers={"Location": "/a", "Set-Cookie": "seen=1"})
    site.routes["/a"] = lambda request, _: page if request.headers["Cookie"] else gate
    days.audit()
    bare = iter([gate])
    site.routes["/a"] = lambda request, _: page if request.headers["Cookie"] else next(bare, Response(status=429))
    judged = yield days.audit()
    assert judged.sql("select state from finding_history where code = 'REDIRECT_NEEDS_COOKIE'") == [("not_rechecked",)]
