"""`run --if-changed`: look at the sites, and start the pipeline only if there is work for it."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

from sitemap_cli.output.terminal import Activity, counted, say
from sitemap_cli.pipeline import Outcome, catch_up_exports, run_pipeline
from sitemap_ingest.collect.watch.look import LOOKS_AT_ONCE, Look, admit, look_at
from sitemap_ingest.judge.project import Project
from sitemap_ingest.outbound.resend import resend_alerts
from sitemap_ingest.settings.sites import Config, Site
from sitemap_ingest.sources.registry import AUDIT_SOURCE
from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.build import Build


def run_if_changed(config: Config, home: Home, names: Sequence[str]) -> Outcome:
    """Audit those of these sites that have changed."""
    sites = [site for site in config.sites if site.name in names]
    with storage_errors(home.path):
        looks = [admit(home, look) for look in _look_at_all(home, sites)]
    _tell(looks)
    changed = {look.site_id: look.first_pages for look in looks if look.reason}
    broken = [site.name for site in config.broken if site.name in names]
    outcome = run_pipeline(config, home, [*changed, *broken], first_pages=changed) if changed or broken else Outcome([])
    # After an audit, its build has published everything and tried every alert.
    if sites and not changed and (_is_behind(config, home) or _resend(home, sites)):
        outcome = run_pipeline(config, home, [])
    elif not changed:
        outcome = outcome._replace(has_failed_export=not catch_up_exports(config, home))
    left = [look for look in looks if look.audit_id and not look.reason]
    return outcome._replace(
        passed_over=[look.site_id for look in left], in_doubt=[look.site_id for look in left if look.warning]
    )


def _look_at_all(home: Home, sites: Sequence[Site]) -> list[Look]:
    pool = ThreadPoolExecutor(LOOKS_AT_ONCE, thread_name_prefix="watch")
    try:
        futures = [pool.submit(look_at, home, site) for site in sites]
        with Activity() as activity:
            for done, _ in enumerate(as_completed(futures), 1):
                activity.count("sites", done, len(sites))
        return [future.result() for future in futures]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _tell(looks: Sequence[Look]) -> None:
    for look in looks:
        if look.warning:
            say(f"Warning: {look.site_id}: {look.warning}")
        if look.reason:
            say(f"{look.site_id}: {look.reason}")
    if quiet := [look.site_id for look in looks if not (look.reason or look.warning)]:
        say(f"Nothing has changed on {quiet[0] if len(quiet) == 1 else counted(len(quiet), 'site')}.")


def _is_behind(config: Config, home: Home) -> bool:
    """Whether the warehouse lacks an audit that has landed, or was built by other rules."""
    build = Build(home, Project(config.rules_dir))
    with storage_errors(home.path):
        return AUDIT_SOURCE in build.waiting() or build.is_outdated()


def _resend(home: Home, sites: Sequence[Site]) -> bool:
    """Return whether an alert was delivered, which the warehouse then has to show."""
    sent = resend_alerts(home, sites)
    for message in sent.failures:
        say(f"Warning: {message}")
    return sent.alert_count > 0
