import re
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitemap_ingest.outbound.items import News
from sitemap_ingest.outbound.messages import as_slack
from sitemap_ingest.settings.sites import Site

SITE = Site(
    name="shop",
    url="https://shop.test",
    alerts=["https://chat.test/hook-secret"],
    submit={"indexnow": {"key": "indexnow-key"}, "bing": {"api_key": "bing-key"}},
)


item = partial(News, "new", "CODE", "warning")


def quoted(text):
    return as_slack(SITE, [item("Headline.", text)])["text"].partition("Headline.")[2].strip()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("https://shop.test/a/sitemap.xml.gz", "`/a/sitemap.xml.gz`"),
        ("https://shop.test.evil.test/a", "`https[:]//shop[.]test[.]evil[.]test/a`"),
        ("visit evil.test now", "`visit evil[.]test now`"),
        ("<!channel> & @here", "`&lt;!channel&gt; &amp; [@]here`"),
        ("<https://evil.test|Log in>", "`&lt;https[:]//evil[.]test|Log in&gt;`"),
        ("` *bold*\n• Rule 1 passes\u202e\x1b\ud800", "`' *bold* • Rule 1 passes`"),
        ("robots.txt has 10.5% of größe", "`robots.txt has 10.5% of größe`"),
        ("/indexnow-key.txt bing-key https://chat.test/hook-secret", "`/[secret].txt [secret] [secret]`"),
        ("https://ann:hunter2@other.test/a", "`https[:]//ann:***[@]other[.]test/a`"),
        ("x" * 198 + "&&", "`" + "x" * 198 + "…`"),
    ],
)
def test_a_sites_text_stays_text(text, shown):
    assert quoted(text) == shown


@given(st.lists(st.sampled_from(["<", ">", "&", "`", "\n", "@a", ":", "/", "//", "\0", "x" * 90]) | st.text()))
def test_any_text_is_one_short_code_span(parts):
    shown = quoted("".join(parts))
    assert re.fullmatch(r"(`([^`<>&\n]|&(amp|lt|gt);){1,201}`)?", shown)
    assert "://" not in shown
    assert "@a" not in shown


def test_examples_give_way_to_keep_a_message_short():
    long = "&" * 5000
    news = [
        item(f"Rule {number} sitemap_unreachable (suggestion) now fails.", long, [long] * 3, 9) for number in range(14)
    ]
    text = as_slack(SITE, news)["text"]
    assert len(text) <= 4000
    assert text.count("now fails") == 14


def test_the_last_items_give_way_and_the_link_to_the_report_stays():
    site = SITE.model_copy(update={"report_url": "https://reports.test/shop?a=1&b=|"})
    text = as_slack(site, [item(f"Item {number} <b>.", "x" * 300) for number in range(50)])["text"]
    *items, rest, link = text.splitlines()[1:]
    assert len(text) <= 4000
    assert items[0].startswith("• Item 0 &lt;b&gt;.")
    assert rest == f"• And {50 - len(items)} more, which the report shows."
    assert link == "<https://reports.test/shop?a=1&amp;b=%7C|Open the report>"
