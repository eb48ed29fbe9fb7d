"""The published tables over time. Their dbt models describe the columns."""

from dataclasses import replace

import pyarrow as pa

from sitemap_ingest.contracts import ledger, marts
from sitemap_ingest.contracts.columns import AUDIT_ID, SITE_ID, as_landed, published, required
from sitemap_ingest.contracts.contract import FLAG, INSTANT, INTEGER, NUMBER, TEXT, TEXTS, Column, records

_AUDIT = (SITE_ID, AUDIT_ID, required("started_at", INSTANT))
_INTERVAL = (required("valid_from", INSTANT), Column("valid_to", INSTANT))

AUDITS = published(
    "audits",
    *_AUDIT,
    required("finished_at", INSTANT),
    required("is_complete", FLAG),
    required("url_count", INTEGER),
    required("distinct_url_count", INTEGER),
    required("fatal_count", INTEGER),
    required("error_count", INTEGER),
    required("warning_count", INTEGER),
    required("info_count", INTEGER),
    Column("own_hosts", TEXTS),
    Column("settings_hash", TEXT),
    Column("listing_doubt", TEXT),
    Column("setting_hashes", records(name=TEXT, hash=TEXT)),
    Column(
        "changed_settings",
        TEXTS,
        backfill="""if(
            settings_hash <> lag(settings_hash) over (partition by site_id order by started_at), ['unknown'], []
        )""",
    ),
    Column("shows_removals", FLAG, backfill="is_complete"),
    key=("audit_id",),
)

SETTING_CHANGES = published(
    "setting_changes",
    SITE_ID,
    AUDIT_ID,
    required("changed_at", INSTANT),
    required("setting"),
    required("codes", TEXTS),
    required("rechecks", TEXTS),
    required("rule_ids", pa.list_(INTEGER)),
    key=("audit_id", "setting"),
)

TRIGGER_HISTORY = published(
    "trigger_history",
    *marts.TRIGGER_SUMMARY.columns[:-1],
    required("started_at", INSTANT),
    marts.TRIGGER_SUMMARY.columns[-1],
    key=("audit_id", "rule_id"),
)

URL_HISTORY = published(
    "url_history",
    SITE_ID,
    required("url"),
    required("url_key"),
    Column("lastmod", INSTANT),
    *_INTERVAL,
    key=("site_id", "url_key", "valid_from"),
)

URL_CHANGES = published(
    "url_changes",
    SITE_ID,
    AUDIT_ID,
    required("url"),
    required("url_key"),
    required("change", TEXT, "added", "removed", "lastmod_changed"),
    Column("lastmod", INSTANT),
    Column("previous_lastmod", INSTANT),
    required("changed_at", INSTANT),
    Column("afterwards", TEXT),
    key=("audit_id", "url_key"),
)

# What the releases without this column took a resolved episode to be.
_EARLIER_RESOLUTION = """case
    when resolved_at is null then null
    when code in ('URL_COUNT_DROPPED', 'LASTMOD_INFLATED', 'ROBOTS_CHANGED') then 'event'
    when (site_id, resolved_at) in (
        select (site_id, started_at) from audits
        qualify settings_hash <> lag(settings_hash) over (partition by site_id order by started_at)
    ) then 'reconfigured'
    else 'fixed'
end"""

FINDING_HISTORY = published(
    "finding_history",
    SITE_ID,
    required("finding_id"),
    required("code"),
    Column("url", TEXT),
    required("first_seen_at", INSTANT),
    required("last_seen_at", INSTANT),
    Column("resolved_at", INSTANT),
    required("state", TEXT, "open", "resolved", "not_rechecked"),
    required("severity", TEXT, "fatal", "error", "warning"),
    required("is_ignored", FLAG),
    required("message"),
    required("subject_type"),
    Column("url_key", TEXT),
    Column("sitemap_id", TEXT),
    required("recheck"),
    Column("cause_id", TEXT),
    Column("resolution", TEXT, values=("fixed", "reconfigured", "event"), backfill=_EARLIER_RESOLUTION),
    Column("changed_setting", TEXT),
    key=("site_id", "finding_id", "first_seen_at"),
)

LASTMOD_TRUST = published(
    "lastmod_trust",
    *_AUDIT,
    required("sitemap_id"),
    required("sitemap_url"),
    required("compared_count", INTEGER),
    required("agreeing_count", INTEGER),
    required("stale_count", INTEGER),
    required("inflated_count", INTEGER),
    Column("cumulative_share", NUMBER, required=True, between=(0, 1)),
    key=("audit_id", "sitemap_id"),
)

