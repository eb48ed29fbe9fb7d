"""What an audit records about itself, its sitemap files and robots.txt."""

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
from sitemap_ingest.contracts.entries import DOCUMENT_COLUMNS

# Why a request gave no usable response.
FETCH_ERRORS = (
    "http_status",  # the last status was neither 2xx nor 304
    "challenge",  # a recognised bot challenge, whatever its status
    "timeout",
    "dns",
    "connection",
    "tls",
    "protocol",  # broken HTTP, or a body that ends early
    "too_many_redirects",
    "too_large",
    "refused",  # by our address guard
    "invalid_url",
)
COOKIELESS = Column(
    "cookieless",
    record(final_url=TEXT, status=INTEGER, error_class=TEXT),
    "Where a second request ended that returned no cookies. NULL unless the answer came after a cookie was returned.",
)
# Why a document that was requested is not a usable sitemap.
DOCUMENT_ERRORS = ("unreadable_file", "not_sitemap", "malformed_gzip", "malformed_archive", "too_many_files")
# Why a document was left unread.
UNREAD_REASONS = ("depth_exceeded", "child_budget", "sitemap_budget", "url_budget", "offline", "filtered")
PROVENANCES = ("seed", "robots", "head-link", "guessed-path", "child-of-index", "archive-member")

AUDITS = Contract(
    "audits",
    "One row per audit: when it ran, the settings that the rules apply, and a few facts from earlier audits.",
    (
        Column("site_url", TEXT, "The site's URL. In a one-shot audit of files, the first source.", required=True),
        Column("started_at", INSTANT, "When collecting began. It orders a site's audits.", required=True),
        Column("finished_at", INSTANT, "When collecting ended.", required=True),
        Column("mode", TEXT, "The findings mode.", required=True, values=("strict", "non-strict")),
        Column("ruleset", TEXT, "The ruleset.", required=True, values=("sitemaps.org", "google", "bing", "yandex")),
        Column("submission_channel", TEXT, "Ruleset context of the top-level sources.", required=True),
        Column("discovery_provenance", TEXT, "Ruleset context of the top-level sources.", required=True),
        Column("property_scope", TEXT, "Ruleset context of the top-level sources."),
        Column("property_origin", TEXT, "The origin of `property_scope`."),
        Column("authority_evidence", TEXT, "Ruleset context of the top-level sources.", required=True),
        Column("identical_lastmod_ratio", NUMBER, "The share of dates at which the lastmod pattern codes fire."),
        Column("checks_robots", FLAG, "Whether listed URLs were matched against robots.txt.", required=True),
        Column("robots_token", TEXT, "The product token that was matched.", required=True),
        Column(
            "robots_policy",
            TEXT,
            "Whose interpretation of a robots.txt's HTTP status applies.",
            required=True,
            values=("google", "rfc9309", "assumed_rfc9309", "yandex"),
        ),
        Column("robots_matcher", TEXT, "Whose rules for matching robots.txt apply.", required=True),
        Column("robots_engine", TEXT, "The engine for whose crawler pages are judged: google, bing, yandex or NULL."),
        Column("max_bytes", INTEGER, "The size above which a sitemap file was abandoned as `too_large`."),
        Column("searched", FLAG, "Whether sitemaps were discovered, and not only given.", required=True),
        Column("own_hosts", TEXTS, "The host names whose pages may be fetched. NULL means any."),
        Column("include", TEXTS, "URL prefixes to which pages are limited. Empty means no limit.", required=True),
        Column("exclude", TEXTS, "URL prefixes of pages that are not fetched.", required=True),
        Column("home_keys", TEXTS, "The `url_key` of the home page and of where it redirects.", required=True),
        Column("segments", records(name=TEXT, prefix=TEXT), "Named path prefixes.", required=True),
        Column(
            "ignore",
            records(code=TEXT, prefix=TEXT, pattern=TEXT, reason=TEXT, until=TEXT),
            "The `ignore` entries. A NULL field matches anything.",
            required=True,
        ),
        Column("is_complete", FLAG, "Every expected sitemap was read to its end, and no cap was hit.", required=True),
        Column("distinct_url_count", INTEGER, "The distinct URLs listed, by `url_key`.", required=True),
        Column("is_first", FLAG, "Whether the site has no earlier audit.", required=True),
        Column("last_complete_url_count", INTEGER, "`distinct_url_count` of the last complete audit, if any."),
        Column("base_url", TEXT, "The normalised URL at which local sources will be served. It ends in a slash."),
        Column("is_folder", FLAG, "Whether a source was a folder."),
        Column("is_built_site", FLAG, "Whether a source was a folder with an `index.html`, and has a base URL."),
        Column("allow_hosts", TEXTS, "The private hosts that may be fetched."),
        Column("hosts", TEXTS, "The host names of the setting `hosts`."),
        Column("live_host", TEXT, "In a gate with a settings file, the host of the site's `url`."),
        Column("severity", records(code=TEXT, severity=TEXT), "The severities that the settings give to codes."),
        Column(
            "key_pages",
            records(url_key=TEXT, is_home=FLAG, is_named=FLAG),
            "The home pages, and the pages that the setting `key_pages` names.",
        ),
        Column("long_wait_urls", TEXTS, "The URLs whose last answer asked for too long a wait."),
        Column("settings_hash", TEXT, "A hash of the settings that decide what is read and which rules apply."),
        Column("former_settings_hash", TEXT, "What format 2 stored as that hash if `pages` had any other setting."),
        Column("setting_hashes", records(name=TEXT, hash=TEXT), "Those settings one by one, less the defaults."),
        Column("awaited_sitemaps", TEXTS, "Sitemaps that were read before, and gave no definite answer this time."),
        Column("listing_doubt", TEXT, "Why a sitemap that was never read may exist, even if the audit is complete."),
        Column("shows_removals", FLAG, "Whether it is complete, apart from sitemaps that have always been missing."),
        Column("earlier_url_count", INTEGER, "`distinct_url_count` of the last audit that showed removals, if any."),
        Column("is_recheck", FLAG, "Whether it was made to confirm fixes, and so followed no links."),
    ),
)

