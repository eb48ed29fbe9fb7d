"""Contracts as Dagster sees them: column schemas and blocking checks."""

import dagster as dg

from sitemap_ingest.warehouse.checks import Checked
from sitemap_orchestration.names import CONTRACT_CHECK


def contract_check(key: tuple[str, ...]) -> dg.AssetCheckSpec:
    """Return the check that stops the run when an asset breaks its pandera schema."""
    description = "The rows have the columns, types and values of the table's pandera schema."
    return dg.AssetCheckSpec(CONTRACT_CHECK, asset=dg.AssetKey(key), description=description, blocking=True)


def contract_result(key: tuple[str, ...], checked: Checked) -> dg.AssetCheckResult:
    """Return the result of `contract_check`."""
    return dg.AssetCheckResult(
        asset_key=dg.AssetKey(key),
        check_name=CONTRACT_CHECK,
        passed=not checked.error,
        description=checked.error,
        metadata={"rows_checked": checked.row_count},
    )
