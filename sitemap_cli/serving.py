"""Keep Dagster's web server and daemon running, with any workers, until the user stops them."""

from __future__ import annotations

import os
import signal
import socket
from contextlib import ExitStack
from pathlib import Path

from sitemap_cli.output.terminal import Activity, counted, say
from sitemap_cli.watching import LOCATION, SettingsWatch
from sitemap_ingest.errors import SettingsError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.home import Home
from sitemap_orchestration import cluster
from sitemap_orchestration.cluster.local import local_services
from sitemap_orchestration.instance import dagster_home, open_instance
from sitemap_orchestration.programs import program, running
from sitemap_orchestration.staging import stage

HOST = "127.0.0.1"


def serve(config: Path, home: Home, port: int, workers: int = 0) -> None:
    """Serve the sites of a settings file. It is loaded here first, so that its mistakes show in the terminal."""
    watch = SettingsWatch(config, home, f"http://{HOST}:{port}")
    settings = watch.settings
    if _is_listening(port):
        raise SettingsError(f"Port {port} is in use. Pass another with --port.")
    _interrupt_on_signals()
    is_cluster = bool(workers) or cluster.has_broker()
    folder = dagster_home(home, is_cluster=is_cluster)
    os.environ.update(DAGSTER_HOME=str(folder), SITEMAP_AUDIT_CONFIG=str(config), SITEMAP_AUDIT_HOME=home.address())
    with ExitStack() as services:
        try:
            with Activity() as activity:
                activity.show("Starting Dagster")
                if is_cluster:
                    _start_cluster(services, folder, workers)
                stage(home, Project(settings.rules_dir))
                open_instance(home, is_cluster=is_cluster).dispose()
                command = [program("dagster"), "dev", "-m", LOCATION, "-h", HOST]
                dagster = services.enter_context(
                    running("Dagster", [*command, "-p", str(port)], folder / "ui.log", cwd=folder)
                )
                dagster.wait_until(lambda: _is_listening(port))
            schedules = counted(len(settings.listed), "schedule")
            say(f"Dagster is at http://{HOST}:{port}, with {schedules}. Ctrl-C stops it.")
            while True:
                dagster.wait_until(watch.is_due)
                watch.act()
        except KeyboardInterrupt:
            say("Stopping.")


def _interrupt_on_signals() -> None:
    # A shell starts a background job with SIGINT ignored, and Dagster could then not stop its own processes.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        signal.signal(signal.SIGHUP, signal.default_int_handler)


def _start_cluster(services: ExitStack, folder: Path, workers: int) -> None:
    cluster.require_extra()
    if not cluster.has_broker():
        os.environ.update(services.enter_context(local_services(folder)))
    cluster.prepare_variables()
    for number in range(1, workers + 1):
        command = [program("sitemap-audit"), "worker", "--concurrency", "1"]
        worker = services.enter_context(running(f"Worker {number}", command, folder / f"worker-{number}.log"))
        say(f"{worker.name} is process {worker.process.pid}. Its log is {worker.log}.")


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
