"""Numbers and a site's text, as a reader sees them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitemap_ingest.report import text


@pytest.mark.parametrize(
    ("part", "whole", "share"),
    [(0, 0, "–"), (0, 9, "0%"), (1, 1_000_000, "<1%"), (1, 3, "33%"), (999_999, 1_000_000, "99%"), (7, 7, "100%")],
)
def test_a_share_is_none_or_all_only_when_that_is_exact(part, whole, share):
    assert text.percent(part, whole) == share


@given(st.integers(0, 10**9))
def test_an_axis_ends_at_or_a_little_above_its_highest_value(highest):
    top = text.axis_top(highest)
    assert highest <= top <= max(2 * highest, 2) and top % 2 == 0


@pytest.mark.parametrize(
    "address",
    [None, "javascript:x()", " https://a.test/", "data:text/html,x", "//a.test/", "https://u:p@a.test/", "http://a\0"],
)
def test_only_a_plain_web_address_is_linked(address):
    assert text.is_linkable("HTTPS://example.com/café?a=1&b=2")
    assert not text.is_linkable(address)


def test_only_the_sites_own_origin_is_left_out_of_an_address():
    assert text.short_address("https://a.test/x", "https://a.test") == "/x"
    assert text.short_address("https://a.test.example/x", "https://a.test") == "https://a.test.example/x"


def test_a_message_keeps_the_origin_of_the_home_page_and_of_what_it_quotes():
    message = 'https://a.test/x leads to https://a.test/. "https://a.test/y" is on https://a.test.example/z'
    assert text.without_origin(message, "https://a.test") == message.removeprefix("https://a.test")


def test_a_file_name_that_is_not_unicode_can_be_written():
    assert text.plain("caf\udce9.xml").encode() == b"caf\\udce9.xml"
