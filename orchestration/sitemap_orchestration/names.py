"""The names by which Dagster knows our definitions. All start alike, so that a team can merge them into its own."""

PREFIX = "sitemap_audit"

LANDED_AUDIT = (PREFIX, "landed_audit")
WAREHOUSE = (PREFIX, "warehouse")
REPORTS = (PREFIX, "reports")
NOTIFICATIONS = (PREFIX, "notifications")

COLLECT_JOB = f"{PREFIX}_collect"
BUILD_JOB = f"{PREFIX}_build"
PRUNE_JOB = f"{PREFIX}_prune"

CONTRACT_CHECK = "contract"
# Marks the runs of the command line, which reports their failures itself.
COMMAND_TAG = f"{PREFIX}/command"
FAILED_SITES_TAG = f"{PREFIX}/failed_sites"


def raw_key(table: str) -> tuple[str, ...]:
    """Return the asset key of a raw table."""
    return PREFIX, "raw", table


def model_key(name: str) -> tuple[str, ...]:
    """Return the asset key of a dbt model or seed."""
    return PREFIX, name
