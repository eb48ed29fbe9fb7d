"""What is mended from the files alone. One sitemap holds every case."""

import pytest

from sitemap_ingest import repair_sitemap
from tests.support import xml
from tests.support.repairs import Written, article, elements, image, links, video

pytestmark = pytest.mark.slow

SITE = "https://shop.test"
MARKUP = "]]> <b a=\"1\">'&amp;' </url>"

ADDRESSES = {
    f"{SITE}/b c": "/b%20c",
    f"{SITE}/100%": "/100%25",
    f"{SITE}/grün": "/gr%C3%BCn",
    f"{SITE}/list?a[]=1|2": "/list?a%5B%5D=1%7C2",
    f"{SITE}/s%25C3%25BC%25C3%259F": "/s%C3%BC%C3%9F",
    f"{SITE}/100%2525%2520tea": "/100%25%20tea",
    f"{SITE}/twice?a=1&amp;b=2": "/twice?a=1&b=2",
    f"{SITE}/numbered?a=1&#038;b=2&#038;c=3#top": "/numbered?a=1&b=2&c=3",
    f"{SITE}/part#two": "/part",
    "https://me:secret@shop.test/login": "/login",
    "/rooted": "/rooted",
    "folder/page.html": "/folder/page.html",
    "//shop.test/no-scheme": "/no-scheme",
    "www.shop.test/bare": "/bare",
    "http://shop.test/plain": "/plain",
    "https://www.shop.test/www": "/www",
    "https://staging.shop.test/staged": "/staged",
    "http://localhost:1313/local": "/local",
}
UNUSABLE = ["mailto:a@shop.test", "not an address", "undefined", "https://", "other.test/a", "https://other.test/a"]
UNUSABLE += [f"{SITE}/blog/[slug]", f"{SITE}/users/:userId", f"{SITE}/{'é' * 400}"]
SOUND = [SITE, f"{SITE}/a?x=1&y='2'", f"{SITE}/a%2fb", "https://blog.shop.test/a"]
SOUND += [f"{SITE}/100%25beef", f"{SITE}/go?to=%2Fa%2520b"]
SOUND += [f"{SITE}/js/undefined", f"{SITE}/sql/null/", f"{SITE}/css/:valid"]
FIELDS = [
    ("lastmod", "2024-03-14T10:00:00.5+02:00", "2024-03-14T10:00:00.5+02:00"),
    ("lastmod", "2024/03/14", "2024-03-14"),
    ("lastmod", "14/03/2024", "2024-03-14"),
    ("lastmod", "2024-03-14+02:00", "2024-03-14"),
    ("lastmod", "2024-03-14 23:30:00", "2024-03-14"),
    ("lastmod", "March 14, 2024 11:30 pm", "2024-03-14"),
    ("lastmod", "2024-03-14T10:00+02:00", "2024-03-14T08:00:00Z"),
    ("lastmod", "Thu, 14 Mar 2024 10:00:00 PST", "2024-03-14T18:00:00Z"),
    ("lastmod", "1710410400", "2024-03-14T10:00:00Z"),
    *(("lastmod", text, None) for text in ("03/04/2024", "2024-03", "2024-02-30", "1970-01-01", "2999-01-01")),
    ("changefreq", "Daily", "daily"),
    ("changefreq", "often", None),
    ("priority", "0.80", "0.80"),
    ("priority", "0,5", "0.5"),
    ("priority", "1e-1", "0.1"),
    ("priority", "1.5", None),
]
HREFLANGS = {"en_us": "en-US", "en-UK": "en-GB", "zh-hant-tw": "zh-Hant-TW", "deu": "de", "DE": "de", "jp": "ja"}
HREFLANGS |= {"X_Default": "x-default", "es-419": "es-419", "uk": "uk"}
HREFLANGS |= dict.fromkeys(["us", "UK", "en-EU", "english", ""])
FULL_VIDEO = (
    "<video:video><video:thumbnail_loc>https://cdn.test/still.jpg</video:thumbnail_loc>"
    "<video:title>A film</video:title><video:description>About tea.</video:description>"
    '<video:player_loc allow_embed="no" autoplay="a=1&amp;b=&quot;">https://player.test/3</video:player_loc>'
    '<video:tag>tea</video:tag><video:restriction relationship="deny">GB IE</video:restriction>'
    f'<video:gallery_loc title="Tea &amp; cups">{SITE}/films</video:gallery_loc>'
    '<video:price currency="EUR" type="rent" resolution="HD">1.99</video:price>'
    '<video:price type="purchase"></video:price></video:video>'
)


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    film = video(
        "https://player.test/1#t=5",
        '<video:uploader info="/me">Me</video:uploader><video:price currency="euros">2</video:price>'
        '<video:id type="url">1</video:id>',
        title="x" * 101,
        duration="0",
        live="YES",
        publication_date="soon",
    )
    document = xml.urlset(
        *map(xml.url, [*ADDRESSES, *UNUSABLE, *SOUND, "=1+1"]),
        *(xml.url(f"{SITE}/f{n}", more=elements("", **{name: text})) for n, (name, text, _) in enumerate(FIELDS)),
        *(xml.url(f"{SITE}/h{code}", more=links({code: f"{SITE}/h{code}"})) for code in HREFLANGS),
        xml.url(f"{SITE}/text", more=image("/a b.jpg", title=MARKUP) + image("") + article(MARKUP, "en-US")),
        xml.url(f"{SITE}/film", more=film + video("https://player.test/2", title="")),
        xml.url(f"{SITE}/full", more=FULL_VIDEO),
        xml.url(f"{SITE}/gallery", more="".join(image(f"{SITE}/{n}.jpg") for n in range(1001))),
        xml.url(f"{SITE}/twice", more=image(f"{SITE}/1.jpg")),
        xml.url("https://SHOP.test:443/twice", "2024-03-14", image(f"{SITE}/1.jpg") + image(f"{SITE}/2.jpg")),
        xml.url(f"{SITE}/own", more='<own xmlns="https://own.test/1"/><colour>red</colour>'),
        "<url><lastmod>2024-03-14</lastmod></url>",
    )
    output = tmp_path_factory.mktemp("out")
    return Written(repair_sitemap(document.encode(), output, offline=True, base_url=f"{SITE}/sitemap.xml"))


