"""What the ledger contributes to the warehouse."""

from sitemap_ingest.contracts.contract import INSTANT, INTEGER, TEXT, TEXTS, Column, Contract

ALERTS = Contract(
    "alerts",
    "One row per event of each message that a receiver accepted.",
    (
        Column("site_id", TEXT, "The site's name.", required=True),
        Column("audit_id", TEXT, "The audit that the message was about."),
        Column("receiver", TEXT, "Its kind and its position in the site's `alerts`.", required=True),
        Column("sent_at", INSTANT, "When the message was sent.", required=True),
        Column("position", INTEGER, "The event's place in the message, from 1.", required=True),
        Column("kind", TEXT, "What happened.", required=True),
        Column("cause_id", TEXT, "The cause. NULL for any other event."),
        Column("code", TEXT, "The cause's code, or a word for another fault.", required=True),
        Column("severity", TEXT, "The severity of the fault.", required=True),
        Column("title", TEXT, "The cause's title, or a sentence.", required=True),
        Column("pattern", TEXT, "The cause's pattern, or the sitemap or segment that shrank."),
        Column("url_count", INTEGER, "The URLs that have the fault."),
        Column("examples", TEXTS, "A few of them."),
    ),
)

SUBMISSIONS = Contract(
    "submissions",
    "One row per request that submitted a sitemap or changed URLs to a search engine.",
    (
        Column("site_id", TEXT, "The site's name.", required=True),
        Column("audit_id", TEXT, "The site's latest published audit at the time."),
        Column("engine", TEXT, "The search engine.", required=True, values=("indexnow", "google", "bing")),
        Column("subject", TEXT, "The sitemap's URL, or for IndexNow the host.", required=True),
        Column("url_count", INTEGER, "The URLs in the request. NULL for a sitemap."),
        Column("submitted_at", INSTANT, "When it was sent.", required=True),
        Column("response_code", INTEGER, "The HTTP status. NULL without a response."),
        Column("error", TEXT, "Why it was not accepted."),
    ),
)
