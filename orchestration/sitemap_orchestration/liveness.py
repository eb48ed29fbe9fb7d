"""Detect runs whose process was killed, and retries that were missed.

Dagster's default launcher does not notice a killed run, and a few dead runs would fill its queue forever. So each run's
process holds a file lock while it is alive.
"""

from __future__ import annotations

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import dagster as dg
from filelock import BaseFileLock, FileLock, Timeout

from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.storage.home import Home
from sitemap_orchestration.cluster import MAX_RUN_SECONDS
from sitemap_orchestration.names import COLLECT_JOB, WILL_RETRY_TAG

SECONDS_TO_RETRY = 45

_HELD: list[BaseFileLock] = []


def mark_alive(home: Home, run_id: str) -> None:
    """Hold the run's lock until this process ends, unless another process has it."""
    with storage_errors(home.path), suppress(Timeout):
        _folder(home).mkdir(parents=True, exist_ok=True)
        lock = FileLock(_folder(home) / run_id, thread_local=False)
        lock.acquire(timeout=0)
        _HELD.append(lock)


def fail_dead_runs(home: Home, instance: dg.DagsterInstance) -> None:
    """Record as failed each unfinished run whose process has ended."""
    for path in _folder(home).glob("*"):
        with suppress(Timeout), FileLock(path).acquire(timeout=0):
            # A run that is not known here belongs to another instance on the same home.
            if run := instance.get_run_by_id(path.name):
                if not run.is_finished:
                    instance.report_run_failed(run, "The run's process ended before the run did.")
                path.unlink(missing_ok=True)


def repeat_missed_failures(instance: dg.DagsterInstance) -> None:
    """Report a run's failure again if its retry is overdue.

    Dagster stores a failure's event before the run's status. If its daemon looks in between, it never retries the run.
    """
    now = datetime.now(UTC)
    due = dg.RunsFilter(
        job_name=COLLECT_JOB,
        tags={WILL_RETRY_TAG: "true"},
        created_after=now - 2 * timedelta(seconds=MAX_RUN_SECONDS),
        updated_before=now - timedelta(seconds=SECONDS_TO_RETRY),
    )
    for run in instance.get_runs(due):
        if "dagster/auto_retry_run_id" not in run.tags:
            instance.report_run_failed(run, "The run has failed, and still waits for its retry.")


def _folder(home: Home) -> Path:
    return home.work / "runs"
