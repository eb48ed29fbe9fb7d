import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitemap_ingest.parse.robots import MAX_ROBOTS_BYTES, parse_robots


def patterns(text, token="examplebot"):
    return [rule.pattern for rule in parse_robots(text.encode()).rules_for(token)]


@pytest.mark.parametrize(
    "text",
    [
        "User-agent: *\nDisallow: /a",
        "\ufeffUSER-AGENT : *\r\n\r\n  disallow :\t/a  # why\r\n",
        "User-agent: *\rDisallow: /a\r",
        "useragent *\ndissallow /a",
        "Disallow: /early\nUser-agent: *\nSitemap: /s.xml\nHost: x\nDisallow:\nDisallow: /a",
        "User-agent: other\nUser-agent: *\nDisallow: /a\nUser-agent: third\nDisallow: /b",
    ],
)
def test_an_untidy_file_gives_the_same_rule(text):
    assert patterns(text) == ["/a"]


@pytest.mark.parametrize(
    ("token", "expected"),
    [
        ("Googlebot", ["/one", "/two"]),
        ("Googlebot-Image", ["/one", "/two"]),
        ("Googlebot-News", []),
        ("Google", ["/all"]),
        ("AdsBot-Google", []),
    ],
)
def test_a_crawler_obeys_every_group_with_its_closest_name(token, expected):
    text = (
        "User-agent: *\nDisallow: /all\nUser-agent: googlebot/2.1\nDisallow: /one\n"
        "User-agent: Googlebot-News\nDisallow:\nUser-agent: GOOGLEBOT\nDisallow: /two"
    )
    assert patterns(text, token) == expected


def test_crawl_delay_belongs_to_the_agents_right_above_it():
    robots = parse_robots(b"User-agent: slow\nCrawl-delay: 2,5\n\nUser-agent: *\nDisallow: /a")

    assert (robots.crawl_delay_for("slow"), robots.crawl_delay_for("other")) == (2.5, 0)


def test_sitemap_lines_keep_their_numbers():
    robots = parse_robots(b"# hello\nSITEMAP: https://example.com/a.xml\nSitemap:\nSite-map: /b\xe9.xml")

    assert robots.sitemaps == [("https://example.com/a.xml", 2), ("/b%E9.xml", 4)]


def test_a_rule_that_the_size_limit_cuts_is_dropped():
    start = "User-agent: *\nDisallow: /a\n".ljust(MAX_ROBOTS_BYTES - len("\nDisallow: /"), "\n")

    assert patterns(start + "\nDisallow: /private\nDisallow: /b") == ["/a"]


def test_layout_does_not_change_the_rule_lines():
    tidy = parse_robots(b"User-agent: a\nUser-agent: b\nAllow: /x\nDisallow: /y")
    untidy = parse_robots(b"user-agent: B # note\ndisallow: /y\nallow: /x\nuser-agent: A\ndisallow: /y\nallow: /x")

    assert (
        tidy.rule_lines() == untidy.rule_lines() == ["a allow: /x", "a disallow: /y", "b allow: /x", "b disallow: /y"]
    )


@given(st.lists(st.tuples(st.sampled_from([b"user-agent:", b"disallow:", b"crawl-delay:", b""]), st.binary())))
def test_any_bytes_give_rules_that_can_be_stored(lines):
    robots = parse_robots(b"user-agent: *\n" + b"\n".join(name + value for name, value in lines))

    assert all(line.encode().decode() == line for line in robots.rule_lines())
    assert robots.crawl_delay_for("examplebot") >= 0
