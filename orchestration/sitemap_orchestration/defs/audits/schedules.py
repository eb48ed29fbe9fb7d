"""When each site is collected."""

import hashlib
import re

import dagster as dg

from sitemap_ingest.settings.schedule import spelt_out
from sitemap_ingest.settings.sites import BrokenSite, Config, Site
from sitemap_orchestration.names import COLLECT_JOB, PREFIX
from sitemap_orchestration.runs import sites_being_collected


def site_schedule(config: Config, site: Site) -> dg.ScheduleDefinition:
    """Return the schedule that collects one site. Each run reads the settings anew, so a broken site's can succeed."""
    description = f"Audits {site.name} ({site.url}). A build then updates its tables and report, and alerts."
    if isinstance(broken := config.find(site.name), BrokenSite):
        description = f"Runs fail until this mistake in the settings of {site.name} is corrected. {broken.reason}"

    @dg.schedule(
        name=f"{PREFIX}_collect_{_identifier(site.name)}",
        description=description,
        job_name=COLLECT_JOB,
        cron_schedule=spelt_out(site.schedule),
        execution_timezone=site.timezone,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    def schedule(context: dg.ScheduleEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        if site.name in sites_being_collected(context.instance, config):
            return dg.SkipReason("The site is still being collected.")
        return dg.RunRequest(partition_key=site.name)

    return schedule


def _identifier(name: str) -> str:
    """Dagster's names take no dots or hyphens. The hash keeps `a.b` and `a-b` apart."""
    plain = re.sub(r"\W", "_", name, flags=re.ASCII)
    return name if plain == name else f"{plain}_{hashlib.sha256(name.encode()).hexdigest()[:4]}"
