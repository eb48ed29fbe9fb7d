"""Send an alert when a run fails."""

import time

import dagster as dg

from sitemap_ingest.errors import SettingsError, StorageError
from sitemap_ingest.outbound.notify import notify_failure, notify_mistakes
from sitemap_ingest.storage.shelf import site_of
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.culprits import set_aside_times
from sitemap_orchestration.names import COMMAND_TAG, FAILED_EXPORT_TAG, FAILED_SITES_TAG, PREFIX, WILL_RETRY_TAG
from sitemap_orchestration.resources import Pipeline
from sitemap_orchestration.runs import collected_sites, is_build


def failure_sensor(pipeline: Pipeline) -> dg.SensorDefinition:
    """Return the sensor that alerts the webhooks of the sites in a failed run, however the run was launched."""

    @dg.run_failure_sensor(
        name=f"{PREFIX}_alert_on_failure",
        description="Tells a site's webhooks that its audit could not be collected or built.",
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def sensor(context: dg.RunFailureSensorContext) -> None:
        run = context.dagster_run
        if run.tags.get(WILL_RETRY_TAG) == "true" or run.tags.keys() & {COMMAND_TAG, FAILED_EXPORT_TAG}:
            return
        if FAILED_SITES_TAG in run.tags:
            names = set(run.tags[FAILED_SITES_TAG].split())
        else:
            # A run that was killed could not say which of its sites failed.
            names = set(collected_sites(run, pipeline.config))
            if is_build(run):
                started_at = context.instance.get_run_stats(run.run_id).start_time or time.time()
                try:
                    names |= _sites_of_build(pipeline.build, started_at)
                except StorageError:
                    names = {site.name for site in pipeline.config.listed}  # No site can be built.
        # The file may have changed since the definitions were loaded. A webhook that it had then is still told.
        loaded, reason = pipeline.config, f"See the Dagster run {run.run_id} of {run.job_name}."
        try:
            current = pipeline.current_config()
        except SettingsError as error:
            current, reason = loaded.with_sites(loaded.listed), str(error)
        sites = {site.name: site for site in (*loaded.sites, *current.sites) if site.name in names}
        undelivered = notify_mistakes(pipeline.home, [site for site in current.broken if site.name in names])
        for message in undelivered + notify_failure(pipeline.home, list(sites.values()), reason):
            context.log.warning(message)

    return sensor


def _sites_of_build(build: Build, started_at: float) -> set[str]:
    """If the build set data aside, only those sites have failed: the next build publishes the others."""
    rejected = {site_of(each) for each, when in set_aside_times(build.home).items() if when >= started_at}
    waiting = {site_id for by_site in build.waiting().values() for site_id in by_site}
    return rejected or waiting or set(build.state.batch.site_ids)
