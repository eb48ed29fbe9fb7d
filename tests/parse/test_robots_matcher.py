from fnmatch import fnmatchcase

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitemap_ingest.parse.addresses import identity_key
from sitemap_ingest.parse.robots import Rule, parse_robots
from sitemap_ingest.parse.robots_matcher import Matcher


def verdicts(rules, paths, backend="google"):
    keys = pa.array([identity_key(f"https://example.com{path}") for path in paths], pa.string())
    patterns, lines = Matcher(rules, backend).disallowing(keys)
    return list(zip(patterns.to_pylist(), lines.to_pylist(), strict=True))


def is_allowed(text, path, backend="google"):
    rules = parse_robots(f"User-agent: *\n{text}".encode()).rules_for("*")
    return verdicts(rules, [path], backend) == [(None, None)]


@pytest.mark.parametrize(
    ("text", "disallowed", "allowed"),
    [
        ("Disallow: /tea", "/teapot?x", "/Tea"),
        ("Disallow: /*.pdf$", "/a/b.pdf", "/a/b.pdf?page=2"),
        ("Disallow: /*?", "/a?", "/a"),
        ("Disallow: /a.b(c)+", "/a.b(c)+", "/axbcc"),
        ("Disallow: /a$b", "/a$b", "/a"),
        ("Disallow: /\nAllow: /$", "/a", "/"),
        ("Allow: /a\nDisallow: /a\nDisallow: /a/b", "/a/b", "/a"),
        ("Disallow: /café", "/caf%c3%a9", "/cafe"),
        ("Disallow: /caf%c3%a9", "/café", "/cafe"),
        ("Disallow: /a%2fb", "/a%2Fb", "/a/b"),
        ("Disallow: /a b", "/a%20b", "/a+b"),
        ("Disallow: /a%2A", "/a*", "/ab"),
        ("Disallow: /\nAllow: /a/index.html", "/a/b", "/a/"),
        ("Disallow: /", "/robots.txt.bak", "/robots.txt"),
    ],
)
def test_a_pattern_matches_what_the_standard_says(text, disallowed, allowed):
    assert (is_allowed(text, disallowed), is_allowed(text, allowed)) == (False, True)


def test_only_rfc_9309_decodes_unreserved_characters():
    assert [is_allowed("Disallow: /%61", "/a", backend) for backend in ("google", "rfc9309")] == [True, False]


def test_thousands_of_rules_still_name_the_deciding_line():
    rules = [Rule(False, f"/folder/{number}/*/end", number) for number in range(3000)]

    assert verdicts(rules, ["/folder/2999/x/end", "/folder/7/end"]) == [("/folder/2999/*/end", 2999), (None, None)]


def test_a_pattern_of_many_wildcards_is_matched():
    pattern = "/" + "*a" * 5000 + "b"

    assert verdicts([Rule(False, pattern, 1)], ["/" + "a" * 2000]) == [(None, None)]


@given(
    st.lists(
        st.tuples(st.booleans(), st.builds("/{}{}".format, st.text("ab/*", max_size=6), st.text("$", max_size=1)))
    ),
    st.lists(st.text("ab/", max_size=5).map("/{}".format), max_size=8),
    st.sampled_from([1, 25]),
)
def test_the_longest_match_decides_and_allow_wins_a_tie(lines, distinct_paths, copies):
    paths = distinct_paths * copies  # A column is matched in another way than a few addresses.
    rules = [Rule(allows, pattern, line) for line, (allows, pattern) in enumerate(lines, 1)]

    def decide(path):
        matching = [rule for rule in rules if fnmatchcase(path + "$", rule.pattern + "*")]
        best = max(matching, key=lambda rule: (len(rule.pattern), rule.allows), default=None)
        return (None, None) if best is None or best.allows else (best.pattern, best.line)

    assert verdicts(rules, paths) == [decide(path) for path in paths]
