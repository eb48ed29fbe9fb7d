"""What an audit records about the images and video thumbnails that its sitemaps list."""

from sitemap_ingest.contracts.contract import FLAG, INSTANT, INTEGER, TEXT, Column, Contract
from sitemap_ingest.contracts.sitemaps import FETCH_ERRORS

MEDIA_CHECKS = Contract(
    "media_checks",
    "One row per listed image or video thumbnail that was requested, or looked up in a built site's folder. The row "
    "of one that was missing is carried over to later audits until it gives another definite answer.",
    (
        Column("url", TEXT, "The URL, as listed.", required=True),
        Column("checked_at", INSTANT, "When it gave this answer.", required=True),
        Column("is_carried", FLAG, "Whether the row comes from an earlier audit.", required=True),
        Column("status", INTEGER, "The HTTP status after redirects. In a folder, 200 or 404."),
        Column("error_class", TEXT, "Why there is no usable response.", values=FETCH_ERRORS),
        Column("is_file", FLAG, "Whether a 2xx body came that is not an HTML page.", required=True),
    ),
    key=("url",),
)
