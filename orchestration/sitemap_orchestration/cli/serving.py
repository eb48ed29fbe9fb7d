"""Keep Dagster's web server and daemon running until the user stops them."""

from __future__ import annotations

import os
import signal
import socket
import subprocess
import time
from pathlib import Path

from sitemap_ingest.errors import SettingsError, SitemapError
from sitemap_ingest.settings.load import load_config
from sitemap_ingest.warehouse.home import Home
from sitemap_ingest.warehouse.project import Project
from sitemap_orchestration.cli.terminal import Activity, counted, say
from sitemap_orchestration.dbt_project import program, stage

HOST = "127.0.0.1"
_SECONDS_TO_STOP = 60


def serve(config: Path, home: Home, port: int) -> None:
    """Serve the sites of a settings file. Mistakes in it show here, and not in Dagster's log."""
    settings = load_config(config)
    if _is_listening(port):
        raise SettingsError(f"Port {port} is in use. Pass another with --port.")
    with Activity() as activity:
        activity.show("Preparing the dbt project")
        stage(home, Project(settings.rules_dir))
        from sitemap_orchestration.instance import dagster_home, open_instance

        open_instance(home).dispose()
    folder = dagster_home(home)
    log = folder / "ui.log"
    environment = {
        "DAGSTER_HOME": str(folder),
        "SITEMAP_AUDIT_CONFIG": str(config),
        "SITEMAP_AUDIT_HOME": str(home.path),
    }
    command = [program("dagster"), "dev", "-m", "sitemap_orchestration.definitions", "-h", HOST, "-p", str(port)]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with log.open("wb") as output:
        dagster = subprocess.Popen(command, env=os.environ | environment, cwd=folder, stdout=output, stderr=output)
    try:
        with Activity() as activity:
            while dagster.poll() is None and not _is_listening(port):
                activity.show("Starting Dagster")
                time.sleep(0.3)
        if dagster.poll() is None:
            say(
                f"Dagster is at http://{HOST}:{port}, with {counted(len(settings.sites), 'schedule')}. Ctrl-C stops it."
            )
        raise SitemapError(f"Dagster stopped with status {dagster.wait()}. Its log is {log}.")
    except KeyboardInterrupt:
        say("Stopping Dagster.")
    finally:
        dagster.terminate()
        try:
            dagster.wait(_SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            dagster.kill()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
