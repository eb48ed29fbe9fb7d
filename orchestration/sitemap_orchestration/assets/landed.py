"""The landed audit: one partition a site."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed

import dagster as dg

from sitemap_ingest.collect.land import land_audit
from sitemap_ingest.contracts.sitemaps import AUDITS
from sitemap_ingest.errors import ContractError
from sitemap_ingest.storage.audits import StoredAudit
from sitemap_ingest.warehouse.checks import Checked
from sitemap_ingest.warehouse.open_findings import urls_with_open_findings
from sitemap_orchestration.assets.contracts import contract_check, contract_result
from sitemap_orchestration.names import FAILED_SITES_TAG, LANDED_AUDIT, PREFIX
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.resources import OBSERVER, Pipeline

SITES_AT_ONCE = 8


def landed_audit(pipeline: Pipeline) -> dg.AssetsDefinition:
    """Return the asset. A run over several partitions collects them side by side, and each lands on its own."""
    home = pipeline.build.home

    def collect(name: str, observer: Observer) -> StoredAudit:
        def progress(what: str, done: int, total: int | None) -> None:
            observer.progress(f"Collecting {name}: {done:,}{f' of {total:,}' if total else ''} {what}")

        return land_audit(home.landing, pipeline.config.site(name), urls_with_open_findings(home, name), progress)

    @dg.asset(
        key=dg.AssetKey(LANDED_AUDIT),
        description="A site's sitemaps, robots.txt and pages as they were at one time, as immutable Parquet files.",
        group_name=f"{PREFIX}/collect",
        kinds={"python", "parquet"},
        partitions_def=dg.StaticPartitionsDefinition([site.name for site in pipeline.config.sites]),
        backfill_policy=dg.BackfillPolicy.single_run(),
        check_specs=[contract_check(LANDED_AUDIT)],
        required_resource_keys={OBSERVER},
        output_required=False,
    )
    def asset(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
        observer: Observer = getattr(context.resources, OBSERVER)
        names = context.partition_keys
        errors: dict[str, Exception] = {}
        pool = ThreadPoolExecutor(SITES_AT_ONCE, thread_name_prefix="site")
        try:
            futures = {pool.submit(collect, name, observer): name for name in names}
            for done, future in enumerate(as_completed(futures), 1):
                name = futures[future]
                try:
                    context.add_asset_metadata(_metadata(future.result()), partition_key=name)
                except Exception as error:
                    errors[name] = error
                    observer.site_failed(name, error)
                    context.log.exception(f"The audit of {name} did not land.")
                observer.progress(f"Collected {done:,} of {len(names):,} sites")
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        # Every table is validated before it is written, so an audit that landed has kept its contracts.
        breaches = " ".join(str(error) for error in errors.values() if isinstance(error, ContractError))
        if errors:
            context.instance.add_run_tags(context.run.run_id, {FAILED_SITES_TAG: " ".join(errors)})
        else:
            yield dg.MaterializeResult()
        if breaches or not errors:
            yield contract_result(LANDED_AUDIT, Checked(len(names) - len(errors), breaches or None))
        if errors:
            raise dg.Failure(" ".join(f"{name}: {error}" for name, error in errors.items()))

    return asset


def _metadata(audit: StoredAudit) -> dict[str, str | int | bool]:
    facts = audit.read(AUDITS).to_pylist()[0]
    return {
        "audit_id": audit.audit_id,
        "is_complete": facts["is_complete"],
        "sitemap_files": len(audit.file_keys),
        "dagster/partition_row_count": facts["distinct_url_count"],
    }
