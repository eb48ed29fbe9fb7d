"""What an audit records about pages."""

import pyarrow as pa

from sitemap_ingest.contracts.contract import (
    FLAG,
    INSTANT,
    INTEGER,
    NUMBER,
    TEXT,
    TEXTS,
    Column,
    Contract,
    record,
    records,
)
from sitemap_ingest.contracts.sitemaps import COOKIELESS, FETCH_ERRORS

_FINGERPRINTS = records(kind=TEXT, hash=TEXT)

PAGES = Contract(
    "pages",
    "One row per page that was requested, by `url_key`. The columns about the body describe the final "
    "response, before any rendering. A page that answered 304 has the status and the body of its stored copy.",
    (
        Column("url", TEXT, "The URL, as listed or linked.", required=True),
        Column("url_key", TEXT, "The URL in normalised form, for joins and comparisons.", required=True),
        Column(
            "selection",
            TEXT,
            "Why it was fetched. `panel` and `rotation` are the two samples of listed pages, and `recheck` is a listed "
            "page that `run --recheck` asked for. `home` and `key` are an unlisted home page and key page, and "
            "`linked` was reached by the crawl. A `target` is a listed page's canonical or language alternate. "
            "`clicked` is unlisted but had clicks. `departed` is no longer listed, and is requested only to see what "
            "became of it; `stg_pages` leaves those out.",
            required=True,
            values=("panel", "rotation", "home", "linked", "target", "departed", "clicked", "key", "recheck"),
        ),
        Column("checked_at", INSTANT, "When it was fetched.", required=True),
        Column("http_status", INTEGER, "The HTTP status of the first response. NULL without a response."),
        Column("final_status", INTEGER, "The HTTP status after redirects. NULL if the last request got no response."),
        Column("final_url", TEXT, "The last URL of the redirect chain, even if it was not requested.", required=True),
        Column("final_key", TEXT, "The normalised form of `final_url`."),
        Column("redirect_chain", TEXTS, "Every URL of the chain, in order. Empty without a redirect.", required=True),
        Column(
            "error_class",
            TEXT,
            "Why there is no 2xx body. `not_followed`: it redirects to a page that we may not fetch.",
            values=(*FETCH_ERRORS, "not_followed"),
        ),
        Column("error", TEXT, "The cause, in whole sentences."),
        Column("content_type", TEXT, "The Content-Type header."),
        Column("is_html", FLAG, "Whether a 2xx body was read as HTML.", required=True),
        Column(
            "is_cut",
            FLAG,
            "Whether the body was truncated. A tag that was not found may be in the rest.",
            required=True,
        ),
        Column(
            "canonicals",
            records(url=TEXT, url_key=TEXT, source=TEXT),
            "Its canonicals, resolved. `source` is `head` or `header`.",
            required=True,
        ),
        Column(
            "directives",
            records(source=TEXT, agent=TEXT, value=TEXT, expires_at=INSTANT),
            "One indexing directive each, in lower case. `source` is `meta` or `header`; `agent` is NULL for all. "
            "`expires_at` is the time that an `unavailable_after` names.",
            required=True,
        ),
        Column(
            "alternates",
            records(hreflang=TEXT, url=TEXT, url_key=TEXT, source=TEXT),
            "Its language alternates, resolved. `source` is `head` or `header`.",
            required=True,
        ),
        Column("sitemap_links", TEXTS, 'The targets of `<link rel="sitemap">` in its head, resolved.', required=True),
        Column(
            "stray_canonical",
            record(url=TEXT, head_ended_by=TEXT),
            "The first canonical link in its body, if `canonicals` is empty. If the link was written in the head, "
            "`head_ended_by` is what made a browser start the body before it: an element such as `<div>`, or `text`.",
        ),
        Column(
            "blocked_resources",
            records(url_key=TEXT, pattern=TEXT, line=INTEGER),
            "Its scripts and styles on its own origin that robots.txt disallows for the robots profile, with the "
            "Disallow pattern and its line. At most ten for each rule. NULL if robots.txt could not be read.",
        ),
        Column(
            "content_hash",
            TEXT,
            "A hash of its main text. NULL unless the URL itself returned a complete HTML body, is no lookalike, "
            "and its sitemap was requested in this audit.",
        ),
        Column("lastmod", INSTANT, "The latest lastmod under which it is listed now."),
        Column("previous_checked_at", INSTANT, "When an earlier audit last got a `content_hash` of the same kind."),
        Column("previous_content_hash", TEXT, "The `content_hash` of that check."),
        Column("previous_lastmod", INSTANT, "The `lastmod` of that check."),
        Column("redirect_statuses", pa.list_(INTEGER), "The status of each URL of `redirect_chain`, if it gave one."),
        Column("title", TEXT, "The first h1 of the main content, else the title element."),
        Column("head_title", TEXT, "The title element."),
        Column("text_length", INTEGER, "The length of its main text, not counting white space."),
        Column("has_heading", FLAG, "Whether the main content has an h1."),
        Column("has_scripts", FLAG, "Whether it runs a script."),
        Column("prev_key", TEXT, 'The normalised form of its `rel="prev"` link.'),
        Column("words_hash", TEXT, "A hash of its main text without times, counters and blocks of links."),
        Column("previous_words_hash", TEXT, "The `words_hash` of the previous check, if it was made in the same way."),
        Column(
            "comparison",
            record(started_at=INSTANT, compared=INTEGER, changed=INTEGER),
            "Totals of the audit, the same in all its rows: when its page checks began, how many listed pages had a "
            "`previous_words_hash`, and how many of those now have a different `words_hash`.",
        ),
        Column(
            "edits",
            records(
                previous_checked_at=INSTANT,
                checked_at=INSTANT,
                compared=INTEGER,
                changed=INTEGER,
                kind=TEXT,
                alike=INTEGER,
            ),
            "The latest changes of its `words_hash` since its lastmod became `previous_lastmod`. Each happened "
            "between two checks. The counts are the `comparison` of the audit between those checks in which the most "
            "pages changed. `kind` is equal for the same edit of different pages, and `alike` counts the pages that "
            "are known to have had it.",
        ),
        Column("edit_sums", pa.list_(INTEGER), "Sums over the text of `words_hash`, which like edits change alike."),
        Column("final_content_hash", TEXT, "A hash of the main text of the final response, even after a redirect."),
        Column("awaits_scripts", FLAG, "Whether it is short, and says it is loading or leaves a place for an app."),
        Column("generators", TEXTS, "The content of its first 10 generator meta tags."),
        Column("body_classes", TEXTS, "The first 10 classes of its body that are one plain word, such as `archive`."),
        Column(
            "refresh_delays",
            pa.list_(INTEGER),
            "For each URL of `redirect_chain` that redirects by a refresh, the seconds that it waits. Else NULL.",
        ),
        COOKIELESS,
        Column(
            "fingerprints",
            _FINGERPRINTS,
            "Hashes that are equal for URLs with the same answer. The kind `redirect` hashes where it ends, without "
            "the query; `status` a final 401 or 403; and `page` the final page's title, text, media and canonical.",
        ),
        Column("is_lookalike", FLAG, "True if at least five pages of the audit have its `page` fingerprint."),
        Column("description", TEXT, "Its description meta tag. Empty if an HTML page has none."),
        Column("is_rendered", FLAG, "Whether its content was read after rendering. NULL unless it was read whole."),
        Column("response_ms", INTEGER, "The milliseconds from the last request to the end of its response."),
    ),
    key=("url_key",),
)

