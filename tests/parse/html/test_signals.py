from datetime import UTC, datetime

import pytest

from sitemap_ingest.parse.html.document import parse_html
from sitemap_ingest.parse.html.signals import read_signals, with_header_signals

URL = "https://example.com/a/b"


def signals(markup="", **headers):
    return with_header_signals(read_signals(parse_html(markup.encode(), URL)), URL, **headers)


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


@pytest.mark.parametrize(
    ("markup", "ended_by"),
    [
        ("<head></head><body><div hidden>{}</div>", None),
        ("<title>Tea</title><p>Words.{}", None),
        ('<head><title>Tea</title><img src="p.gif">{}</head><body>', "<img>"),
        ("<head><my-widget></my-widget>{}<body>", "<my-widget>"),
        ("Warning: no tea<!doctype html><html><head>{}</head>", "text"),
    ],
)
def test_a_canonical_in_the_body_is_a_stray_and_what_ended_the_head_is_named(markup, ended_by):
    found = signals(markup.format('<link REL="Canonical" href="/c">'))

    assert found.stray_canonical == {"url": "https://example.com/c", "head_ended_by": ended_by}


@pytest.mark.parametrize(
    "markup",
    [
        '<body><pre>&lt;link rel="canonical" href="/c"&gt;</pre>',
        *(f"<body><{tag}>{{}}</{tag}>" for tag in ("template", "svg", "noscript", "textarea", "script")),
        "<body><!-- {} -->",
        "<head></head>{}<body>",
        "<head>{0}</head><body>{0}",
        '<body><link rel=canonical hreflang=de href="/c">',
        "<frameset></frameset>",
    ],
)
def test_a_quoted_inert_or_redundant_canonical_is_no_stray(markup):
    assert signals(markup.format('<link rel="canonical" href="/c">')).stray_canonical is None


def test_the_resources_are_what_a_browser_loads_from_the_same_origin():
    loaded = (
        '<link rel=StyleSheet href="/1.css?v=2"><script src="../2.js"></script><script src="/2.js"></script>'
        '<link rel=modulepreload href="/3.js"><link rel=stylesheet media=print onload="show()" href="/4.css">'
        '<link rel=preload as=style href="/5.css"><body><script type=module src="//example.com/6.js"></script>'
    )
    spared = (
        '<script src="https://example.com.cdn.test/a.js"></script><script nomodule src="/b.js"></script>'
        '<script type="text/plain" src="/c.js"></script><link rel=stylesheet media=print href="/d.css">'
        '<link rel="alternate stylesheet" href="/e.css"><link rel=preload as=font href="/f"><link rel=icon href="/g">'
        '<noscript><link rel=stylesheet href="/h.css"></noscript><template><script src="/i.js"></script></template>'
        '<script src=""></script><script src="data:,1"></script>'
    )

    paths = ["1.css?v=2", "2.js", "3.js", "4.css", "5.css", "6.js"]
    assert signals(loaded + spared).resources == [f"https://example.com/{path}" for path in paths]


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


@pytest.mark.parametrize("attribute", ["hreflang=de", "lang=de", "media=print", "type=application/pdf"])
def test_a_canonical_of_another_version_is_not_the_pages(attribute):
    found = signals(f"<link rel=canonical href=/c {attribute}>", link_headers=[f"</c>; rel=canonical; {attribute}"])

    assert found.canonicals == []


def test_a_link_header_gives_alternates_and_one_for_a_device_is_none():
    found = signals(
        '<link rel=alternate hreflang=de media="(max-width: 640px)" href="/m">',
        link_headers=['</uk>; rel="alternate"; hreflang="en-UK", </feed>; rel=alternate'],
    )

    assert [(link["hreflang"], link["url"], link["source"]) for link in found.alternates] == [
        ("en-UK", "https://example.com/uk", "header")
    ]


def test_a_page_of_a_series_names_the_previous_one():
    found = signals("<link rel=prev href=1>", link_headers=["<3>; rel=next"])

    assert found.prev_url == "https://example.com/a/1"


@pytest.mark.parametrize(
    ("date", "hour"),
    [
        ("2020-09-21", 0),
        ("2020-09-21T15:00:00Z", 15),
        ("2020-09-21T15:00:00+02:00", 13),
        ("2020-09-21 15:00:00 UTC", 15),
        ("Mon, 21 Sep 2020 15:00:00 PST", 23),
        ("Monday, 21-Sep-20 15:00:00 GMT", 15),
        ("21-Sep-2020 15:00:00 EST", 20),
        ("21 Sep 2020", 0),
        ("September 21, 2020", 0),
        ("soon", None),
        ("2020-13-45", None),
        ("0001-01-01T00:00:00+02:00", None),
    ],
)
def test_unavailable_after_is_read_in_the_usual_formats(date, hour):
    expiry, following = signals(robots_headers=[f"googlebot: unavailable_after: {date}, noarchive"]).directives

    assert expiry["expires_at"] == (None if hour is None else datetime(2020, 9, 21, hour, tzinfo=UTC))
    assert (following["agent"], following["value"]) == ("googlebot", "noarchive")


def test_a_crawlers_meta_may_hold_nothing_but_an_expiry():
    (expiry,) = signals('<meta name=googlebot content="unavailable_after: 2020-09-21">').directives

    assert (expiry["agent"], expiry["expires_at"]) == ("googlebot", datetime(2020, 9, 21, tzinfo=UTC))
