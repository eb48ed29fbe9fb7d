"""For each code that one local file can show: a document that fires it, and a near miss that does not."""

import gzip
import io
import tarfile
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from tests.support.xml import CORE, DECLARATION, index, url, urlset

PAGE = "https://example.com/a"
OTHER = "https://example.com/b"
CLEAN = urlset(url(PAGE))
ZIPPED = gzip.compress(CLEAN.encode())
PLAYER = f"<video:player_loc>{OTHER}</video:player_loc>"
NOON = "2025-05-04T12:00:00Z"


class Case(NamedTuple):
    code: str
    fires: str | bytes
    spares: str | bytes
    ruleset: str = "sitemaps.org"


def locs(*addresses):
    return urlset(*map(url, addresses))


def long_url(length, letter="a"):
    return "https://example.com/".ljust(length, letter)


def dated(*dates):
    return urlset(*(url(f"{PAGE}/{number}", date) for number, date in enumerate(dates)))


def seconds_apart(count, step):
    start = datetime.fromisoformat(NOON)
    return dated(*((start + timedelta(seconds=number * step)).isoformat() for number in range(count)))


def hours_ahead(hours):
    return dated((datetime.now(UTC) + timedelta(hours=hours)).isoformat())


def field(name, value):
    return urlset(url(PAGE, more=f"<{name}>{value}</{name}>"))


def link(hreflang, href=PAGE, rel="alternate"):
    attributes = {"rel": rel, "hreflang": hreflang, "href": href}
    written = " ".join(f'{name}="{value}"' for name, value in attributes.items() if value is not None)
    return f"<xhtml:link {written}/>"


def linked(*links, back=None):
    """One page with these alternates and, with `back`, a second page with those."""
    return urlset(url(PAGE, more="".join(links)), *([] if back is None else [url(OTHER, more="".join(back))]))


def video(fields="", description="Tea"):
    required = (
        f"<video:thumbnail_loc>{PAGE}.jpg</video:thumbnail_loc><video:title>Tea</video:title>"
        f"<video:description>{description}</video:description>"
    )
    return urlset(url(PAGE, more=f"<video:video>{required}{fields}</video:video>"))


def video_field(name, value, attributes=""):
    return video(f"{PLAYER}<video:{name}{attributes}>{value}</video:{name}>")


def news(language="en", date="2025-05-04", count=1):
    article = (
        f"<news:news><news:publication><news:name>Post</news:name><news:language>{language}</news:language>"
        f"</news:publication><news:publication_date>{date}</news:publication_date><news:title>Tea</news:title>"
        "</news:news>"
    )
    return urlset(*(url(f"{PAGE}/{number}", more=article) for number in range(count)))


def images(count, loc=f"{PAGE}.jpg"):
    return urlset(url(PAGE, more=f"<image:image><image:loc>{loc}</image:loc></image:image>" * count))


def rss(date="Sun, 04 May 2025 09:30:00 GMT", page=PAGE):
    return f'<rss version="2.0"><channel><item><link>{page}</link><pubDate>{date}</pubDate></item></channel></rss>'


def rss_1(page):
    return (
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">'
        f"<item><link>{page}</link></item></rdf:RDF>"
    )