CONTENTS = Contract(
    "contents",
    "One row per HTML page that was read, after rendering if that is on. During an outage, the rows of an "
    "earlier audit are carried over.",
    (
        Column("url", TEXT, "The URL that returned the body, after any redirect.", required=True),
        Column("url_key", TEXT, "The URL in normalised form, for joins and comparisons.", required=True),
        Column("seen_at", INSTANT, "When this content was last seen.", required=True),
        Column("is_carried", FLAG, "Whether the row comes from an earlier audit.", required=True),
        Column("title", TEXT, "The first h1 of the main content, else the title element."),
        Column("content_hash", TEXT, "A hash of the main text. NULL for a truncated body."),
        Column(
            "sections", records(heading=TEXT, text=TEXT), "The main text. Empty unless `content` is on.", required=True
        ),
        Column(
            "links",
            records(url=TEXT, url_key=TEXT, is_in_content=FLAG, is_nofollow=FLAG, relative_href=TEXT),
            "Its distinct links to the site's own hosts, resolved and without fragments. `is_nofollow` is true if "
            "each link to that URL has a `rel` of nofollow, ugc or sponsored. `relative_href` is the link as written, "
            "if each is relative to the page's folder.",
            required=True,
        ),
        Column(
            "media",
            records(kind=TEXT, url=TEXT, keys=TEXTS),
            "Its images and videos. `keys` has every URL under which the page offers one, normalised.",
            required=True,
        ),
    ),
)

