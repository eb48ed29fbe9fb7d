"""The raw tables: the audits that wait to be built, loaded into DuckDB."""

from collections.abc import Iterator

import dagster as dg

from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.sources.registry import RAW_TABLES
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.checks import require
from sitemap_orchestration.assets.contracts import contract_check, contract_result
from sitemap_orchestration.names import LANDED_AUDIT, PREFIX, raw_key
from sitemap_orchestration.resources import OBSERVER, WRITER


def _spec(contract: Contract) -> dg.AssetSpec:
    columns = [
        dg.TableColumn(
            column.name, str(column.type), column.description, dg.TableColumnConstraints(not column.required)
        )
        for column in contract.columns
    ]
    return dg.AssetSpec(
        dg.AssetKey(raw_key(contract.name)),
        deps=[dg.AssetKey(LANDED_AUDIT)],
        description=contract.description,
        group_name=f"{PREFIX}/raw",
        kinds={"duckdb"},
        metadata={"dagster/column_schema": dg.TableSchema(columns)},
    )


@dg.multi_asset(
    name=f"{PREFIX}_raw",
    specs=[_spec(contract) for contract in RAW_TABLES.values()],
    check_specs=[contract_check(raw_key(name)) for name in RAW_TABLES],
    required_resource_keys={WRITER, OBSERVER},
)
def raw_tables(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
    """Load every audit that has landed and is not yet built."""
    build: Build = getattr(context.resources, WRITER)
    getattr(context.resources, OBSERVER).progress("Loading the audits")
    build.load()
    results = build.check_raw()
    for name, checked in results.items():
        yield dg.MaterializeResult(
            asset_key=dg.AssetKey(raw_key(name)), metadata={"dagster/row_count": checked.row_count}
        )
        yield contract_result(raw_key(name), checked)
    require(results)