def archive(members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as tar:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
    return stream.getvalue()


def text_lists(count):
    return archive({f"{number}.txt": f"{PAGE}/{number}" for number in range(count)})


def lines(count):
    return "".join(f"https://example.com/{count}/{number}\n" for number in range(count))


def padded(size):
    return gzip.compress(CLEAN.ljust(size, "\n").encode(), 1)


def nested(depth):
    return urlset(url(PAGE, more="<a>" * depth + "</a>" * depth))


LATIN = CLEAN.replace("UTF-8", "ISO-8859-1")
ACCENTED = locs(f"{PAGE}/é")
ENTITY = CLEAN.replace(DECLARATION, '<!DOCTYPE urlset [<!ENTITY e "x">]>').replace("</loc>", "&e;</loc>")
RAW_AMPERSAND = CLEAN.replace("</loc>", "?a=1&b=2</loc>")
UNUSED_NAMESPACE = CLEAN.replace("<url>", '<url xmlns:u="urn:unused" u:id="1">')
FOR_PHONES = f'<xhtml:link rel="alternate" media="only screen and (max-width: 640px)" href="{OTHER}"/>'
ONE_MEMBER = archive({"a.xml": CLEAN})

FILE_CASES = [
    Case("UNSUPPORTED_ROOT", "<catalog/>", CLEAN),
    Case("UNSUPPORTED_ROOT", b"", "<html></html>"),
    Case("UNSUPPORTED_ROOT", "No address here.", f"No address here.\n{PAGE}"),
    Case("UNSUPPORTED_ROOT", rss_1(PAGE), rss()),
    Case("UNSUPPORTED_ROOT", '<feed xmlns="urn:other"/>', '<feed xmlns="http://www.w3.org/2005/Atom"/>'),
    Case("UNSUPPORTED_HTML_MASQUERADE", "<!-- hello --><DIV>Not found</DIV>", "<division/>"),
    Case("ENCODING_CONFLICT", LATIN, "\ufeff" + CLEAN),
    Case("ENCODING_CONFLICT", CLEAN.replace("UTF-8", "UTF-16").encode("utf-16"), CLEAN.replace("UTF-8", "US-ASCII")),
    Case("ENCODING_BOM_DECLARATION_CONFLICT", "\ufeff" + LATIN, CLEAN.replace("UTF-8", "UTF-16").encode("utf-16")),
    Case("ENCODING_INVALID_BYTES", ACCENTED.encode("latin-1"), ACCENTED),
    Case("ENGINE_UNSUPPORTED_SITEMAP_FORMAT", rss(), CLEAN, "yandex"),
    Case("READ_LIMIT_EXCEEDED", nested(5000), nested(5)),
    Case("UNSUPPORTED_MALFORMED_GZIP", b"\x1f\x8bnot gzip at all", ZIPPED),
    Case("UNSUPPORTED_MALFORMED_GZIP", ZIPPED[:-12], gzip.compress(ZIPPED)),
    Case("GZIP_IRREGULAR", gzip.compress(ZIPPED), ZIPPED),
    Case("GZIP_IRREGULAR", ZIPPED + b"<!-- cached -->", ZIPPED + gzip.compress(b"\n")),
    Case("UNSUPPORTED_MALFORMED_ARCHIVE", gzip.compress(gzip.decompress(ONE_MEMBER)[:600]), ONE_MEMBER),
    Case("DECOMPRESS_TOO_MANY_FILES", text_lists(101), text_lists(100)),
    Case("DECOMPRESS_NOT_SITEMAP", archive({"a.xml": CLEAN, "index.xml": index(PAGE)}), ONE_MEMBER),
    Case("SCHEMA_INVALID", field("priority", "high"), field("priority", "0.5")),
    Case("SCHEMA_INVALID", dated(""), dated("2025", "2025-05", "2025-05-04T09:30Z")),
    Case("SCHEMA_INVALID", CLEAN.replace(f'xmlns="{CORE}"', ""), CLEAN.replace("0.9", "0.84", 1)),
    Case("SCHEMA_INVALID", ENTITY, CLEAN.replace("</loc>", "&#97;&amp;</loc>")),
    Case("SCHEMA_INVALID", RAW_AMPERSAND, "<catalog><unclosed></catalog>"),
    Case("SCHEMA_UNKNOWN_NAMESPACE", CLEAN.replace("http://www.s", "https://www.s"), UNUSED_NAMESPACE),
    Case("XML_MALFORMED", RAW_AMPERSAND, ENTITY),
    Case("XML_MALFORMED", ACCENTED.encode("latin-1"), f"{PAGE}\n{PAGE}/é\n".encode("latin-1")),
    Case("PROTOCOL_URL_COUNT_EXCEEDED", lines(50_001), lines(50_000)),
    Case("PROTOCOL_SIZE_EXCEEDED", padded(52_428_801), padded(52_428_800)),
    Case("PROTOCOL_PRIORITY_OUT_OF_RANGE", field("priority", "1.01"), field("priority", "1.0")),
    Case("PROTOCOL_PRIORITY_OUT_OF_RANGE", field("priority", "-.1"), field("priority", "NaN")),
    Case("PROTOCOL_CHANGEFREQ_INVALID", field("changefreq", "Daily"), field("changefreq", " daily ")),
    Case("PROTOCOL_LASTMOD_INVALID", dated("2025-02-29"), dated("2024-02-29", "2025", "2025-05", "")),
    Case("PROTOCOL_LASTMOD_INVALID", dated("2025-05-04T09:30:00"), dated("2025-05-04T09:30+02:00")),
    Case("PROTOCOL_LASTMOD_INVALID", dated("2025-05-04 09:30:00Z"), dated("2025-05-04T09:30:00.123456789Z")),
    Case("PROTOCOL_LASTMOD_INVALID", rss(NOON), rss("4 May 25 09:30 +0200")),
    Case("PROTOCOL_LASTMOD_DATE_ONLY", dated("2025-05"), dated(NOON, "yesterday", "1746351000")),
    Case("PROTOCOL_LASTMOD_ALL_IDENTICAL", dated(NOON, "2025-05-04T14:00+02:00", None), dated(NOON, NOON, "2025")),
    Case("PROTOCOL_LASTMOD_ALL_IDENTICAL", dated("2025", "2025-01"), dated(NOON, NOON.replace("Z", ""), None)),
    Case("PROTOCOL_IMAGE_COUNT_EXCEEDED", images(1001), images(1000)),
    Case("PROTOCOL_VIDEO_FIELD_INVALID", video_field("duration", 28801), video_field("duration", 28800)),
    Case("PROTOCOL_VIDEO_FIELD_INVALID", video_field("duration", 0), video_field("duration", 1)),
    Case("PROTOCOL_VIDEO_FIELD_INVALID", video_field("duration", "1.5"), video()),
    Case("PROTOCOL_VIDEO_FIELD_INVALID", video_field("rating", "5.1"), video_field("rating", "5.0")),
    Case(
        "PROTOCOL_VIDEO_FIELD_INVALID", video("<video:tag>t</video:tag>" * 33), video("<video:tag>t</video:tag>" * 32)
    ),
    Case("PROTOCOL_VIDEO_FIELD_INVALID", video(description="é" * 2049), video(description="é" * 2048)),
    Case("PROTOCOL_VIDEO_FIELD_INVALID", video_field("live", "Yes"), video_field("live", "yes")),
    Case("PROTOCOL_VIDEO_FIELD_INVALID", video_field("family_friendly", ""), video_field("family_friendly", "no")),
    Case(
        "PROTOCOL_VIDEO_FIELD_INVALID",
        video_field("restriction", "DE"),
        video_field("restriction", "DE", ' relationship="deny"'),
    ),
    Case("PROTOCOL_NEWS_FIELD_INVALID", news("en-gb"), news("zh-tw")),
    Case("PROTOCOL_NEWS_FIELD_INVALID", news(date="4 May 2025"), news(date="1999")),
    Case("PROTOCOL_NEWS_COUNT_EXCEEDED", news(count=1001), news(count=1000)),
    Case("PROTOCOL_URL_NOT_ABSOLUTE", locs("//example.com/a"), locs("HTTPS://example.com/a", "https://")),
    Case("PROTOCOL_URL_NOT_ABSOLUTE", index("ftp://example.com/a.xml"), rss_1("/relative")),
    Case("PROTOCOL_URL_NO_HOST", locs("https:///a/b/c"), locs("https://a", "/a")),
    Case("PROTOCOL_URL_TOO_LONG", locs(long_url(2048)), locs(long_url(2047, "é"))),
    Case("PROTOCOL_URL_TOO_LONG", rss(page=long_url(2048)), long_url(2048)),
    Case("PROTOCOL_URL_INVALID_ESCAPE", locs(f"{PAGE}%2"), locs(f"{PAGE}%2f#", "/100%")),
    Case("PROTOCOL_URL_INVALID_ESCAPE", locs(f"{PAGE}%%20"), locs(f"{PAGE}%25%20")),
    Case("PROTOCOL_URL_NOT_ESCAPED", locs(f"{PAGE} b"), locs(f"{PAGE}%20b[1]'~!")),
    Case("PROTOCOL_URL_NOT_ESCAPED", ACCENTED, locs(f"{PAGE}/%C3%A9", "/é")),
    Case("PROTOCOL_URL_FRAGMENT", f"{PAGE}#", f"{PAGE}%23"),
    Case("PROTOCOL_URL_USERINFO", locs("https://ann@example.com/"), locs(f"{PAGE}/@ann", "https://:x@example.com/")),
    Case("PROTOCOL_DUPLICATE_LOC", index(PAGE, PAGE), locs(PAGE, f"{PAGE}#top", "/a", "/a")),
    Case("PROTOCOL_URL_EQUIVALENT", locs(PAGE, "https://EXAMPLE.com:443/a"), locs(PAGE, PAGE, f"{PAGE}/")),
    Case("PROTOCOL_TEXT_BLANK_LINE", f"{PAGE}\r \r{OTHER}", f" {PAGE} \r\n{OTHER}\r\n"),
    Case("PROTOCOL_TEXT_URL_TOO_LONG", long_url(2048), long_url(2047)),
    Case("PROTOCOL_URL_DECODED_TOO_LONG", locs(long_url(1025)), locs(long_url(1023) + "%C3%A9"), "yandex"),
    Case("PROTOCOL_URL_DECODED_TOO_LONG", locs(long_url(1022) + "%FF"), locs(long_url(1024, "é")), "yandex"),
    Case("PROTOCOL_TAG_DATA_LIMIT_EXCEEDED", locs(long_url(760, "é")), locs(long_url(1499)), "yandex"),
    Case("PROTOCOL_TAG_DATA_LIMIT_EXCEEDED", dated("9" * 100), dated("9" * 99), "yandex"),
    Case("HREFLANG_FORMAT_INVALID", linked(link("english")), linked(link("es-419"), link("zh-Hant-TW"))),
    Case("HREFLANG_FORMAT_INVALID", linked(link("en_GB ")), linked(link("en_GB"), link(" x-default"))),
    Case("HREFLANG_FORMAT_INVALID", linked(link("")), linked(link(None))),
    Case("HREFLANG_FORMAT_INVALID", linked(link("US")), linked(link("En"))),
    Case("HREFLANG_SEPARATOR_INVALID", linked(link("en_GB")), linked(link("x_default"))),
    Case("HREFLANG_SEPARATOR_INVALID", linked(link("en-")), linked(link("en "))),
    Case("HREFLANG_NONSTANDARD_CASE", linked(link("en-gb")), linked(link("en-GB"), link("X-Default"))),
    Case("HREFLANG_XDEFAULT_INVALID", linked(link("X_Default")), linked(link("xdefault"))),
    Case("HREFLANG_XDEFAULT_INVALID", linked(link("x-default") * 2), linked(link("x-default"), link("en") * 2)),
    Case("HREFLANG_XDEFAULT_MISSING", linked(link("en")), linked(link("en"), link("X_DEFAULT"), back=[link(None)])),
    Case("HREFLANG_LINK_ATTR_INVALID", linked(link("en", rel="Alternate")), linked(link(""))),
    Case("HREFLANG_LINK_ATTR_INVALID", linked(link(None)), linked(link("en"))),
    Case("HREFLANG_LINK_ATTR_INVALID", linked(link("en", " ")), linked(link("en", "/a"))),
    Case("HREFLANG_HREF_RELATIVE", linked(link("en", "//example.com/a")), linked(link("en", "android-app://a/b"))),
    Case("HREFLANG_DUPLICATE", linked(link("en"), link(" EN", OTHER)), linked(link("x-default") * 2, link("") * 2)),
    Case("HREFLANG_MISSING_SELF_REFERENCE", linked(link("en", "/a")), linked(link(None, "HTTPS://example.com/a#b"))),
    Case(
        "HREFLANG_NON_RECIPROCAL",
        linked(link("de", OTHER), back=[]),
        linked(link("de", OTHER), link("fr", "https://example.com/unlisted"), back=[link("en")]),
    ),
    Case(
        "HREFLANG_INCONSISTENT_LANGUAGE",
        linked(link("en-US"), back=[link("en-GB")]),
        linked(link("en"), link("x-default"), back=[link("EN "), link("")]),
    ),
    Case("HREFLANG_INCONSISTENT_LANGUAGE", linked(link("en"), link("de")), linked(link("en"), link("en-US")), "google"),
    Case("HREFLANG_FORMAT_INVALID", linked(link("ENGLISH")), linked(link("DE")), "google"),
    Case(
        "HREFLANG_XDEFAULT_INVALID", linked(link("x-default"), link("X-Default")), linked(link("X-Default")), "google"
    ),
    Case("HREFLANG_LINK_ATTR_INVALID", linked(link(None, OTHER)), linked(FOR_PHONES)),
    Case("HREFLANG_MISSING_SELF_REFERENCE", linked(link("de", OTHER)), linked(FOR_PHONES)),
    Case("HREFLANG_CODE_UNKNOWN", linked(link("en-UK")), linked(link("en-gb"), link("en_UK"))),
    Case("SCHEMA_INVALID", f'<urlset xmlns="{CORE}"/>', urlset(), "google"),
    Case("SCHEMA_INVALID", urlset(), CLEAN.replace("<urlset", '<urlset generatedBy="WIX"')),
    Case("URL_DEVELOPMENT_HOST", index("http://localhost:1313/a.xml"), locs("https://localhost.example.com/")),
    Case("URL_PLACEHOLDER", locs(f"{PAGE}/undefined"), locs(f"{PAGE}/undefined-behaviour")),
    Case("URL_DOUBLE_ENCODED", locs(f"{PAGE}%2520b"), locs(f"{PAGE}%25-b")),
    Case("URL_EMPTY_SEGMENT", locs(f"{PAGE}//b"), locs(f"{PAGE}/{OTHER}")),
    Case("URL_TRACKING_PARAMETER", locs(f"{PAGE}?utm_source=feed"), locs(f"{PAGE}?source=feed")),
    Case("LASTMOD_IMPLAUSIBLE", hours_ahead(26), hours_ahead(23)),
    Case("LASTMOD_IMPLAUSIBLE", dated("0001-01-01T00:00:00+00:00"), dated("1991-01-01T00:00:00+09:00")),
    Case("PROTOCOL_LASTMOD_LOOKS_GENERATED", seconds_apart(10, 1), seconds_apart(9, 1)),
    Case("PROTOCOL_LASTMOD_LOOKS_GENERATED", seconds_apart(11, 60), seconds_apart(11, 61)),
    Case("PROTOCOL_LASTMOD_LOOKS_GENERATED", seconds_apart(12, 0.001), seconds_apart(12, 0)),
    Case("MEDIA_ENTRY_UNUSABLE", images(1, "/a.jpg"), images(1, "https://cdn.example.org/é.jpg")),
    Case("MEDIA_ENTRY_UNUSABLE", images(1, ""), images(1)),
    Case("MEDIA_ENTRY_UNUSABLE", video(), video(PLAYER)),
    Case(
        "MEDIA_ENTRY_UNUSABLE",
        video(PLAYER, description=" "),
        video("<video:content_loc>ftp://example.com/a.mp4</video:content_loc>"),
    ),
    Case(
        "MEDIA_ENTRY_UNUSABLE",
        video(f"{PLAYER}<video:expiration_date>2021-11-05</video:expiration_date>"),
        video(f"{PLAYER}<video:expiration_date>2999-11-05</video:expiration_date>"),
    ),
    Case("MEDIA_ENTRY_UNUSABLE", news().replace(">Tea<", "><"), news(date="2008-12-23")),
    Case("INDEX_CHILD_NOT_READ", index("https://example.com/child.xml"), index("no address")),
]
