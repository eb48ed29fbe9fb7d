"""What holds for any sitemap, tried on seeded random entries."""

import random
from collections import Counter
from typing import NamedTuple

import pytest

from sitemap_ingest import repair_sitemap, validate_sitemap
from tests.support import xml
from tests.support.repairs import Written, article, elements, image, links, video

pytestmark = pytest.mark.slow

SITE = "https://shop.test"
OFFLINE = {"offline": True, "base_url": SITE}
STARTS = [SITE] * 12 + ["", "//shop.test", "http://www.shop.test", "http://localhost:3000", "HTTPS://Shop.test:443"]
STARTS += ["https://other.test", "https://a:b@shop.test", "ftp://shop.test", "shop.test", "https://", "x"]
PIECES = [*"abc/ &?=%#'\"<>[]|\\^{}`+;:@,é茶😀\t", "%20", "%c3%a9", "%2F", "..", "&amp;", "]]>", "\u00a0", "\u2028"]
DATES = ["2024-03-14", "2023-11-02T08:15:00+01:00", "2024/1/5", "03/04/2024", "2022", "2021-06-01 10:00", "now", None]
CODES = [("en", "en_US", "EN"), ("de", "deu", "de-at"), ("fr", "fr_FR", "xx"), ("x-default", "X_Default")]


class Entry(NamedTuple):
    loc: str
    counts: Counter
    markup: str


def text(rng, longest=6):
    return "".join(rng.choices(PIECES, k=rng.randint(0, longest)))


def address(rng, name):
    return f"{rng.choice(STARTS)}/{name}{text(rng) if rng.random() < 0.4 else ''}".rstrip(" \t\u00a0\u2028")


def random_entry(rng, loc, alternates):
    images = [image(address(rng, "i"), title=text(rng)) for _ in range(rng.choice([0, 0, 1, 3]))]
    videos = [
        video(
            address(rng, "v"),
            title=text(rng, 90),
            duration=rng.choice(["60", "0", "1:30", None]),
            rating=rng.choice(["4.5", "4,5", "9", None]),
            live=rng.choice(["no", "True", "maybe", None]),
            tag=text(rng),
            publication_date=rng.choice(DATES),
        )
        for _ in range(rng.choice([0, 0, 0, 1, 2]))
    ]
    news = [article(text(rng), rng.choice(["en", "EN-gb", "?"]), rng.choice(DATES))] if rng.random() < 0.2 else []
    fields = elements(
        "",
        changefreq=rng.choice(["daily", "WEEKLY", "", "x", None]),
        priority=rng.choice([".5", "1.0", "-0", "2", None]),
    )
    counts = Counter({"image:image": len(images), "video:video": len(videos), "news:news": len(news)})
    counts["xhtml:link"] = len(alternates)
    more = fields + "".join(images + videos + news) + links(alternates)
    return Entry(loc, counts, xml.url(loc, rng.choice(DATES), more))


def random_entries(rng):
    """Plain pages, some of them twice, and groups of translations that name each other."""
    for number in range(250):
        yield random_entry(rng, address(rng, f"p{rng.randrange(300)}"), {})
        if number % 5 == 0:
            group = {rng.choice(codes): address(rng, f"g{number}-{codes[0]}-") for codes in rng.sample(CODES, 3)}
            yield from (random_entry(rng, loc, group) for loc in group.values())


@pytest.fixture(scope="module")
def case(tmp_path_factory):
    rng, folder = random.Random(1), tmp_path_factory.mktemp("random")
    entries = list(random_entries(rng))
    for number in range(2):
        document = xml.urlset(*(entry.markup for entry in entries[number::2]))
        (folder / f"sitemap-{number}.xml").write_text(document, encoding="utf-8")
    return entries, Written(repair_sitemap(folder, folder / "out", force=True, **OFFLINE))


def test_what_is_written_passes_the_audit(case):
    _, written = case

    findings = validate_sitemap(written.repair.changes.parent, **OFFLINE).to_pylist()

    # Two slashes may be meant, and only a page check could tell.
    faults = [(row["code"], row["message"]) for row in findings if row["severity"] != "info"]
    assert [fault for fault in faults if fault[0] != "URL_EMPTY_SEGMENT"] == []
    assert len(written.locs) > 200


def test_no_url_or_extension_is_lost_without_a_row(case):
    entries, written = case

    for entry in entries:
        rows = [row for row in written.rows if row["url"] == entry.loc.replace(":b@", ":***@")]
        page = rows[0]["new_url"] if rows else entry.loc
        if page:
            kept = Counter({name: len(written.texts(page, name)) for name in entry.counts})
            assert kept >= entry.counts or any("left out" in row["reason"] for row in rows), entry
        else:
            assert rows[0]["action"] == "dropped"


def test_a_second_repair_changes_nothing(case, tmp_path):
    _, written = case

    again = Written(repair_sitemap(written.repair.changes.parent, tmp_path, **OFFLINE))

    assert (again.rows, again.bytes) == ([], written.bytes)
