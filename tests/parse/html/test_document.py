import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitemap_ingest.contracts.pages import CONTENTS, PAGES
from sitemap_ingest.parse.html.content import read_content
from sitemap_ingest.parse.html.document import is_html, parse_html
from sitemap_ingest.parse.html.signals import read_signals

URL = "https://example.com/a/b"


@pytest.mark.parametrize(
    ("body", "charset", "text"),
    [
        ("<p>é€".encode(), None, "é€"),
        ("<p>é €".encode("cp1252"), None, "é €"),
        ("<p>é€".encode("cp1252"), "iso-8859-1", "é€"),
        ("<p>é€".encode("utf-16"), "iso-8859-1", "é€"),
        ("<meta charset=koi8-r><p>é".encode(), "utf-8", "é"),
        ("<meta charset=utf-16><p>é".encode(), None, "é"),
        ("<meta charset=Shift_JIS><p>日本".encode("cp932"), "nonsense", "日本"),
        ('<meta http-equiv=Content-Type content="text/html; charset=windows-1251"><p>Я'.encode("cp1251"), None, "Я"),
        ("<p>é".encode(), "base64", "é"),
        ("<meta charset=windows-1252><p>naïve €".encode("cp1252"), None, "naïve €"),
        ("<meta charset=gb2312><p>中文镕".encode("gbk"), None, "中文镕"),
        ("<meta charset=KOI8-R><p>Я".encode("koi8-r"), None, "Я"),
        ("<meta charset=koi8-r><p>é".encode("utf-8-sig"), "windows-1252", "é"),
        ("<meta charset=nonsense><p>café noir".encode("cp1252"), None, "café noir"),
        (f"<script>{'x;' * 900}</script><meta charset=windows-874><p>ไทย".encode("cp874"), None, "ไทย"),
        ('<?xml version="1.0" encoding="koi8-r"?><p>Я'.encode("koi8-r"), None, "Я"),
        ("<p>é".encode("utf-16-le"), "utf-16", "é"),
        ("<p>é日本".encode()[:-1], None, "é日\ufffd"),
        ("<p>Привет, мир".encode("cp1251"), None, "Привет, мир"),
    ],
)
def test_a_page_is_decoded_as_a_browser_would(body, charset, text):
    assert parse_html(body, URL, charset).tree.css_first("p").text() == text


@pytest.mark.parametrize(
    ("content_type", "body", "expected"),
    [
        ("TEXT/HTML; charset=x", b"", True),
        ("application/xhtml+xml", b"", True),
        (None, b"\n<!DOCTYPE html>", True),
        (None, b"%PDF", False),
        ("text/plain", b"<html>", False),
    ],
)
def test_the_bytes_decide_only_without_a_type(content_type, body, expected):
    assert is_html(content_type, body) == expected


def test_endless_nesting_is_cut_and_a_long_flat_page_is_not():
    assert parse_html(b"<div>" * 200_000, URL).is_cut
    assert not parse_html(b"<div><p>x<br></div>" * 20_000, URL).is_cut


PIECES = st.sampled_from(
    [
        *("<main>", "</main>", "<article>", "<nav>", "<header>", "<form>", "<h1>", "<h2>", "<svg>", "<pre>", "<table>"),
        *("<frameset>", "<noscript>", "<template>", '<a href="', '<img srcset="', '<base href="', '">', "//", "\0"),
        *('<link rel=canonical href="', '<meta name=robots content="', "<video src=", "&#xD800;", "http://[", "word "),
        '<script type="application/ld+json">{"image": ["\\ud800", {"@id": []}], "@type": 1}</script>',
    ]
)


@given(st.lists(PIECES.map(str.encode) | st.binary(max_size=4), max_size=30))
def test_any_markup_gives_rows_that_can_be_stored(pieces):
    document = parse_html(b"".join(pieces), URL)
    signals = read_signals(document)
    content = read_content(document, keep_text=True)

    assert PAGES.table([{"canonicals": signals.canonicals, "directives": signals.directives}]).num_rows == 1
    assert (
        CONTENTS.table([{"title": content.title, "sections": content.sections, "media": content.media}]).num_rows == 1
    )
    assert CONTENTS.table([{"links": content.links}])["links"][0].values.field("url_key").to_pylist() == [
        *dict.fromkeys(url_key for _, url_key, *_ in content.links)
    ]
