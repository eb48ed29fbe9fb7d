import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitemap_ingest.parse.addresses import resolve
from sitemap_ingest.parse.html.content import read_content
from sitemap_ingest.parse.html.document import parse_html
from sitemap_ingest.parse.html.resolver import LinkResolver

SITE = "https://example.com"


def content(markup):
    return read_content(parse_html(markup.encode(), f"{SITE}/a/b?q"), keep_text=True)


def media(markup):
    return [(row["kind"], *(key.removeprefix(SITE) for key in row["keys"])) for row in content(markup).media]


def test_the_main_content_is_split_at_its_headings():
    found = content(
        "<title>Tea | Shop</title><header><h1>Shop</h1></header><main><header><h1>Tea</h1></header>"
        '<p>Boil <b>water</b>.<h2>Green<a class="headerlink">¶</a></h2><ul><li>Cool<li>Pour</ul></main>'
    )

    assert found.title == "Tea"
    assert found.sections == [{"heading": None, "text": "Boil water."}, {"heading": "Green", "text": "Cool\nPour"}]


@pytest.mark.parametrize(
    "markup",
    [
        "<p>Outside</p><main>Some text</main>",
        "<p>Outside</p><article>Some\n  text</article><aside><article>Teaser</article></aside>",
        "<nav>Menu</nav>Some <i>text</i><script>now()</script><form>Token</form><footer>2025</footer>",
        "<main hidden>Old</main><div role=main>Some text<nav role=navigation>Menu</nav></div>",
        "<body role=banner>Some text<footer><aside role=complementary>Teaser</aside></footer>",
        "<header><main>Some text</main>",
        "<form><input name=__VIEWSTATE value=1>Some text</form>",
    ],
)
def test_the_hash_depends_on_the_main_text_alone(markup):
    assert content(markup).text_hash == content("Some text").text_hash != content("Other text").text_hash


def test_links_are_resolved_and_distinct():
    hrefs = ["c#x", "c", "#top", "?p=2", " /é ", "//Other.example", "mailto:a@b.c", "javascript:go()", "http://["]
    found = content(
        "".join(f'<a href="{href}">x</a>' for href in hrefs) + '<noscript><a href="/plain">x</a></noscript>'
    )

    assert [url_key.removeprefix(SITE) for _, url_key, *_ in found.links] == [
        "/a/c",
        "/a/b?p=2",
        "/%C3%A9",
        "https://other.example/",
        "/plain",
    ]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<img src="/a.jpg" srcset="/w_1,h_2/a.jpg 2x,/b.jpg 3x">', [("image", "/a.jpg", "/w_1,h_2/a.jpg", "/b.jpg")]),
        ('<picture><source srcset="/a.webp"><img src="/a.jpg"></picture>', [("image", "/a.jpg", "/a.webp")]),
        ('<img src="/blank.gif" data-src="/a.jpg">', [("image", "/a.jpg")]),
        ('<meta property="og:image" content="/a.jpg"><img src="/a.jpg">', [("image", "/a.jpg")]),
        ('<nav><img src="/logo.png"></nav><img src="data:,"><img src="/t.gif" width=1 height=1>', []),
        ('<video><source src="/a.webm"><source src="/a.mp4"></video>', [("video", "/a.webm", "/a.mp4")]),
        ('<iframe src="https://maps.example/embed/1"></iframe>', []),
        (
            '<iframe src="//player.vimeo.com/video/7?h=1"></iframe>',
            [
                (
                    "video",
                    "https://player.vimeo.com/video/7?h=1",
                    "https://player.vimeo.com/video/7",
                    "https://vimeo.com/7",
                )
            ],
        ),
    ],
)
def test_one_image_or_video_has_all_its_addresses(markup, expected):
    assert media(markup) == expected


def test_structured_data_names_media_but_not_logos():
    graph = [
        {"@type": "Article", "image": {"@id": "#main"}, "author": {"@id": "#ann"}},
        {"@id": "#main", "@type": "ImageObject", "url": "/main.jpg"},
        {"@id": "#ann", "@type": "Person", "image": "/ann.jpg"},
        {"@type": "Organization", "image": "/logo.png"},
        {"@type": "VideoObject", "contentUrl": "/film.mp4"},
    ]
    scripts = "".join(
        f'<script type="application/ld+json">{text}</script>' for text in ("{no", json.dumps({"@graph": graph}))
    )

    assert media(scripts) == [("image", "/main.jpg"), ("video", "/film.mp4")]


def test_the_hash_of_the_text_is_that_of_stored_audits():
    assert (
        content("<main><h1>Tea</h1><p>Boil water. <time>Today</time></p></main>").text_hash
        == "85fb587e734045b2a759acac2d9b0055"
    )


def test_the_length_counts_characters_of_the_main_text():
    found = content("<title>Tea | Shop</title><nav>Menu</nav><p>緑茶 é</p>")

    assert (found.text_length, found.head_title, found.has_heading) == (3, "Tea | Shop", False)


@pytest.mark.parametrize(
    ("attributes", "runs"),
    [("", True), ("type=module", True), ("type=text/javascript", True), ("type=application/ld+json", False)],
)
def test_data_in_a_script_element_is_no_script(attributes, runs):
    assert content(f"<script {attributes}>1</script>").has_scripts == runs


def test_a_target_is_nofollow_only_if_every_link_to_it_is():
    found = content(
        '<a href="/tool" rel="noopener NOFOLLOW">a</a><a href="/both" rel="nofollow">b</a><a href="/both#top">c</a>'
        '<a href="/other" rel="nofollowing">d</a><a href="/bare" rel>e</a>'
        '<noscript><a href="/comment" rel="ugc">f</a></noscript>'
    )

    assert {url_key for _, url_key, _, is_nofollow, _ in found.links if is_nofollow} == {
        f"{SITE}/tool",
        f"{SITE}/comment",
    }


def test_a_link_is_kept_as_written_only_if_it_depends_on_the_folder():
    hrefs = ["xxx#top", "../up?at=1:2", "me@example.com", "both", "/a/both", "/root", f"{SITE}/x", "\\\\me:pw@a.test/"]

    links = content("".join(f'<a href="{href}">a</a>' for href in hrefs)).links

    assert {url_key: href for _, url_key, _, _, href in links if href} == {
        f"{SITE}/a/xxx": "xxx",
        f"{SITE}/up?at=1:2": "../up?at=1:2",
        f"{SITE}/a/me@example.com": "me@example.com",
    }


def test_generators_and_the_plain_classes_of_the_body_are_read():
    found = content(
        '<meta name="Generator" content="WordPress 6.1"><meta name="generator" content=" Plugin\n2">'
        '<meta name="generator"><body class="archive postid-7 date wp-embed">'
    )

    assert (found.generators, found.body_classes) == (["WordPress 6.1", "Plugin 2"], ["archive", "date"])


@given(
    st.sampled_from(["/a/b", "/a/b/", "/a/b?x=/y/z", "/a/b#x/y", "", "?q=/", "/a/%2e%2e", "/a/..", "/a\\b"]),
    st.sampled_from(["", "../", "../../../"]),
    st.lists(st.sampled_from(["c", "..", ".", "/", "?", "%2e", ":", "http", "x=1", "\\"]), min_size=1, max_size=4),
)
def test_sharing_resolved_links_between_pages_changes_no_target(path, climb, pieces):
    base, href = SITE + path, climb + "".join(pieces)
    target = LinkResolver(base).target(href)

    assert (target and target.url) == resolve(base, href)
