"""The published verdicts as Dagster shows them: checks on the warehouse, and notes on each audit."""

from collections.abc import Mapping, Sequence
from typing import Any

import dagster as dg

from sitemap_ingest.report.writing import file_name
from sitemap_ingest.settings.sites import Config
from sitemap_ingest.sources.registry import AUDIT_SOURCE
from sitemap_ingest.storage.database import Connection
from sitemap_ingest.warehouse.stamp import Stamp
from sitemap_orchestration.names import BUILD_RUN_TAG, LANDED_AUDIT, VERDICT_TAG, WAREHOUSE, some_of
from sitemap_orchestration.resources import Pipeline

MAX_SHOWN_ROWS = 100
_NEVER_AUDITED = ("unknown", "The site has not been audited yet.", "Materialize its partition of landed_audit.")

# A failing rule is explained by the first of its causes, or else by its own message.
_NOT_PASSING = """
    with worst as (
        select site_id, rule_id, arg_min(struct_pack(explanation, fix), rank) as cause
        from trigger_causes
        inner join causes using (site_id, cause_id)
        group by all
    )
    select site_id, status, coalesce(cause.explanation, message), cause.fix
    from trigger_summary
    left join worst using (site_id, rule_id)
    where rule_name = ? and status in ('fail', 'unknown')
"""
_STATUS = "select status, cause_count, failing_rule_count, unknown_rule_count from site_status where site_id = ?"
_CAUSES = """
    select severity, title, explanation, fix from causes
    where site_id = ? and severity <> 'info' and not is_ignored
    order by rank
"""


def rule_results(marts: Connection, rules: Sequence[Mapping[str, str]], config: Config) -> list[dg.AssetCheckResult]:
    """Return a result for each rule. It passes only when no listed site fails it, and none is unknown."""
    site_ids = [site.name for site in config.listed]
    audited = {site_id for (site_id,) in marts.execute("select site_id from sites").fetchall()}
    unchecked = {site_id: _NEVER_AUDITED for site_id in site_ids if site_id not in audited}
    unchecked |= {site.name: ("unknown", site.reason, "Correct the site's settings.") for site in config.broken}
    results = []
    for rule in rules:
        found = marts.execute(_NOT_PASSING, [rule["rule_name"]]).fetchall()
        standings = unchecked | {
            site_id: (status, cause, (fix or rule["remediation_hint"]) if status == "fail" else None)
            for site_id, status, cause, fix in found
            if status == "fail" or site_id not in unchecked
        }
        rows = []
        for site_id in site_ids:
            if standing := standings.get(site_id):
                status, cause, fix = standing
                rows.append({"site": site_id, "status": status, "cause": cause, "fix": fix})
        results.append(_rule_result(rule, sorted(rows, key=lambda row: (row["status"], row["site"]))))
    return results


def tell_audit_runs(context: dg.AssetExecutionContext, pipeline: Pipeline, marts: Connection, before: Stamp) -> None:
    """Put the verdict of each newly published audit on its partition, and on the run that collected it."""
    key, build_id, published = dg.AssetKey(LANDED_AUDIT), context.run.run_id, pipeline.build.published
    for name in (site.name for site in pipeline.config.listed):
        if (audit_id := published.last(AUDIT_SOURCE.name, name)) == before.last(AUDIT_SOURCE.name, name):
            continue
        causes = marts.sql(_CAUSES, params=[name]).to_arrow_table().to_pylist()
        status, cause_count, failing, unknown = marts.execute(_STATUS, [name]).fetchall()[0]
        verdict = f"Causes to fix: {cause_count:,}. Rules that fail: {failing}. Rules unknown: {unknown}."
        metadata: dict[str, Any] = {
            "audit_id": audit_id,
            "status": status,
            "verdict": verdict,
            **_listed("causes", causes),
            "report": dg.MetadataValue.path(pipeline.home.address(pipeline.home.reports / file_name(name))),
            "build": dg.MetadataValue.dagster_run(build_id),
        }
        context.log_event(dg.AssetObservation(key, partition=name, metadata=metadata))
        landings = context.instance.fetch_materializations(dg.AssetRecordsFilter(key, asset_partitions=[name]), limit=1)
        for record in landings.records:
            if (run := context.instance.get_run_by_id(record.run_id)) and "dagster/partition" in run.tags:
                context.instance.add_run_tags(run.run_id, {VERDICT_TAG: verdict, BUILD_RUN_TAG: build_id})


def _rule_result(rule: Mapping[str, str], rows: Sequence[dict[str, str | None]]) -> dg.AssetCheckResult:
    failing, unknown = ([str(row["site"]) for row in rows if row["status"] == each] for each in ("fail", "unknown"))
    parts = [f"{what}: {some_of(sites)}." for what, sites in (("Fails", failing), ("Unknown", unknown)) if sites]
    is_critical = failing and rule["severity"] == "CRITICAL"
    return dg.AssetCheckResult(
        asset_key=dg.AssetKey(WAREHOUSE),
        check_name=rule["rule_name"],
        passed=not rows,
        severity=dg.AssetCheckSeverity.ERROR if is_critical else dg.AssetCheckSeverity.WARN,
        description=" ".join([*parts, "The table `sites` says why, and what to do."]) if rows else None,
        metadata={"failing_sites": len(failing), "unknown_sites": len(unknown), **_listed("sites", rows)},
    )


def _listed(name: str, rows: Sequence[Mapping[str, str | None]]) -> dict[str, Any]:
    """Return rows as table metadata, which Dagster does not render as Markdown, and note any that are left out."""
    if not rows:
        return {}
    schema = dg.TableSchema([dg.TableColumn(column) for column in rows[0]])
    table = dg.MetadataValue.table([dg.TableRecord(dict(row)) for row in rows[:MAX_SHOWN_ROWS]], schema)
    hidden = rows[MAX_SHOWN_ROWS:]
    cut = {f"{name}_not_shown": f"{len(hidden):,} more are in the reports."} if hidden else {}
    return {name: table, **cut}
