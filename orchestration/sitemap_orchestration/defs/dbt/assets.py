"""Every dbt model and seed, as an asset."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

import dagster as dg
from dagster_dbt import DagsterDbtTranslator, DagsterDbtTranslatorSettings, DbtCliInvocation, DbtCliResource, dbt_assets

from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.checks import require
from sitemap_orchestration.defs.dbt.graph import ModelGraph
from sitemap_orchestration.defs.dbt.metadata import ModelMetadata
from sitemap_orchestration.names import PREFIX, model_key, raw_key
from sitemap_orchestration.observer import Observer
from sitemap_orchestration.resources import Pipeline
from sitemap_orchestration.staging import StagedProject, share

# The artifacts and the debug log are megabytes that nothing reads.
_OPTIONS = ("--no-write-json", "--log-level-file", "error", "--no-use-colors")
# A view is always as fresh as what it reads, so Dagster should not call it stale when a build leaves it alone.
_SETTINGS = DagsterDbtTranslatorSettings(enable_dbt_views_as_virtual_assets=True)


class _Translator(DagsterDbtTranslator):
    def get_asset_key(self, dbt_resource_props: Mapping[str, Any]) -> dg.AssetKey:
        key = raw_key if dbt_resource_props["resource_type"] == "source" else model_key
        return dg.AssetKey(key(dbt_resource_props["name"]))

    def get_description(self, dbt_resource_props: Mapping[str, Any]) -> str:
        """A model without a description in YAML is described by its opening comment."""
        lines = dbt_resource_props.get("raw_code", "").splitlines()
        comment = "\n".join(line[2:].strip() for line in takewhile(lambda line: line.startswith("--"), lines))
        return dbt_resource_props["description"] or comment

    def get_group_name(self, dbt_resource_props: Mapping[str, Any]) -> str:
        folders = Path(dbt_resource_props["original_file_path"]).parts
        return f"{PREFIX}/{folders[1] if folders[0] == 'models' else 'staging'}"


def dbt_models(pipeline: Pipeline) -> dg.AssetsDefinition:
    """Return the assets of the staged project."""
    staged = pipeline.staged
    manifest, translator = json.loads(staged.manifest.read_bytes()), _Translator(_SETTINGS)
    graph = ModelGraph(manifest)

    @dbt_assets(manifest=manifest, name=f"{PREFIX}_models", dagster_dbt_translator=translator)
    def assets(
        context: dg.AssetExecutionContext,
        sitemap_audit_dbt: DbtCliResource,
        sitemap_audit_writer: dg.ResourceParam[Build],
        sitemap_audit_observer: dg.ResourceParam[Observer],
    ) -> Iterator[Any]:
        build, dbt = sitemap_audit_writer, sitemap_audit_dbt
        sitemap_audit_observer.progress("Starting dbt")
        if not build.is_loaded():
            build.load()
            require(build.check_raw())
        selected = {key.path[-1] for key in context.selected_asset_keys}
        # The selected models may read others that have not run on this batch. Those are built first.
        needed = graph.needed_by(build)
        missing = (graph.ancestors(selected) & needed) - selected - set(build.state.modelled)
        with build.modelling(selected | missing, needed, graph.lasting):
            if missing:
                _finish(dbt.cli(_arguments(missing), raise_on_error=False, target_path=staged.target), staged)
            # `build` works out its selection three times, and `run` once. Only `build` loads seeds too.
            command = "build" if selected & graph.seeds else "run"
            run = dbt.cli([command, *_OPTIONS], context=context, raise_on_error=False, target_path=staged.target)
            metadata = ModelMetadata(graph, staged)
            done = 0
            for event in run.stream_raw_events():
                metadata.read(event.raw_event)
                for output in event.to_default_asset_events(manifest, translator, context, staged.target):
                    assert isinstance(output, dg.Output), "the staged project has no tests"
                    key = context.asset_key_for_output(output.output_name)
                    context.add_asset_metadata(metadata.of(key.path[-1]), key)
                    done += 1
                    sitemap_audit_observer.progress(f"Built {done} of {len(selected)} models")
                    yield output
            _finish(run, staged)
            with storage_errors(build.home.path):
                metadata.save()
                share(build.home, staged)

    return assets


def _arguments(models: set[str]) -> Sequence[str]:
    return ["build", *_OPTIONS, "--select", " ".join(f"+{name}" for name in sorted(models))]


def _finish(run: DbtCliInvocation, staged: StagedProject) -> None:
    if error := run.get_error():
        raise staged.failure(str(error).partition("Errors parsed from dbt logs:")[2]) from error
