"""The Dagster instance in the home. `run` and `ui` share it, so the UI shows every run."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.storage.files import storage_errors, write_text
from sitemap_ingest.storage.home import Home
from sitemap_orchestration.cluster import POSTGRES

if TYPE_CHECKING:
    from dagster import DagsterInstance

_SETTINGS = """\
# Written once by sitemap-audit. Your changes are kept.
nux:
  enabled: false
telemetry:
  enabled: false
concurrency:
  runs:
    max_concurrent_runs: {runs}
freshness:
  enabled: true
run_monitoring:
  enabled: true
retention:
  sensor:
    purge_after_days:
      skipped: 2
"""
_STORAGE_OF_A_CLUSTER = f"""\
storage:
  postgres:
    postgres_url:
      env: {POSTGRES}
"""
# Capturing a step's output starts two more processes, and `run` has nothing to show in it.
_NO_CAPTURE = {"module": "dagster.core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"}
# A run whose worker died is started again.
_RETRIES = "run_retries:\n  enabled: true\n"


def dagster_home(home: Home, *, is_cluster: bool = False) -> Path:
    """Return the folder to use as DAGSTER_HOME. Workers cannot share SQLite, so a cluster has a folder of its own."""
    folder = home.path / ("dagster-cluster" if is_cluster else "dagster")
    if found := re.search(r"\?|%[0-9a-fA-F]{2}", str(folder)):
        raise SettingsError(f"Dagster cannot keep its files in a path with {found[0]} in it. Pass another --home.")
    path = folder / "dagster.yaml"
    with storage_errors(home.path):
        if not path.exists():
            write_text(
                path, _SETTINGS.format(runs=16) + _STORAGE_OF_A_CLUSTER if is_cluster else _SETTINGS.format(runs=4)
            )
        if is_cluster and "run_retries:" not in (settings := path.read_text(encoding="utf-8")):
            write_text(path, f"{settings.rstrip()}\n{_RETRIES}")
    return folder


def instance_for_command(home: Home) -> DagsterInstance:
    """Open the instance for a command's runs. A bucket's cache is disposable, so it keeps them only for `ui`."""
    from dagster import DagsterInstance

    if home.backend.is_remote and not (home.path / "dagster").exists():
        return DagsterInstance.ephemeral(settings={"telemetry": {"enabled": False}})
    return open_instance(home)


def open_instance(home: Home, *, is_cluster: bool = False) -> DagsterInstance:
    """Open the instance for runs in this process."""
    from dagster import DagsterInstance

    folder = dagster_home(home, is_cluster=is_cluster)
    # Creating the instance's tables fails if two processes do it at the same time.
    with storage_errors(home.path), FileLock(folder / "lock"):
        return DagsterInstance.local_temp(str(folder), overrides={"compute_logs": _NO_CAPTURE})
