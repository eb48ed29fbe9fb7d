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
from sitemap_ingest.contracts.sitemaps import FETCH_ERRORS

PAGES = Contract(
    "pages",
    "One row per page that was asked for, by identity key. What a body holds is that of the last response, raw.",
    (
        Column("url", TEXT, "The address, as listed or linked.", required=True),
        Column("url_key", TEXT, "Its identity key.", required=True),
        Column(
            "selection",
            TEXT,
            "Why it was fetched. Listed pages are in the `panel` or the `rotation`, unless only the crawl led to them. "
            "A `target` is named as a listed page's canonical or language alternate. A `departed` one was once listed, "
            "and is asked for only to learn what became of it. `stg_pages` leaves those out. A `clicked` one is "
            "unlisted and had clicks.",
            required=True,
            values=("panel", "rotation", "home", "linked", "target", "departed", "clicked"),
        ),
        Column("checked_at", INSTANT, "When it was fetched.", required=True),
        Column("http_status", INTEGER, "The status of the first hop. NULL without an answer."),
        Column("final_status", INTEGER, "The status of the last hop. NULL when that had no answer."),
        Column("final_url", TEXT, "The last address, asked or not.", required=True),
        Column("final_key", TEXT, "Its identity key."),
        Column("redirect_chain", TEXTS, "Every address from first to last. Empty without a redirect.", required=True),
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
            "is_cut", FLAG, "Whether the body was not read to its end, so that it proves no absence.", required=True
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
            "content_hash",
            TEXT,
            "A hash of its main text. NULL unless the first hop gave a whole HTML body, and its sitemap was asked for.",
        ),
        Column("lastmod", INSTANT, "The latest lastmod under which it is listed now."),
        Column("previous_checked_at", INSTANT, "When an earlier audit last got a `content_hash` of the same kind."),
        Column("previous_content_hash", TEXT, "The `content_hash` of that check."),
        Column("previous_lastmod", INSTANT, "The `lastmod` of that check."),
        Column(
            "redirect_statuses", pa.list_(INTEGER), "The status of each address of `redirect_chain`, if it gave one."
        ),
        Column("title", TEXT, "The first h1 of the main content, else the title element."),
        Column("head_title", TEXT, "The title element."),
        Column("text_length", INTEGER, "The characters of its main text, without whitespace."),
        Column("has_heading", FLAG, "Whether the main content has an h1."),
        Column("has_scripts", FLAG, "Whether it runs a script."),
        Column("prev_key", TEXT, 'The identity key of its `rel="prev"` link.'),
        Column("words_hash", TEXT, "A hash of its own words: the main text less times, counters and blocks of links."),
        Column("previous_words_hash", TEXT, "The `words_hash` of the previous check, if it was made in the same way."),
        Column(
            "comparison",
            record(started_at=INSTANT, compared=INTEGER, changed=INTEGER),
            "The same in all rows of an audit: when its page checks began, how many listed pages had a "
            "`previous_words_hash`, and how many of those had other words.",
        ),
        Column(
            "edits",
            records(previous_checked_at=INSTANT, checked_at=INSTANT, compared=INTEGER, changed=INTEGER),
            "The latest changes of its own words since its lastmod became `previous_lastmod`, each between two checks. "
            "The counts are the `comparison` of the audit in that stretch in which most pages changed.",
        ),
        Column("final_content_hash", TEXT, "A hash of the main text of the last response, also after a redirect."),
    ),
    key=("url_key",),
)

CONTENTS = Contract(
    "contents",
    "One row per HTML page that was read, rendered where that is on. After an outage, earlier rows are carried over.",
    (
        Column("url", TEXT, "The address that gave the body, after any redirect.", required=True),
        Column("url_key", TEXT, "Its identity key.", required=True),
        Column("seen_at", INSTANT, "When this content was last seen.", required=True),
        Column("is_carried", FLAG, "Whether the row comes from an earlier audit.", required=True),
        Column("title", TEXT, "The first h1 of the main content, else the title element."),
        Column("content_hash", TEXT, "A hash of the main text. NULL for a body that was cut."),
        Column("sections", records(heading=TEXT, text=TEXT), "The main text. Empty unless kept.", required=True),
        Column(
            "links",
            records(url=TEXT, url_key=TEXT, is_in_content=FLAG),
            "Its distinct links to the site's own hosts, resolved and without fragments.",
            required=True,
        ),
        Column(
            "media",
            records(kind=TEXT, url=TEXT, keys=TEXTS),
            "Its images and videos. `keys` holds the identity key of every address under which one is offered.",
            required=True,
        ),
    ),
)

COVERAGE = Contract(
    "coverage",
    "One row per audit that was to check pages: how far the checks got.",
    (
        Column("eligible", INTEGER, "Entries with an absolute address that we may fetch.", required=True),
        Column("deduplicated", INTEGER, "The distinct ones among them.", required=True),
        Column("selected", INTEGER, "Pages chosen for a check, linked ones included.", required=True),
        Column("attempted", INTEGER, "Pages asked for.", required=True),
        Column("completed", INTEGER, "Pages that gave a 2xx body, cut or whole.", required=True),
        Column("partial", INTEGER, "Pages whose body was cut.", required=True),
        Column("failed", INTEGER, "Pages asked for that gave no 2xx body.", required=True),
        Column("skipped", INTEGER, "Pages chosen and not asked for.", required=True),
        Column("requests", INTEGER, "Requests made, redirect hops included.", required=True),
        Column("bytes", INTEGER, "Bytes of page bodies read.", required=True),
        Column("elapsed", NUMBER, "Seconds spent on pages.", required=True),
        Column("mode", TEXT, "Whether all pages were wanted.", required=True, values=("sample", "full")),
        Column(
            "caps_hit",
            TEXTS,
            "Whatever left a page unfetched that we might have fetched: `max_pages`, `max_requests`, `max_bytes`, "
            "`max_seconds`, `link_trap`, `host_down`, `robots_unreadable`, `render_failed`.",
            required=True,
        ),
        Column("partial_run", FLAG, "Whether any cap was hit.", required=True),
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
            "What each origin answered for an address that cannot exist. The fields are as in `pages`; `named_keys` "
            "are the canonicals and language alternates of that answer.",
        ),
        Column("mapped_origins", TEXTS, "The origins that were asked in place of others, as a migration can."),
    ),
)
