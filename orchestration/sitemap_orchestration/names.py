"""The names by which Dagster knows our definitions. All start alike, so that a team can merge them into its own."""

from collections.abc import Sequence

PREFIX = "sitemap_audit"

LANDED_AUDIT = (PREFIX, "landed_audit")
WAREHOUSE = (PREFIX, "warehouse")
REPORTS = (PREFIX, "reports")
REPAIRED_SITEMAPS = (PREFIX, "repaired_sitemaps")
NOTIFICATIONS = (PREFIX, "notifications")

COLLECT_JOB = f"{PREFIX}_collect"
BUILD_JOB = f"{PREFIX}_build"
PRUNE_JOB = f"{PREFIX}_prune"

CONTRACT_CHECK = "contract"
READABLE_CHECK = "readable"
DELIVERED_CHECK = "delivered"
WRITTEN_CHECK = "written"

# Marks the runs of the command line, which reports their failures itself.
COMMAND_TAG = f"{PREFIX}/command"
FAILED_SITES_TAG = f"{PREFIX}/failed_sites"
# Marks a build that failed only in an export, after the sites' results were published and alerted.
FAILED_EXPORT_TAG = f"{PREFIX}/failed_export"
SITES_TAG = f"{PREFIX}/sites"
CHANGE_TAG = f"{PREFIX}/change"
VERDICT_TAG = f"{PREFIX}/verdict"
BUILD_RUN_TAG = f"{PREFIX}/build_run"
WILL_RETRY_TAG = "dagster/will_retry"
RANGE_START_TAG = "dagster/asset_partition_range_start"
RANGE_END_TAG = "dagster/asset_partition_range_end"

_SITES_NAMED = 20


def raw_key(table: str) -> tuple[str, ...]:
    """Return the asset key of a raw table."""
    return PREFIX, "raw", table


def model_key(name: str) -> tuple[str, ...]:
    """Return the asset key of a dbt model or seed."""
    return PREFIX, name


def some_of(site_ids: Sequence[str]) -> str:
    """Join site names for a tag or a sentence. A long list ends in "and 5 more"."""
    rest = len(site_ids) - _SITES_NAMED
    return (", ".join(site_ids[:_SITES_NAMED]) or "none") + (f" and {rest:,} more" if rest > 0 else "")
