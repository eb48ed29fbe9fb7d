"""The published tables of what search engines did. Their dbt models describe the columns."""

import pyarrow as pa

from sitemap_ingest.contracts import logs
from sitemap_ingest.contracts.contract import INSTANT, INTEGER, Contract
from sitemap_ingest.contracts.marts import SITE_ID, as_landed, required

_IMPORT = (SITE_ID, required("import_id"))
_DAY = required("day", pa.date32())

IMPORTS = Contract(
    "imports",
    "One row per file or API call that brought something new.",
    (
        *_IMPORT,
        required("source"),
        *as_landed(logs.LOG_IMPORTS, "item name format imported_at rows_read rows_kept rows_unreadable"),
        *as_landed(logs.LOG_IMPORTS, "period_start period_end problem"),
    ),
    key=("import_id", "source", "item"),
)

CRAWLER_REQUESTS = Contract(
    "crawler_requests",
    "One row per request of a crawler.",
    (
        *_IMPORT,
        *as_landed(logs.LOG_REQUESTS, "item line requested_at crawler crawler_kind method url status verification"),
    ),
    key=("import_id", "item", "line"),
)

CRAWLER_HITS = Contract(
    "crawler_hits",
    "One row per day, crawler, URL, status and verification.",
    (
        SITE_ID,
        _DAY,
        *as_landed(logs.LOG_REQUESTS, "crawler crawler_kind url status verification"),
        required("requests", INTEGER),
    ),
    key=("site_id", "day", "crawler", "url", "status", "verification"),
)

LOG_COVERAGE = Contract(
    "log_coverage",
    "One row per hour that a site's logs cover.",
    (SITE_ID, _DAY, required("hour", INSTANT)),
    key=("site_id", "hour"),
)

TABLES = (IMPORTS, CRAWLER_REQUESTS, CRAWLER_HITS, LOG_COVERAGE)
