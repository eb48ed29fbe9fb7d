"""What the ledger contributes to the warehouse."""

from sitemap_ingest.contracts.contract import INSTANT, INTEGER, TEXT, Column, Contract

SUBMISSIONS = Contract(
    "submissions",
    "One row per request that told a search engine of a sitemap or of changed URLs.",
    (
        Column("site_id", TEXT, "The site's name.", required=True),
        Column("audit_id", TEXT, "The site's latest published audit at the time."),
        Column("engine", TEXT, "Who was told.", required=True, values=("indexnow", "google", "bing")),
        Column("subject", TEXT, "The sitemap's address, or for IndexNow the host.", required=True),
        Column("url_count", INTEGER, "The URLs in the request. NULL for a sitemap."),
        Column("submitted_at", INSTANT, "When it was sent.", required=True),
        Column("response_code", INTEGER, "The HTTP status. NULL without an answer."),
        Column("error", TEXT, "Why it was not accepted."),
    ),
)