# The next two are only landed. They are loaded as further rows of `contents`: see storage/contents.py.
READINGS = Contract(
    "readings",
    "What was read in the bodies of pages. Audits share these files, so a page that has not changed is stored once.",
    (
        *(column for column in CONTENTS.columns if column.name not in ("url", "seen_at", "is_carried")),
        Column("facts", TEXT, "What `pages` needs to know of the body, as JSON. NULL if it must be read again."),
    ),
    key=("url_key",),
)

COPIES = Contract(
    "copies",
    "One row per URL that answered with a page or a file: where its reading is, and how to ask if it has changed.",
    (
        *(column for column in CONTENTS.columns if column.name in ("url", "url_key", "seen_at")),
        Column("part", TEXT, "The name of the file of `readings` that has its row. NULL unless it is HTML."),
        Column("version", TEXT, "A hash of the parser's version and of the settings with which it was read."),
        Column("turn", INTEGER, "The checks that are left until it is downloaded whole again."),
        Column("digest", TEXT, "A hash of all that was read in the body."),
        Column("body_hash", TEXT, "A hash of the body and its type. NULL if the copy cannot stand in for a download."),
        Column("etag", TEXT, "The ETag header."),
        Column("last_modified", TEXT, "The Last-Modified header."),
        Column("content_type", TEXT, "The Content-Type header."),
        Column("link_headers", TEXTS, "The Link headers."),
        Column("robots_headers", TEXTS, "The X-Robots-Tag headers."),
    ),
    key=("url_key",),
)

COVERAGE = Contract(
    "coverage",
    "One row per audit with page checks: how many pages it selected and fetched, and which limits stopped it.",
    (
        Column("eligible", INTEGER, "Entries with an absolute URL that we may fetch.", required=True),
        Column("deduplicated", INTEGER, "The distinct ones among them.", required=True),
        Column("selected", INTEGER, "Pages chosen for a check, linked ones included.", required=True),
        Column("attempted", INTEGER, "Pages requested.", required=True),
        Column("completed", INTEGER, "Pages that returned a 2xx body, including truncated ones.", required=True),
        Column("partial", INTEGER, "Pages whose body was truncated.", required=True),
        Column("failed", INTEGER, "Pages that were requested and returned no 2xx body.", required=True),
        Column("skipped", INTEGER, "Pages that were selected but not requested.", required=True),
        Column("requests", INTEGER, "Requests made, redirect hops included.", required=True),
        Column("bytes", INTEGER, "Bytes of page bodies read.", required=True),
        Column("elapsed", NUMBER, "Seconds spent on pages.", required=True),
        Column("mode", TEXT, "Whether all pages were to be checked.", required=True, values=("sample", "full")),
        Column(
            "caps_hit",
            TEXTS,
            "The limits or failures that left allowed pages unfetched: `max_pages`, `max_requests`, `max_bytes`, "
            "`max_seconds`, `link_trap`, `host_down`, `robots_unreadable`, `render_failed`.",
            required=True,
        ),
        Column("partial_run", FLAG, "Whether `caps_hit` has any item.", required=True),
        Column("follows_links", FLAG, "Whether links were followed.", required=True),
        Column("kept_out", INTEGER, "Listed pages that robots.txt disallows to us, or whose robots.txt is unreadable."),
        Column(
            "error_pages",
            records(
                url=TEXT,
                final_status=INTEGER,
                final_key=TEXT,
                named_keys=TEXTS,
                title=TEXT,
                head_title=TEXT,
                text_length=INTEGER,
                words_hash=TEXT,
                final_content_hash=TEXT,
            ),
            "Each origin's response to a made-up URL, for detecting soft 404s. The fields are as in `pages`. "
            "`named_keys` has the canonicals and language alternates of that response.",
        ),
        Column("mapped_origins", TEXTS, "The origins that were requested in place of others, in a migration check."),
        Column(
            "asked_again",
            record(url_key=TEXT, fingerprints=_FINGERPRINTS),
            "If the crawl ended in a run of like answers: a page that had been fine, and what it answered then.",
        ),
        Column(
            "sampled",
            record(listed=INTEGER, in_turn=INTEGER),
            "The listed pages that were requested, and those of them whose turn it was in the rotation. NULL in a "
            "one-shot audit, in a recheck, and when a watch or a hidden site chose the pages.",
        ),
        Column("rotated_to", TEXT, "The key of the page at which the rotation or the sweep has ended."),
        Column("not_modified", INTEGER, "Pages that were not downloaded, because they answered 304."),
        Column(
            "stale_validator_url",
            TEXT,
            "A page that had changed, though its ETag or Last-Modified said that it had not. If there is one, the "
            "audit believed no 304.",
        ),
    ),
)
