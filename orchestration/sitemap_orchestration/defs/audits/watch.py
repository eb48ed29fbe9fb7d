"""Look at the sites that have the setting `watch`, and audit those that have changed."""

import json
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace

import dagster as dg

from sitemap_ingest.collect.watch.look import LOOKS_AT_ONCE, Look, admit, look_at
from sitemap_ingest.errors import StorageError
from sitemap_ingest.outbound.resend import resend_alerts
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.home import Home
from sitemap_orchestration.defs.audits.assets import audit_config
from sitemap_orchestration.names import CHANGE_TAG, COLLECT_JOB, PREFIX, some_of
from sitemap_orchestration.resources import Pipeline
from sitemap_orchestration.runs import sites_being_collected

_SECONDS_BETWEEN_TICKS = 15
# Dagster gives a tick a minute, and a site that hangs or asks for a slow pace needs more. So a look that takes longer
# than this goes on in its thread, and a later tick takes its result.
SECONDS_TO_WAIT = 20


def watch_sensor(pipeline: Pipeline) -> dg.SensorDefinition:
    """Return the sensor. Its cursor holds when each site's last finished look began, so a lost look is made again."""
    pool = ThreadPoolExecutor(LOOKS_AT_ONCE, thread_name_prefix="watch")
    under_way: dict[str, tuple[float, Future[Look]]] = {}

    @dg.sensor(
        name=f"{PREFIX}_watch_sites",
        description="Looks at each site as often as its setting `watch` says, and audits it if it has changed.",
        job_name=COLLECT_JOB,
        minimum_interval_seconds=_SECONDS_BETWEEN_TICKS,
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        partitions = set(pipeline.sites.get_partition_keys())
        sites = {site.name: site for site in pipeline.current_config().sites if site.watch and site.name in partitions}
        if not sites:
            return dg.SensorResult(skip_reason="No site has the setting `watch`.")
        looked_at = {name: at for name, at in json.loads(context.cursor or "{}").items() if name in sites}
        idle = sites.keys() - under_way.keys() - sites_being_collected(context.instance, pipeline.config)
        now = time.time()
        due = [site for name, site in sites.items() if name in idle and _is_due(site, now - looked_at.get(name, 0))]
        under_way.update({site.name: (now, pool.submit(_watch, pipeline.home, site)) for site in due})
        wait([under_way[site.name][1] for site in due], SECONDS_TO_WAIT)

        collecting = sites_being_collected(context.instance, pipeline.config)
        looks = []
        for name in [name for name, (_, future) in under_way.items() if future.done()]:
            looked_at[name], future = under_way.pop(name)
            if name in sites and name not in collecting:
                looks.append(admit(pipeline.home, future.result()))
        for look in (look for look in looks if look.warning):
            context.log.warning(f"{look.site_id}: {look.warning}")
        requests = [_request(look) for look in looks if look.reason]
        return dg.SensorResult(requests, None if requests else _why_no_run(looks), cursor=json.dumps(looked_at))

    return sensor


def _is_due(site: Site, seconds_since: float) -> bool:
    """A look that would be due before the next tick is made now. So is one after the clock was set back."""
    return site.watch is not None and not 0 <= seconds_since < site.watch.total_seconds() - _SECONDS_BETWEEN_TICKS


def _watch(home: Home, site: Site) -> Look:
    look = look_at(home, site)
    try:
        failures = [] if look.reason else resend_alerts(home, [site]).failures
    except StorageError as error:
        failures = [str(error)]
    return replace(look, warning=" ".join(filter(None, (look.warning, *failures))) or None)


def _request(look: Look) -> dg.RunRequest:
    config = audit_config(first_pages={look.site_id: look.first_pages})
    # Postgres cannot index a long tag.
    tags = {CHANGE_TAG: (look.reason or "")[:300]}
    return dg.RunRequest(partition_key=look.site_id, run_config=config, tags=tags)


def _why_no_run(looks: list[Look]) -> str:
    if warnings := [f"{look.site_id}: {look.warning}" for look in looks if look.warning]:
        return some_of(warnings)
    if looks:
        return f"Nothing has changed on {some_of([look.site_id for look in looks])}."
    return "Every watched site was looked at recently, or is being looked at or audited."
