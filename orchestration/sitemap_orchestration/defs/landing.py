"""The asset through which a source lands its data: one partition for each site."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

import dagster as dg

from sitemap_ingest.errors import ContractError
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.sources.source import Source
from sitemap_orchestration.defs.contracts import contract_check, contract_result
from sitemap_orchestration.names import FAILED_SITES_TAG, PREFIX, READABLE_CHECK
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.resources import Pipeline

SITES_AT_ONCE = 8
SECONDS_TO_WAIT_FOR_OTHERS = 90
_SECONDS_BETWEEN_LOG_LINES = 5


@dataclass(frozen=True)
class Landed:
    """The result of collecting one site: the asset's metadata, and a message for each unreadable input."""

    metadata: Mapping[str, Any]
    failures: Sequence[str] = field(default_factory=list)


@dataclass(frozen=True)
class Collector:
    """How one source is collected."""

    source: Source
    key: tuple[str, ...]
    description: str
    land: Callable[..., Landed]  # takes the home, a site and a `Progress`, and the run's `options` by name
    is_wanted: Callable[[Site], bool] = lambda site: True
    # A site whose audit cannot land fails the run. Any other source that fails is reported, and blocks nothing.
    is_essential: bool = False
    options: Mapping[str, dg.Field] | None = None  # the asset's config schema


def landing_asset(pipeline: Pipeline, collector: Collector) -> dg.AssetsDefinition:
    """Return the asset. A run over several partitions collects them side by side, and each lands on its own."""
    key = dg.AssetKey(collector.key)
    tables = ", ".join(contract.name for contract in collector.source.tables)
    checks = [contract_check(collector.key, tables)]
    if not collector.is_essential:
        checks.append(dg.AssetCheckSpec(READABLE_CHECK, asset=key, description="Every file and service was read."))

    @dg.asset(
        key=key,
        description=collector.description,
        group_name=f"{PREFIX}/collect",
        kinds={"python", "parquet"},
        partitions_def=pipeline.sites,
        backfill_policy=dg.BackfillPolicy.single_run(),
        check_specs=checks,
        config_schema=collector.options,
        output_required=False,
    )
    def asset(
        context: dg.AssetExecutionContext, sitemap_audit_observer: dg.ResourceParam[Observer]
    ) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
        observer = sitemap_audit_observer
        landed, errors = _collect(context, pipeline, collector, observer)
        breaches = " ".join(str(error) for error in errors.values() if isinstance(error, ContractError))
        causes = [f"{name}: {error}" for name, error in errors.items()]
        for name, one in landed.items():
            if errors:
                # The step's output would mark every partition of the run as materialized, even the failed ones.
                context.log_event(dg.AssetMaterialization(key, partition=name, metadata=one.metadata))
            else:
                context.add_asset_metadata(one.metadata, partition_key=name)
        if not errors:
            yield dg.MaterializeResult()
        yield contract_result(collector.key, breaches, f"All that landed for {len(landed):,} of the sites.")
        if not collector.is_essential:
            failures = causes + [f"{name}: {failure}" for name, one in landed.items() for failure in one.failures]
            yield warning_check(context, observer, READABLE_CHECK, failures)
        elif errors:
            context.instance.add_run_tags(context.run.run_id, {FAILED_SITES_TAG: " ".join(errors)})
            raise dg.Failure(" ".join(causes))

    return asset


def warning_check(
    context: dg.AssetExecutionContext, observer: Observer, name: str, failures: Sequence[str]
) -> dg.AssetCheckResult:
    """Log each failure as a warning, and return a check result that passes only if there are none."""
    for message in failures:
        context.log.warning(message)
        observer.warn(message)
    description = "\n\n".join(failures) or None
    return dg.AssetCheckResult(check_name=name, passed=not failures, description=description)


def _collect(
    context: dg.AssetExecutionContext, pipeline: Pipeline, collector: Collector, observer: Observer
) -> tuple[dict[str, Landed], dict[str, Exception]]:
    logged_at = monotonic()
    options = context.op_execution_context.op_config or {}

    def land(name: str) -> Landed:
        site = pipeline.config.site(name)

        def progress(what: str, done: int, total: int | None) -> None:
            nonlocal logged_at
            text = f"Collecting {site.name}: {done:,}{f' of {total:,}' if total else ''} {what}"
            observer.progress(text)
            if monotonic() - logged_at > _SECONDS_BETWEEN_LOG_LINES:
                logged_at = monotonic()
                context.log.info(text)

        return collector.land(pipeline.home, site, progress, **options) if collector.is_wanted(site) else Landed({})

    landed: dict[str, Landed] = {}
    errors: dict[str, Exception] = {}
    pool = ThreadPoolExecutor(SITES_AT_ONCE, thread_name_prefix="site")
    try:
        futures = {pool.submit(land, name): name for name in context.partition_keys}
        for done, future in enumerate(_as_completed(futures, observer.others_are_slow), 1):
            name = futures[future]
            try:
                landed[name] = future.result()
            except Exception as error:
                errors[name] = error
                context.log.exception(f"Nothing landed for {name}.")
                if collector.is_essential:
                    observer.site_failed(name, error)
            observer.progress(f"Collected {done:,} of {len(futures):,} sites")
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return landed, errors


def _as_completed(futures: Collection[Future[Landed]], on_delay: Callable[[], None]) -> Iterator[Future[Landed]]:
    """Yield each future when it is done, and call `on_delay` whenever one has waited too long for the others."""
    finished: SimpleQueue[Future[Landed]] = SimpleQueue()
    for future in futures:
        future.add_done_callback(finished.put)
    left, due_at = len(futures), None
    while left:
        try:
            future = finished.get(timeout=None if due_at is None else max(due_at - monotonic(), 0))
        except Empty:
            on_delay()
            due_at = None
        else:
            left, due_at = left - 1, due_at or monotonic() + SECONDS_TO_WAIT_FOR_OTHERS
            yield future
