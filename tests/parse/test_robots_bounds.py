"""No robots.txt takes gigabytes or minutes. The limits are several times the need."""

import random

import pyarrow as pa
import pytest

from sitemap_ingest.parse.robots import parse_robots
from sitemap_ingest.parse.robots_matcher import Matcher
from tests.support.bounded import run_bounded

WORDS = ("oak", "desk", "red", "lamp", "steel", "garden", "a", "aa", "/", "-", "%c3%a9", "?c=")


def disallowed(patterns, paths):
    robots = parse_robots(("User-agent: *\n" + "".join(f"Disallow: {pattern}\n" for pattern in patterns)).encode())
    keys = pa.array([f"https://example.com{path}" for path in paths])
    return Matcher(robots.rules_for("bot")).disallowing(keys)[0].is_valid().to_pylist()


def match_crafted_files():
    stars = [f"/{'*a' * 8000}{number}" for number in range(30)]
    yield sum(disallowed(stars, [f"/{'a' * length}7" for length in (1500, 7999, 8000) * 30]))
    wildcards = [f"/*{WORDS[number % 2]}*lamp*c={number}$" for number in range(1000)]
    yield sum(disallowed(wildcards, [f"/red-oak-lamp-{number}?c={number % 10_000}" for number in range(50_000)]))
    long_pieces = [f"/*{'a' * 1400}{number}$" for number in range(300)]
    yield sum(disallowed(long_pieces, [f"/{'a' * 1500}{number}" for number in range(1000)]))
    agents = "".join(f"User-agent: {number}\n" for number in range(14_000))
    yield parse_robots((agents + f"Disallow: /{'a' * 16_000}\n" * 15).encode()).rule_lines()[0][:14]


def random_file(seed, urls=5000):
    draw = random.Random(seed)
    stars, words = draw.choice([1, 3, 10, 300]), draw.sample(WORDS, draw.randint(1, 6))

    def text(length, joint):
        return "/" + joint.join(draw.choices([*words, str(draw.randrange(5000))], k=length))

    patterns = [text(stars + 1, "*") + draw.choice(["", "$", "*"]) for _ in range(min(2000, 100_000 // stars))]
    length = draw.choice([5, 20, 400])
    return patterns, [text(length, "") for _ in range(urls if length < 400 else urls // 20)]


def match_random_files():
    for seed in range(12):
        patterns, paths = random_file(seed)
        yield disallowed(patterns, paths)[:10] == disallowed(patterns, paths[:10])


@pytest.mark.slow
def test_thousands_of_stars_rules_or_agents_stay_within_bounds():
    assert run_bounded(match_crafted_files, cpu_seconds=15, megabytes=500) == [30, 2500, 300, "0 disallow: /a"]


@pytest.mark.slow
def test_random_rules_are_matched_within_bounds_and_alike_in_a_column_and_one_by_one():
    assert run_bounded(match_random_files, cpu_seconds=30, megabytes=500) == [True] * 12
