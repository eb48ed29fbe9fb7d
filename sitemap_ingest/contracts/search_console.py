"""The tables that Search Console lands, from its API and from its exports alike."""

import pyarrow as pa

from sitemap_ingest.contracts.contract import FLAG, INSTANT, INTEGER, NUMBER, TEXT, Column, Contract
from sitemap_ingest.contracts.imports import ITEM, imports_contract

_ROW = Column("row_number", INTEGER, "Numbers the rows of the report, from 1.", required=True)
_URL = Column("url", TEXT, "The address, spelt as an identity key.", required=True)

CONSOLE_IMPORTS = imports_contract("console_imports")

CONSOLE_REPORTS = Contract(
    "console_reports",
    "One row per report: an export, or the API's answers on one day's performance, on URLs or on sitemaps.",
    (
        ITEM,
        Column("subject", TEXT, "What it is about.", True, ("performance", "indexing", "sitemaps")),
        Column("origin", TEXT, "Where it came from.", True, ("api", "export")),
        Column("period_start", pa.date32(), "The first day that it covers, in Pacific time."),
        Column("period_end", pa.date32(), "The last day."),
        Column("as_of", INSTANT, "When the API was asked, or the time up to which an export tells.", required=True),
        Column("is_cut", FLAG, "Whether it has as many rows as Google gives.", required=True),
        Column("is_partial", FLAG, "Whether a filter or an unreadable row left pages out.", required=True),
        Column("digest", TEXT, "A hash by which the same report is known again."),
        Column("inspections", INTEGER, "How much of the day's budget of inspections it spent."),
    ),
    key=("item",),
)

CONSOLE_PERFORMANCE = Contract(
    "console_performance",
    "One row per page of a performance report. Addresses that differ only in their fragment have a row each.",
    (
        ITEM,
        _ROW,
        _URL,
        Column("clicks", INTEGER, "Clicks on it in search results.", required=True),
        Column("impressions", INTEGER, "How often it was shown.", required=True),
        Column("position", NUMBER, "Its average position, from 1."),
    ),
    key=("item", "row_number"),
)

CONSOLE_INDEXING = Contract(
    "console_indexing",
    "One row per URL that was inspected, or that a page-indexing export lists.",
    (
        ITEM,
        _ROW,
        _URL,
        Column("verdict", TEXT, "The API's verdict. An export of the indexed pages gives `PASS`."),
        Column("state", TEXT, "Google's reason in words. An export has it in the language of the interface."),
        Column("validation", TEXT, "The page's status in an export of a validation."),
        Column("fetch_state", TEXT, "How Google's last fetch went, such as `SOFT_404`."),
        Column("google_canonical", TEXT, "The canonical that Google chose, as an identity key."),
        Column("user_canonical", TEXT, "The canonical that Google saw declared, as an identity key."),
        Column("last_crawled_at", INSTANT, "Google's last crawl. An export gives only the day."),
        Column("problem", TEXT, "Why the inspection gave no answer."),
        Column("inspected_at", INSTANT, "When the API was asked. NULL in an export."),
    ),
    key=("item", "row_number"),
)

CONSOLE_SITEMAPS = Contract(
    "console_sitemaps",
    "One row per sitemap that Search Console has for the site.",
    (
        ITEM,
        _ROW,
        _URL,
        Column("type", TEXT, "What Google took it for, such as `SITEMAP` or `NOT_SITEMAP`."),
        Column("is_index", FLAG, "Whether it is a sitemap index."),
        Column("is_pending", FLAG, "Whether Google has yet to process it."),
        Column("errors", INTEGER, "The number of errors. The API does not say which."),
        Column("warnings", INTEGER, "The number of warnings."),
        Column("submitted_urls", INTEGER, "The pages that Google found in it."),
        Column("last_submitted_at", INSTANT, "When it was last submitted."),
        Column("last_downloaded_at", INSTANT, "When Google last downloaded it."),
    ),
    key=("item", "row_number"),
)

TABLES = (CONSOLE_IMPORTS, CONSOLE_REPORTS, CONSOLE_PERFORMANCE, CONSOLE_INDEXING, CONSOLE_SITEMAPS)
