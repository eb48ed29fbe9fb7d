"""Every dbt model and seed, as an asset."""

import json
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

import dagster as dg
from dagster_dbt import DagsterDbtTranslator, DbtCliInvocation, dbt_assets
from packaging.version import Version

from sitemap_ingest.judge.project import Project
from sitemap_ingest.sources.registry import RAW_TABLES
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.catalog import Relation, relations
from sitemap_ingest.warehouse.checks import require
from sitemap_orchestration.dbt_project import BUILD, catch_up
from sitemap_orchestration.lineage import column_lineage
from sitemap_orchestration.names import PREFIX, model_key, raw_key
from sitemap_orchestration.resources import OBSERVER, WRITER, Pipeline


class _Translator(DagsterDbtTranslator):
    def get_asset_key(self, dbt_resource_props: Mapping[str, Any]) -> dg.AssetKey:
        key = raw_key if dbt_resource_props["resource_type"] == "source" else model_key
        return dg.AssetKey(key(dbt_resource_props["name"]))

    def get_group_name(self, dbt_resource_props: Mapping[str, Any]) -> str:
        folders = Path(dbt_resource_props["original_file_path"]).parts
        return f"{PREFIX}/{folders[1] if folders[0] == 'models' else 'staging'}"


def dbt_models(pipeline: Pipeline) -> dg.AssetsDefinition:
    """Return the assets of the staged project."""
    staged = pipeline.staged
    manifest, translator = json.loads(staged.manifest.read_bytes()), _Translator()

    @dbt_assets(
        manifest=manifest,
        name=f"{PREFIX}_models",
        dagster_dbt_translator=translator,
        required_resource_keys={WRITER, OBSERVER},
    )
    def assets(context: dg.AssetExecutionContext) -> Iterator[Any]:
        build: Build = getattr(context.resources, WRITER)
        observer = getattr(context.resources, OBSERVER)
        observer.progress("Starting dbt")
        is_whole = not context.op_execution_context.is_subset
        if build.phase != "loaded":
            build.load()
            require(build.check_raw())
        catch_up(build, staged)
        events: list[Any] = []
        selection = [] if is_whole else ["--select", *(key.path[-1] for key in context.selected_asset_keys)]
        with build.modelling(is_whole=is_whole), staged.running(*BUILD, *selection) as process:
            run = DbtCliInvocation(
                process=process,
                manifest=manifest,
                dagster_dbt_translator=translator,
                project_dir=staged.folder,
                target_path=staged.folder / "target",
                raise_on_error=False,
                cli_version=Version(version("dbt-core")),
                context=context,
            )
            for event in run.stream():
                events.append(event)
                observer.progress(f"Built {len(events)} of {len(context.selected_asset_keys)} models")
            if error := run.get_error():
                raise staged.failure([str(error).partition("Errors parsed from dbt logs:")[2]]) from error
        # dbt has DuckDB's files to itself while it runs, so the tables can be looked at only now.
        built = relations(build.scratch_path) | relations(build.marts_path)
        compiled = staged.compiled_sql()
        for event in events:
            name = context.asset_key_for_output(event.output_name).path[-1]
            metadata = _shape(built[name], name, build.project) | _lineage(name, compiled.get(name), built)
            yield event.with_metadata({**event.metadata, **metadata})

    return assets


def _shape(relation: Relation, model: str, project: Project) -> dict[str, Any]:
    described = project.descriptions
    columns = dg.TableSchema(
        [dg.TableColumn(name, kind, described.get((model, name))) for name, kind in relation.columns]
    )
    counted = {} if relation.row_count is None else {"dagster/row_count": relation.row_count}
    return {"dagster/column_schema": columns, **counted}


def _lineage(model: str, sql: str | None, built: Mapping[str, Relation]) -> dict[str, Any]:
    if not sql:
        return {}
    tables = {name: [column for column, _ in relation.columns] for name, relation in built.items()}
    tables |= {f"raw.{name}": contract.schema.names for name, contract in RAW_TABLES.items()}
    dependencies = {
        column: [dg.TableColumnDep(_key_of(table), source) for table, source in sorted(origins) if table != model]
        for column, origins in column_lineage(sql, tables[model], tables).items()
    }
    return {"dagster/column_lineage": dg.TableColumnLineage(dependencies)}


def _key_of(table: str) -> dg.AssetKey:
    schema, _, name = table.rpartition(".")
    return dg.AssetKey(raw_key(name) if schema else model_key(name))