@pytest.mark.parametrize(("loc", "path"), ADDRESSES.items())
def test_an_address_with_one_reading_is_mended(written, loc, path):
    row = written.changes[loc.replace("secret", "***")]

    assert (row["action"], row["new_url"], SITE + path in written.locs) == ("mended", SITE + path, True)


@pytest.mark.parametrize("loc", UNUSABLE, ids=lambda loc: loc[:30])
def test_an_unusable_address_is_dropped(written, loc):
    assert (written.changes[loc]["action"], written.changes[loc]["new_url"]) == ("dropped", "")


@pytest.mark.parametrize("loc", SOUND)
def test_a_sound_address_keeps_its_spelling(written, loc):
    assert (loc in written.locs, loc in written.changes) == (True, False)


@pytest.mark.parametrize(("name", "text", "mended"), FIELDS)
def test_a_value_is_rewritten_or_left_out_and_never_guessed(written, name, text, mended):
    loc = f"{SITE}/f{FIELDS.index((name, text, mended))}"

    assert (written.texts(loc, f"s:{name}"), loc in written.changes) == ([mended] if mended else [], text != mended)


@pytest.mark.parametrize(("code", "mended"), HREFLANGS.items())
def test_a_hreflang_is_rewritten_or_left_out_and_never_guessed(written, code, mended):
    loc = f"{SITE}/h{code}"

    assert (list(written.alternates(loc)), loc in written.changes) == ([mended] if mended else [], code != mended)


def test_a_sites_text_stays_text(written):
    assert written.texts(f"{SITE}/text", ".//image:title | .//news:title") == [MARKUP, MARKUP]
    assert written.changes["'=1+1"]["action"] == "dropped"
    assert "secret" not in written.repair.changes.read_text(encoding="utf-8")


def test_media_keep_what_is_usable(written):
    assert written.texts(f"{SITE}/text", ".//image:loc | .//news:language") == [f"{SITE}/a%20b.jpg", "en"]
    assert written.texts(f"{SITE}/film", "video:video/* | .//@info") == [
        *("https://cdn.test/still.jpg", "x" * 100, "About tea.", "https://player.test/1#t=5"),
        *("Me", f"{SITE}/me", "yes"),
    ]
    assert len(written.texts(f"{SITE}/gallery", "image:image")) == 1000


def test_a_sound_video_is_written_as_it_was(written):
    assert FULL_VIDEO.encode() in written.bytes["sitemap.xml"]
    assert f"{SITE}/full" not in written.changes


@pytest.mark.parametrize(
    ("url", "words"),
    [
        *((f"{SITE}/film", words) for words in ("video:title", "video:duration", "soon", "price", "Video 2 lacks")),
        (f"{SITE}/film", "left out: id."),
        (f"{SITE}/gallery", "after the first 1000"),
        (f"{SITE}/own", "<colour>"),
        ("bytes-1", "https://own.test/1"),
        ("", "has no address"),
    ],
)
def test_what_is_left_out_has_a_row(written, url, words):
    assert words in written.changes[url]["reason"]


def test_a_duplicate_fills_the_gaps_of_the_entry_that_stays(written):
    row = written.changes["https://SHOP.test:443/twice"]

    assert (row["action"], row["new_url"]) == ("dropped", f"{SITE}/twice")
    assert written.texts(row["new_url"], "s:lastmod | .//image:loc") == ["2024-03-14", f"{SITE}/1.jpg", f"{SITE}/2.jpg"]