SOURCES = Contract(
    "sources",
    "One row per sitemap file that was found or expected, and per archive and archive member.",
    (
        Column("sitemap_id", TEXT, "The file's id, which is the same in every audit.", required=True),
        Column("ordinal", INTEGER, "Its position in the order of discovery (depth first), from 1.", required=True),
        Column("parent_sitemap_id", TEXT, "The index that lists it, or the archive that holds it."),
        Column("top_sitemap_id", TEXT, "The top-level source that led to it; its own id at depth 0.", required=True),
        Column("depth", INTEGER, "Levels below the top-level source.", required=True),
        Column("provenance", TEXT, "How it was found.", required=True, values=PROVENANCES),
        Column(
            "state",
            TEXT,
            "`read`: its entries are in use. `pending`: left unread. `skipped`: an archive member that is no "
            "sitemap. `container`: an archive that was opened. `duplicate`: a redirect to, or a copy of, a file that "
            "was read.",
            required=True,
            values=("read", "failed", "pending", "skipped", "container", "duplicate"),
        ),
        Column("requested_url", TEXT, "The URL or path that was requested.", required=True),
        Column("requested_key", TEXT, "The normalised form of `requested_url`. NULL for a path."),
        Column(
            "final_url", TEXT, "The URL after redirects, the path, or `<archive>#archive-member:<path>`.", required=True
        ),
        Column("served_key", TEXT, "The normalised URL at which it is served. NULL for a local file with no base URL."),
        Column("local_path", TEXT, "The file that it was read from. NULL when it was fetched."),
        Column("status", INTEGER, "The last HTTP status."),
        Column(
            "redirect_chain", TEXTS, "Every URL that was requested, in order. Empty without a redirect.", required=True
        ),
        COOKIELESS,
        Column("content_type", TEXT, "The Content-Type header."),
        Column("charset", TEXT, "The charset parameter of the Content-Type header."),
        Column("bytes", INTEGER, "The size of the body or file before decompression."),
        Column("timing", NUMBER, "The seconds that fetching took."),
        Column(
            "error_class",
            TEXT,
            "Why it was not read. NULL on success.",
            values=(*FETCH_ERRORS, *DOCUMENT_ERRORS, *UNREAD_REASONS),
        ),
        Column("error", TEXT, "The cause and the next step, in whole sentences."),
        Column("fetched_at", INSTANT, "When it was last requested. NULL for a local or unread file."),
        Column("downloaded_at", INSTANT, "When the body in use was downloaded; before `fetched_at` after a 304."),
        Column("etag", TEXT, "The ETag header."),
        Column("last_modified_raw", TEXT, "The Last-Modified header."),
        Column("last_modified", INSTANT, "The Last-Modified header as a time."),
        Column("generated_at", INSTANT, "The lastmod of the index entry that lists it."),
        Column("was_read_before", FLAG, "Whether an earlier audit read it.", required=True),
        Column("file_key", TEXT, "Its key in `urls` and `faults`: a hash of bytes, charset and parser version."),
        *DOCUMENT_COLUMNS,
        Column("holds_sitemap", FLAG, "Whether the body of an error status is an XML sitemap with entries."),
    ),
)

