"""The published tables of each site's latest audit. Their dbt models describe the columns."""

from dataclasses import replace

import pyarrow as pa

from sitemap_ingest.contracts import entries, pages, sitemaps
from sitemap_ingest.contracts.columns import AUDIT_ID, SITE_ID, as_landed, published, required
from sitemap_ingest.contracts.contract import FLAG, INSTANT, INTEGER, TEXT, TEXTS, Column, Contract


def _public_fields(records: pa.DataType) -> pa.DataType:
    """Return a list of structs without the fields that only the rules and repair need."""
    private = ("_raw", "_key", "line", "uploader_info", "unread")
    fields = [field for field in records.value_type if not field.name.endswith(private)]
    return pa.list_(pa.struct(fields))


def _latest(name: str, *columns: Column, key: tuple[str, ...]) -> Contract:
    """Return the contract of a table of each site's latest audit. `key` is unique within one site."""
    return published(name, SITE_ID, AUDIT_ID, *columns, key=("site_id", *key))


def _extension(name: str, records: pa.DataType, prefix: str = "") -> Contract:
    fields = (Column(prefix + field.name, field.type) for field in records.value_type)
    entry = (required("sitemap_id"), required("position", INTEGER), Column("url", TEXT))
    return _latest(name, *entry, *fields, required("ordinal", INTEGER), key=("sitemap_id", "position", "ordinal"))


IMAGES = _public_fields(entries.IMAGES)
VIDEOS = _public_fields(entries.VIDEOS)
NEWS = _public_fields(entries.NEWS)
ALTERNATES = _public_fields(entries.ALTERNATES)

_EXCLUDE_REASONS = ("blocked", "redirected", "error", "noindex", "canonicalized")
_IS_REMEMBERED = Column("is_remembered", FLAG, required=True, backfill="false")
_STATE = Column("state", TEXT, values=("indexable", *_EXCLUDE_REASONS))
_PAGE_STATE = Column(
    "page_state",
    TEXT,
    values=(
        "fine",
        "redirected",
        "looping",
        "error",
        "soft_404",
        "noindex",
        "canonical_elsewhere",
        "blocked",
        "unknown",
    ),
)

SITES = published("sites", SITE_ID, required("url"), required("published_at", INSTANT), key=("site_id",))

URLS = _latest(
    "urls",
    required("sitemap_id"),
    required("position", INTEGER),
    required("source_sitemap"),
    required("loc"),
    *as_landed(entries.ENTRIES, "url url_key lastmod lastmod_raw changefreq priority"),
    Column("images", IMAGES),
    Column("video", VIDEOS),
    Column("news", NEWS),
    Column("alternates", ALTERNATES),
    Column("segment", TEXT),
    Column("http_status", INTEGER),
    Column("content_type", TEXT),
    Column("redirect_chain", TEXTS),
    Column("redirect_target", TEXT),
    Column("canonical_url", TEXT),
    Column("canonical_matches_loc", FLAG),
    Column("is_blocked", FLAG),
    Column("is_noindex", FLAG),
    Column("is_redirected", FLAG),
    Column("is_indexable", FLAG),
    Column("exclude_reason", TEXT, values=_EXCLUDE_REASONS),
    required("is_excluded", FLAG),
    Column("has_head_sitemap_link", FLAG),
    Column("checked_at", INSTANT),
    Column("final_status", INTEGER),
    _IS_REMEMBERED,
    replace(_STATE, backfill="coalesce(exclude_reason, if(is_indexable, 'indexable', null))"),
    _PAGE_STATE,
    key=("sitemap_id", "position"),
)

URL_IMAGES = _extension("url_images", IMAGES, prefix="image_")
URL_VIDEOS = _extension("url_videos", VIDEOS)
URL_NEWS = _extension("url_news", NEWS)
URL_ALTERNATES = _extension("url_alternates", ALTERNATES)

SITEMAPS = _latest(
    "sitemaps",
    required("sitemap_id"),
    Column("type", TEXT, values=("index", "urlset")),
    required("slug"),
    required("url"),
    Column("url_count", INTEGER),
    *as_landed(sitemaps.SOURCES, "file_size fetched_at last_modified generated_at"),
    Column("http_status", INTEGER),
    required("is_active", FLAG),
    required("status", TEXT, "generated", "failed", "pending"),
    *as_landed(sitemaps.SOURCES, "error format depth"),
    Column("lastmod_count", INTEGER),
    Column("changefreq_count", INTEGER),
    Column("priority_count", INTEGER),
    key=("sitemap_id",),
)

