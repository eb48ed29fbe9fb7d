import pytest

from sitemap_ingest.parse.html.document import parse_html
from sitemap_ingest.parse.html.signals import read_signals

URL = "https://example.com/a/b"


def signals(markup="", **headers):
    return read_signals(URL, parse_html(markup.encode(), URL), **headers)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<LINK REL="Canonical" HREF=" c#top ">', ["https://example.com/a/c"]),
        ('<link rel=canonical href="c"><base href="/x/">', ["https://example.com/x/c"]),
        ('<head><noscript><img src="p.gif"></noscript><link rel=canonical href="/c">', ["https://example.com/c"]),
        ('<body><link rel=canonical href="/c">', []),
        ('<!-- <link rel=canonical href="/c"> --><link rel=canonical href="">', []),
    ],
)
def test_a_canonical_counts_in_the_head_and_is_resolved(markup, expected):
    assert [canonical["url"] for canonical in signals(markup).canonicals] == expected


def test_a_link_header_may_hold_several_links():
    header = '</style,1.css>; rel=preload; title="a, b; rel=canonical", <../c>; REL="canonical"'

    assert signals(link_headers=[header]).canonicals == [
        {"url": "https://example.com/c", "url_key": "https://example.com/c", "source": "header"}
    ]


@pytest.mark.parametrize(
    ("markup", "headers", "expected"),
    [
        ('<meta name=ROBOTS content="NoIndex , follow">', [], [(None, "noindex"), (None, "follow")]),
        ("<p><meta name=bingbot content=none>", [], [("bingbot", "none")]),
        ('<meta name=description content="noindex"><meta name=viewport content="width=1">', [], []),
        (
            "",
            ["otherbot: noindex, nofollow", "all"],
            [("otherbot", "noindex"), ("otherbot", "nofollow"), (None, "all")],
        ),
        ("", ["max-image-preview: none, noindex"], [(None, "max-image-preview: none"), (None, "noindex")]),
        (
            "",
            ["unavailable_after: Fri, 25 Jun 2010 15:00:00 PST"],
            [(None, "unavailable_after: fri, 25 jun 2010 15:00:00 pst")],
        ),
    ],
)
def test_each_directive_knows_its_agent(markup, headers, expected):
    directives = signals(markup, robots_headers=headers).directives

    assert [(directive["agent"], directive["value"]) for directive in directives] == expected


def test_alternates_need_a_language_and_sitemap_links_count_once():
    found = signals(
        '<link rel=alternate hreflang=de href="/de"><link rel=alternate href="/feed">'
        '<link rel=sitemap href="/s.xml"><link rel=sitemap href="/s.xml">'
    )

    assert [(link["hreflang"], link["url"]) for link in found.alternates] == [("de", "https://example.com/de")]
    assert found.sitemap_links == ["https://example.com/s.xml"]
