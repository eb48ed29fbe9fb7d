"""No page takes gigabytes or quadratic time. The limits are several times the need, and far below the square."""

import json
import random

import pytest

from sitemap_ingest.parse.html.content import read_content
from sitemap_ingest.parse.html.document import parse_html
from sitemap_ingest.parse.html.signals import read_signals, with_header_signals
from tests.support.bounded import run_bounded

pytestmark = pytest.mark.slow

URL = "https://example.com/a/b"
HEAD = '<!doctype html><title>t</title><meta name="robots" content="noindex">'


def numbered(piece, count):
    return "".join(piece.replace("#", str(number)) for number in range(count))


def json_ld(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


def read(markup, **headers):
    document = parse_html(markup.encode(), URL)
    return with_header_signals(read_signals(document), URL, **headers), read_content(document, keep_text=True)


# Each makes the tree, or the addresses in it, far larger or slower than its bytes.
TOO_COSTLY = {
    "reopened formatting": lambda: f"<p>{numbered('<b id=#>', 1000)}</p>" + "<p>x</p>" * 20_000,
    "a reopened link with a long address": lambda: f'<p><a title=">" href="{"a" * 150_000}"></p>' + "<p>x" * 3000,
    "deep nesting": lambda: "<path>" * 50_000 + "<div></div>" * 50_000,
    "attributes, behind a comment": lambda: f'<!-- <i x=" --><div {numbered("a# ", 200_000)}>',
    "text pushed out of a table": lambda: "<table>" + ("x" * 200 + "<!---->") * 9000,
    "a long base": lambda: f'<base href="/{"b" * 100_000}/">' + numbered('<a href="l#">x</a>', 20_000),
    "a long base for canonicals": lambda: (
        f'<base href="/{"b" * 100_000}/">' + numbered("<link rel=canonical href=#>", 20_000)
    ),
    "endless directives": lambda: f'<meta name=robots content="{"a " * 900_000}">',
    "nothing but tags": lambda: "<p>" * 600_000,
    "costly markup in noscript": lambda: f"<noscript><a href=/a>{'<div>' * 200_000}</noscript>",
}
# Each is sound enough to be read whole, if no step is quadratic.
LARGE = {
    "an unclosed picture": lambda: "<picture>" + numbered('<source srcset="/s#.jpg"><img src="/i#.jpg">', 10_000),
    "nested videos": lambda: "<video>" * 1000 + numbered("<source src=/#>", 20_000),
    "articles deep down": lambda: "<nav></nav>" + "<div>" * 1000 + "<article>x</article>" * 15_000,
    "options": lambda: "<select>" + "<option selected>x" * 50_000,
    "nested scripts in an image": lambda: "<svg>" + '<script type="application/ld+json">' * 3000 + "x" * 1_500_000,
    "nested teasers": lambda: "<ul><li><a href=/a>x</a><span>1" * 1000 + "word " * 300_000,
    "lines under a long class": lambda: f'<div class="{"c " * 400_000}">' + "x<hr>" * 20_000,
    "many charsets": lambda: numbered("<meta charset=c#>", 50_000),
    "one image named often": lambda: json_ld(
        [{"@id": "i", "url": ["/i"] * 100_000}, {"image": [{"@id": "i"}] * 30_000}]
    ),
    "an index of 25,000 links": lambda: numbered('<li><a href="/products/oak-desk-#">Oak desk #</a></li>', 25_000),
}
PIECES = (
    *(
        "<b id=#>",
        "<a href=#>",
        "<font a#>",
        "<nobr>",
        "</b>",
        "</a>",
        "<p>",
        "</p>",
        "<div>",
        "</div>",
        "<li>",
        "<dd>",
    ),
    *("<table>", "<tr>", "<td>", "</table>", "<caption>", "<select>", "<option>", "<template>", "<object>", "<button>"),
    *("<svg>", "<math>", "<desc>", "<style>", "<script>", "<noscript>", "<!--", "-->", "<body a#>", "<t#>", "</t#>"),
    *("<main>", "<article>", "<aside>", "<nav>", "<form>", "<h1>", "<h2>", "<pre>", "<code>", "<span>#", "<time>"),
    *("<picture>", "<video>", "<source srcset=#>", "<img src=#>", "<base href=/", "<meta name=robots content='"),
    *("<i ", "a# ", '="', ">", "word ", "é", "1 ", "&amp", ",", "/", "x" * 200),
)


def random_page(seed, size=300_000):
    """Costs multiply where one long run follows another, so a page is a few runs of a few pieces each."""
    draw = random.Random(seed)
    runs = ["".join(draw.choices(PIECES, k=draw.randint(1, 3))) for _ in range(draw.randint(2, 5))]
    return "".join(numbered(run, draw.choice([1, 500, size // len(run) // len(runs)])) for run in runs)


def read_crafted_pages():
    for name, markup in (TOO_COSTLY | LARGE).items():
        signals, content = read(HEAD + markup())
        yield name, content.is_cut, signals.directives[0]["value"]
    signals, _ = read("", link_headers=['<>"' + '<>\\"' * 60_000, "</c>; rel=canonical"])
    yield "a header of open quotes", False, signals.canonicals[0]["url"]


def read_random_pages():
    for seed in range(20):
        yield seed, read(HEAD + random_page(seed))[1].head_title


def test_a_costly_page_is_cut_but_keeps_its_head_and_a_large_one_is_read_whole():
    assert run_bounded(read_crafted_pages, cpu_seconds=40, megabytes=700) == [
        *([name, True, "noindex"] for name in TOO_COSTLY),
        *([name, False, "noindex"] for name in LARGE),
        ["a header of open quotes", False, "https://example.com/c"],
    ]


def test_random_runs_of_markup_are_read_within_bounds():
    assert run_bounded(read_random_pages, cpu_seconds=30, megabytes=700) == [[seed, "t"] for seed in range(20)]