# Format 2 stored the facts of an answer without its state, and a soft 404 only as a finding.
_STORED_STATE = """case
    when is_redirected then if(final_status between 300 and 399, 'looping', 'redirected')
    when not is_ok then 'error'
    when exists (
        from page_finding_history as found
        where (found.site_id, found.url_key, found.code) = (page_history.site_id, page_history.url_key, 'PAGE_SOFT_404')
            and found.valid_from <= checked_at and coalesce(found.valid_to, 'infinity') > checked_at
    ) then 'soft_404'
    when is_noindex then 'noindex'
    when not canonical_matches_loc then 'canonical_elsewhere'
    else if(is_noindex is null, 'unknown', 'fine')
end"""

PAGE_HISTORY = published(
    "page_history",
    SITE_ID,
    required("url"),
    required("url_key"),
    *as_landed(marts.URLS, "http_status final_status redirect_target canonical_url is_noindex"),
    Column("title", TEXT),
    *_INTERVAL,
    required("is_ok", FLAG),
    *as_landed(marts.URLS, "is_redirected canonical_matches_loc checked_at content_type redirect_chain"),
    Column("has_head_sitemap_link", FLAG),
    Column("content_hash", TEXT),
    Column("related", TEXTS),
    Column("last_seen_at", INSTANT),
    replace(*as_landed(marts.URLS, "page_state"), backfill=_STORED_STATE),
    Column("response_ms", INTEGER),
    key=("site_id", "url_key", "valid_from"),
)

PAGE_VERSIONS = published(
    "page_versions",
    SITE_ID,
    required("url"),
    required("url_key"),
    *_INTERVAL,
    required("is_listed", FLAG),
    Column("status", TEXT),
    Column("final_status", INTEGER),
    Column("redirect_key", TEXT),
    Column("fault", TEXT, values=("loop", "gone", "error", "noindex", "other host", "home", "canonical")),
    *(Column(name, TEXT) for name in ("final_canonical_key", "head_title", "description", "canonical", "robots")),
    Column("text_length", INTEGER),
    Column("words_hash", TEXT),
    Column("is_rendered", FLAG),
    key=("site_id", "url_key", "valid_from"),
)

PAGE_CHANGES = published(
    "page_changes",
    SITE_ID,
    AUDIT_ID,
    required("url"),
    required("url_key"),
    required("field", TEXT, "status", "title", "description", "canonical", "robots", "text"),
    Column("old_value", TEXT),
    Column("new_value", TEXT),
    required("changed_at", INSTANT),
    Column("regression", TEXT, values=("canonical", "title", "shared title", "description", "text", "nofollow")),
    key=("audit_id", "url_key", "field"),
)

PAGE_FINDING_HISTORY = published(
    "page_finding_history",
    SITE_ID,
    required("result_id"),
    Column("url", TEXT),
    required("url_key"),
    required("code"),
    *(Column(name, TEXT) for name in ("message", "excerpt", "part", "detail", "pattern", "severity")),
    *(Column(name, TEXT) for name in ("provenance", "remediation_hint", "observed")),
    required("recheck", TEXT, "page", "lastmod", "crawl", "unlisted"),
    *_INTERVAL,
    key=("site_id", "result_id", "valid_from"),
)

SITEMAP_HISTORY = published(
    "sitemap_history",
    *_AUDIT,
    required("sitemap_id"),
    required("trend_id"),
    *as_landed(marts.SITEMAPS, "url type status url_count file_size http_status"),
    Column("undated_count", INTEGER),
    key=("audit_id", "sitemap_id"),
)

SEGMENT_HISTORY = published(
    "segment_history",
    *_AUDIT,
    required("segment"),
    required("url_count", INTEGER),
    required("is_derived", FLAG),
    key=("audit_id", "segment"),
)

ALERTS = published(
    "alerts",
    *(replace(column, description="") for column in ledger.ALERTS.columns),
    required("ordinal", INTEGER),
    key=("site_id", "ordinal"),
)

SUBMISSIONS = published(
    "submissions",
    *as_landed(ledger.SUBMISSIONS, "site_id audit_id engine subject url_count submitted_at response_code error"),
    required("ordinal", INTEGER),
    key=("site_id", "ordinal"),
)
