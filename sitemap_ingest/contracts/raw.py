"""The tables of a landed audit, and the raw tables that they are loaded into."""

from sitemap_ingest.contracts.contract import FLAG, TEXT, Column, Contract
from sitemap_ingest.contracts.entries import ENTRIES, FAULTS
from sitemap_ingest.contracts.media import MEDIA_CHECKS
from sitemap_ingest.contracts.pages import CONTENTS, COVERAGE, PAGES
from sitemap_ingest.contracts.sitemaps import AUDITS, PROBLEMS, ROBOTS_FILES, ROBOTS_MATCHES, SOURCES, TREE

# Stored once per distinct file, however many audits read it.
FILE_TABLES = (ENTRIES, FAULTS)
AUDIT_TABLES = (AUDITS, SOURCES, TREE, PROBLEMS, ROBOTS_FILES, ROBOTS_MATCHES, PAGES, CONTENTS, COVERAGE, MEDIA_CHECKS)

FILE_KEY = Column("file_key", TEXT, "The file's `file_key` in `sources`.", required=True)
SITE_ID = Column("site_id", TEXT, "The site's name.", required=True)
AUDIT_ID = Column("audit_id", TEXT, "The audit's id, which is unique across all sites.", required=True)
IMPORT_ID = Column("import_id", TEXT, "The import's id. Ids sort by the time of the import.", required=True)

BATCH = Contract(
    "batch",
    "One row per audit in this build.",
    (
        SITE_ID,
        AUDIT_ID,
        Column("is_new", FLAG, "False if history already has the audit, and only the rules run again.", True),
        Column("is_latest", FLAG, "Whether it is its site's latest in this build.", required=True),
    ),
    key=("audit_id",),
)

RAW_AUDIT_TABLES = (
    BATCH,
    *(contract.preceded_by(SITE_ID, AUDIT_ID) for contract in AUDIT_TABLES),
    *(contract.preceded_by(FILE_KEY) for contract in FILE_TABLES),
)