SOURCES = _latest(
    "sources",
    *as_landed(sitemaps.SOURCES, "requested_url final_url status redirect_chain content_type charset bytes timing"),
    *as_landed(sitemaps.SOURCES, "error_class format root namespaces profile_id error sitemap_id ordinal"),
    key=("sitemap_id",),
)

PROBLEMS = _latest(
    "problems",
    *as_landed(sitemaps.PROBLEMS, "severity category subject_ref message"),
    required("ordinal", INTEGER),
    key=("ordinal",),
)

TREE = _latest(
    "tree",
    *as_landed(sitemaps.TREE, "depth parent_sitemap sitemap_url page_count gzip status reason provenance"),
    *as_landed(sitemaps.TREE, "sitemap_id ordinal"),
    key=("ordinal",),
)

_RULE = (
    Column("rule_id", INTEGER, required=True, between=(1, 10)),
    required("rule_name"),
    required("severity", TEXT, "CRITICAL", "WARNING", "SUGGESTION"),
)

TRIGGER_SUMMARY = _latest(
    "trigger_summary",
    *_RULE,
    required("status", TEXT, "pass", "fail", "unknown", "not_applicable"),
    required("failed", INTEGER),
    required("checked", INTEGER),
    required("total", INTEGER),
    required("message"),
    Column("ignored", INTEGER),
    key=("rule_id",),
)

TRIGGER_FINDINGS = _latest(
    "trigger_findings",
    *_RULE,
    required("subject"),
    required("message"),
    Column("evidence", TEXT),
    required("remediation_hint"),
    key=("rule_id", "subject", "message"),
)

PAGES = _latest(
    "pages",
    *as_landed(pages.PAGES, "url url_key http_status content_type"),
    required("is_listed", FLAG),
    Column("is_indexable", FLAG),
    Column("title", TEXT),
    required("path", TEXTS),
    Column("content_hash", TEXT),
    required("related", TEXTS),
    Column("checked_at", INSTANT),
    Column("last_seen_at", INSTANT),
    _IS_REMEMBERED,
    _STATE,
    _PAGE_STATE,
    *as_landed(pages.PAGES, "head_title description"),
    Column("depth", INTEGER),
    Column("response_ms", INTEGER),
    Column("inlink_count", INTEGER),
    key=("url_key",),
)

PAGE_SECTIONS = _latest(
    "page_sections",
    required("url"),
    required("position", INTEGER),
    Column("heading", TEXT),
    Column("text", TEXT),
    Column("url_key", TEXT),
    key=("url", "position"),
)

LINKS = _latest(
    "links",
    required("from_url"),
    required("to_url"),
    Column("in_sitemap", FLAG),
    required("is_in_content", FLAG),
    key=("from_url", "to_url"),
)

MEDIA_COVERAGE = _latest(
    "media_coverage",
    required("url"),
    required("kind", TEXT, "image", "video"),
    required("media_url"),
    required("in_sitemap", FLAG),
    key=("url", "kind", "media_url"),
)

COVERAGE = _latest(
    "coverage",
    *as_landed(pages.COVERAGE, "eligible deduplicated selected attempted completed partial failed skipped"),
    *as_landed(pages.COVERAGE, "requests bytes elapsed mode caps_hit partial_run not_modified stale_validator_url"),
    Column("rotation_runs", INTEGER),
    Column("rotation_advice", TEXT),
    key=(),
)

SEGMENT_HEALTH = _latest(
    "segment_health",
    required("segment"),
    required("url_count", INTEGER),
    required("lastmod_count", INTEGER),
    required("blocked_count", INTEGER),
    required("checked_count", INTEGER),
    required("indexable_count", INTEGER),
    required("redirected_count", INTEGER),
    required("error_count", INTEGER),
    required("noindex_count", INTEGER),
    required("canonicalized_count", INTEGER),
    key=("segment",),
)

RECOMMENDATIONS = _latest(
    "recommendations",
    required("recommendation"),
    required("subject"),
    required("message"),
    required("source_url"),
    required("provenance", TEXT, "documented", "inherited_protocol", "advisory"),
    key=("recommendation", "subject"),
)
