"""`sitemap-audit demo`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from sitemap_cli import COULD_NOT_RUN
from sitemap_cli.options.home import DEFAULT_HOME, HomeOption, home_argument
from sitemap_ingest.errors import SettingsError

_SITE = "demo"


def demo(
    home: HomeOption = DEFAULT_HOME,
    ui: Annotated[bool, typer.Option("--ui", help="Then keep the site up and start Dagster's UI on it.")] = False,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port of the UI.")] = 3000,
) -> None:
    """Audit a bundled site with planted faults, served on this machine."""
    from sitemap_cli.demo.engines import engine_settings
    from sitemap_cli.demo.site import serving
    from sitemap_cli.output.terminal import say
    from sitemap_cli.output.verdicts import print_next_steps, print_verdicts
    from sitemap_cli.pipeline import run_pipeline, with_folders_of
    from sitemap_cli.serving import serve
    from sitemap_ingest.collect.land import land_audit
    from sitemap_ingest.settings.load import load_config
    from sitemap_ingest.storage.files import storage_errors
    from sitemap_ingest.storage.home import Home

    store = Home.at(home)
    config = store.backend.fetch(store.path / "demo.yml")
    if _SITE in store.landing.site_ids() and not config.exists():
        raise SettingsError(f"{home} holds a site of your own named {_SITE}. Pass another folder with --home.")
    with serving(_last_port(config)) as site:
        with storage_errors(home):
            entry = site.settings | engine_settings(store.path / "demo", site.url)
            store.backend.write_text(config, json.dumps({"sites": [entry]}, indent=2))
        settings = with_folders_of(store, load_config(config))
        say(f"Serving a small shop with planted faults at {site.url}. It is audited on two days, to give it a history.")
        land_audit(store.landing, settings.site(_SITE))
        site.next_day()
        landed = run_pipeline(settings, store, [_SITE]).landed
        if not landed:
            raise typer.Exit(COULD_NOT_RUN)
        print_verdicts(store, landed)
        print_next_steps(home, landed)
        if ui:
            serve(config, store, port)
        else:
            option = home_argument(home)
            say(f"Dagster:    sitemap-audit demo{option} --ui")
            say(f"Remove it:  sitemap-audit prune{option} --forget {_SITE}")
            say("Your site:  sitemap-audit init https://example.com && sitemap-audit run")


def _last_port(config: Path) -> int:
    """Return the last demo's port if it is free, or else 0. On a new port, every URL would count as changed."""
    import socket

    try:
        port = int(json.loads(config.read_text(encoding="utf-8"))["sites"][0]["url"].rpartition(":")[2].strip("/"))
        socket.create_server(("127.0.0.1", port)).close()
    except (OSError, ValueError, LookupError):
        return 0
    return port