TREE = Contract(
    "tree",
    "One row per URL that was tried as a sitemap, including guessed paths that had none.",
    (
        Column("depth", INTEGER, "Levels below the top-level source.", required=True),
        Column("parent_sitemap", TEXT, "The URL of the index that lists it."),
        Column("sitemap_url", TEXT, "The URL or path.", required=True),
        Column("page_count", INTEGER, "Its URLs, or an index's children. NULL when it was rejected."),
        Column("gzip", FLAG, "Whether it was compressed. NULL when it was rejected."),
        Column("status", TEXT, "Whether it was read.", required=True, values=("accepted", "rejected")),
        Column(
            "reason",
            TEXT,
            "How an accepted file was found, or why a file was rejected, such as `not-found` or `cycle`.",
        ),
        Column("provenance", TEXT, "How it was found.", required=True, values=PROVENANCES),
        Column("ordinal", INTEGER, "Its position in the order of discovery (depth first), from 1.", required=True),
        Column("sitemap_id", TEXT, "Its row in `sources`. NULL for a missed guess and a cycle."),
        Column("parent_sitemap_id", TEXT, "The `sitemap_id` of the index that lists it."),
        Column("http_status", INTEGER, "The last HTTP status."),
        Column("error_class", TEXT, "As in `sources`."),
        Column("error", TEXT, "As in `sources`."),
    ),
)

PROBLEMS = Contract(
    "problems",
    "One row per file or item that had to be skipped while reading.",
    (
        Column("severity", TEXT, "How much it matters.", required=True, values=("info", "warning")),
        Column(
            "category",
            TEXT,
            "The stage that skipped it.",
            required=True,
            values=("fetch", "classification", "decompression", "index-expansion", "feed"),
        ),
        Column("subject_ref", TEXT, "What was skipped, as in `findings`.", required=True),
        Column("message", TEXT, "The cause and the next step.", required=True),
    ),
)

ROBOTS_FILES = Contract(
    "robots_files",
    "One row per origin whose robots.txt was needed.",
    (
        Column("origin", TEXT, "The `scheme://host[:port]` that the file governs.", required=True),
        Column(
            "is_site", FLAG, "Whether it is the origin of the site's URL, or of a built site's base URL.", required=True
        ),
        Column("status", INTEGER, "The last HTTP status. NULL without a response."),
        Column(
            "error_class",
            TEXT,
            "Why it was not read. `not_robots`: a page or a notice was served where the file recently was.",
            values=(*FETCH_ERRORS, "origin_budget", "offline", "not_robots"),
        ),
        Column("error", TEXT, "The cause and the next step, in whole sentences."),
        Column(
            "sitemaps",
            records(value=TEXT, url=TEXT, line=INTEGER),
            "Its `Sitemap:` lines: the value as written, and resolved (NULL if that fails).",
            required=True,
        ),
        Column("rules", TEXTS, "Its rules as `<agent> <allow|disallow>: <pattern>`, sorted. Empty without a body."),
        Column("previous_rules", TEXTS, "`rules` when the file last gave a 2xx, 404 or 410. NULL if it never did."),
        Column("final_url", TEXT, "Where its redirects end."),
        Column(
            "shut_out", TEXTS, "The known search and AI crawlers that may fetch no page. Set for the site's origin."
        ),
        Column("admitted", TEXTS, "Those that this or an earlier version of the file did not shut out."),
        Column("is_skipped", FLAG, "Whether it was not requested, because its host had asked for too long a wait."),
    ),
)

ROBOTS_MATCHES = Contract(
    "robots_matches",
    "One row per listed URL or sitemap that is disallowed, for the robots profile or for our own crawler.",
    (
        Column("url_key", TEXT, "The normalised form of the URL.", required=True),
        Column("pattern", TEXT, "The Disallow pattern that blocks it for the robots profile. NULL if none does."),
        Column("line", INTEGER, "That rule's line in robots.txt, from 1."),
        Column("is_forbidden", FLAG, "Whether a rule blocks our own crawler, and we obey it.", required=True),
    ),
)
