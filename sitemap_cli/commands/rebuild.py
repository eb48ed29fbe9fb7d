"""`sitemap-audit rebuild`."""

from pathlib import Path
from typing import Annotated

import typer

from sitemap_cli.options.home import DEFAULT_HOME, HomeOption, in_home
from sitemap_ingest.errors import StorageError

_CONFIG_HELP = (
    "The list of sites, for rules_dir and the exports. By default, those of the last build, or sites.yml "
    "with a bucket or Postgres."
)
_WITHOUT_FUTURE_HELP = "Set aside the audits that a wrong clock dated in the future, and take them out of history."


def rebuild(
    home: HomeOption = DEFAULT_HOME,
    config: Annotated[
        Path | None, typer.Option(envvar="SITEMAP_AUDIT_CONFIG", metavar="FILE", help=_CONFIG_HELP)
    ] = None,
    without_future: Annotated[bool, typer.Option("--without-future", help=_WITHOUT_FUTURE_HELP)] = False,
) -> None:
    """Rebuild the warehouse from the stored audits, logs and exports. Nothing is fetched or sent."""
    from sitemap_cli import COULD_NOT_RUN
    from sitemap_cli.output.terminal import counted, say
    from sitemap_cli.pipeline import build_quietly, settings_for_stored
    from sitemap_ingest.collect.land import is_in_the_future
    from sitemap_ingest.report.writing import write_reports
    from sitemap_ingest.storage.home import Home
    from sitemap_ingest.warehouse.build import Build
    from sitemap_ingest.warehouse.checkpoint import Replay, start_replay

    store = Home.at(home)
    landing = store.landing
    if not (site_ids := store.site_ids()):
        raise StorageError(f"{home} holds no landed audit. Run `sitemap-audit run` first, or pass --home.")
    settings = settings_for_stored(store, config)
    known = [*(each for site_id in site_ids for each in landing.ids(site_id)), *landing.set_aside_ids()]
    future = list(filter(is_in_the_future, known)) if without_future else []
    replays: list[Replay] = []

    def start(build: Build) -> None:
        replays.append(start_replay(build, future))
        for message in replays[-1].messages:
            say(f"Warning: {message}")
        for audit_id in sorted(set(future) - landing.set_aside_ids().keys()):
            say(f"The audit {audit_id} was set aside as {landing.set_aside(audit_id)}.")

    is_whole = build_quietly(settings, store, start)
    write_reports(store, site_ids)
    audits = counted(sum(len(landing.ids(site_id)) for site_id in site_ids), "audit")
    say(f"Rebuilt {in_home(home, store.warehouse.name)} from {audits} of {counted(len(site_ids), 'site')}.")
    if not is_whole or any(replay.has_damage for replay in replays):
        raise typer.Exit(COULD_NOT_RUN)
