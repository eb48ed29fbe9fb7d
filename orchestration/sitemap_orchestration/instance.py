"""The Dagster instance in the home, which `run` and `ui` share so that the UI shows every run."""

from __future__ import annotations

from pathlib import Path

import dagster as dg
from dagster._core.instance.ref import InstanceRef
from filelock import FileLock

from sitemap_ingest.warehouse.files import storage_errors, write_text
from sitemap_ingest.warehouse.home import Home

_SETTINGS = """\
# Written once by sitemap-audit. Your changes are kept.
telemetry:
  enabled: false
concurrency:
  runs:
    max_concurrent_runs: 4
freshness:
  enabled: true
run_monitoring:
  enabled: true
retention:
  sensor:
    purge_after_days:
      skipped: 2
"""
# Capturing a step's output starts two more processes, and `run` has nothing to show in it.
_NO_CAPTURE = {
    "compute_logs": {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"}
}


def dagster_home(home: Home) -> Path:
    """Return the folder to use as DAGSTER_HOME."""
    folder = home.path / "dagster"
    if not (folder / "dagster.yaml").exists():
        with storage_errors(home.path):
            write_text(folder / "dagster.yaml", _SETTINGS)
    return folder


def open_instance(home: Home) -> dg.DagsterInstance:
    """Open the instance for runs in this process."""
    folder = dagster_home(home)
    # Two processes that create its SQLite files at once trip over each other.
    with storage_errors(home.path), FileLock(folder / "lock"):
        return dg.DagsterInstance.from_ref(InstanceRef.from_dir(str(folder), overrides=_NO_CAPTURE))
