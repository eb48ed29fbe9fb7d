import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitemap_ingest.parse.html.document import parse_html
from sitemap_ingest.parse.html.refresh import read_refresh, with_header_refresh

URL = "https://example.com/a/b"
NEW = "https://example.com/new"
INSTANT = '<meta http-equiv="refresh" content="0; url=/new">'


def refresh(markup="", *headers):
    return with_header_refresh(read_refresh(parse_html(markup.encode(), URL)), URL, headers)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("0; url=/new", (NEW, 0)),
        ("0;URL='/new'", (NEW, 0)),
        (" 0 , Url = /new ", (NEW, 0)),
        ("0 /new", (NEW, 0)),
        ("0.5; ../new#top", (NEW, 0)),
        (".5; url=/new", (NEW, 0)),
        ("005; url=/new", (NEW, 5)),
        ("0; url='/new", (NEW, 0)),
        ("300", None),
        ("300; url=", None),
        ("url=/new", None),
        ("-1; url=/new", None),
        ("5s; url=/new", None),
        ("0; url=javascript:go()", None),
    ],
)
def test_a_refresh_is_read_as_browsers_read_it(content, expected):
    assert refresh(f'<meta http-equiv="Refresh" content="{content}">') == expected
    assert refresh("", content) == expected


@pytest.mark.parametrize(
    ("markup", "is_redirect"),
    [
        (f"<body><p>{'Many words. ' * 50}{INSTANT}", True),
        (f'<meta http-equiv="refresh" content="soon">{INSTANT}', True),
        (f'<meta http-equiv="refresh" content="300">{INSTANT}', False),
        (f"<!-- {INSTANT} --><template>{INSTANT}</template>", False),
        ('<meta name="refresh" content="0; url=/new">', False),
        (f"<noscript>{INSTANT}</noscript><body><script>location.replace('/new'); {'// go ' * 50}</script>", True),
        (f"<noscript>{INSTANT}</noscript><p>You should have been redirected. If not, go to {NEW}/{'a' * 60}", True),
        (f"<noscript>{INSTANT}</noscript><p>{'Many words. ' * 10}", False),
        (f"<p>{'Many words. ' * 10}<noscript><div>{INSTANT}</div></noscript>", False),
        (f'<noscript>{INSTANT}</noscript><div id="app"></div><script src="/app.js"></script>', False),
    ],
)
def test_the_first_refresh_counts_and_in_noscript_only_on_a_stub(markup, is_redirect):
    assert refresh(markup) == ((NEW, 0) if is_redirect else None)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*"0 9.;,='\"/é\n", "url", "9" * 30])).map("".join))
def test_any_value_gives_a_web_address_and_a_small_delay_or_nothing(value):
    found = refresh("", value)

    assert found is None or (found.url.startswith("https://") and 0 <= found.delay < 10**9)
