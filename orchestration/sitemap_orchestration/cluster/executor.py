"""Dagster's Celery executor, made to outlive a worker.

Redis cannot tell that a worker has died, so the plain executor would wait for its step for ever. This one asks the
worker whether it still has the step, and otherwise queues the step again. That is safe because an audit lands whole
or not at all.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import dagster as dg
from celery import Celery, states
from celery.exceptions import WorkerLostError
from dagster._core.execution.retries import RetryMode
from dagster_celery.core_execution_loop import core_celery_execution_loop
from dagster_celery.executor import CeleryExecutor, _submit_task

from sitemap_ingest.storage.home import Home
from sitemap_orchestration.cluster import BROKER
from sitemap_orchestration.liveness import mark_alive

MAX_TRIES = 3
_SECONDS_BETWEEN_QUESTIONS = 5
_SECONDS_OF_SILENCE = 20
_CELERY_SETTINGS = {
    "task_track_started": True,
    # A step that waits inside a busy worker would die with it, unseen.
    "worker_disable_prefetch": True,
    # A fresh process reads sites.yml again, and gives back the memory of a large site.
    "worker_max_tasks_per_child": 1,
    "broker_connection_retry_on_startup": True,
}


class WatchingExecutor(CeleryExecutor):
    """Sends each step to the broker that the environment names."""

    def __init__(self, home: Home) -> None:
        self._home = home
        broker = os.environ[BROKER]
        super().__init__(RetryMode.DISABLED, broker, broker, None, _CELERY_SETTINGS)  # type: ignore[no-untyped-call]

    def execute(self, plan_context: Any, execution_plan: Any) -> Iterator[dg.DagsterEvent]:
        def submit(app: Celery, *arguments: Any) -> _Step:
            return _Step(app, partial(_submit_task, app, *arguments), plan_context.log.warning)

        mark_alive(self._home, plan_context.run_id)
        yield from core_celery_execution_loop(plan_context, execution_plan, submit)


def on_workers(home: Home) -> dg.ExecutorDefinition:
    """Return the executor for jobs that workers run."""

    @dg.executor(name="celery", requirements=dg.multiple_process_executor_requirements())
    def executor(context: dg.InitExecutorContext) -> dg.Executor:
        return WatchingExecutor(home)

    return executor


class _Step:
    """Stands in for the Celery result that Dagster polls."""

    def __init__(self, app: Celery, submit: Callable[[], Any], warn: Callable[[str], None]) -> None:
        self._app = app
        self._submit = submit
        self._warn = warn
        self._result = submit()
        self._tries = 1
        self._asked_at = self._heard_at = time.monotonic()
        self._is_given_up = False

    def ready(self) -> bool:
        if not self._is_lost():
            return bool(self._result.ready())
        self._is_given_up = self._tries == MAX_TRIES
        if not self._is_given_up:
            self._warn("The worker that had this step is gone. The step is queued again.")
            self._result = self._submit()
            self._tries += 1
            self._heard_at = time.monotonic()
        return self._is_given_up

    def get(self) -> Any:
        if self._is_given_up:
            raise WorkerLostError(f"{MAX_TRIES} workers died on this step. Check that they have enough memory.")
        return self._result.get()

    def revoke(self) -> None:
        self._result.revoke(terminate=True)

    def _is_lost(self) -> bool:
        task = self._app.backend.get_task_meta(self._result.id)
        now = time.monotonic()
        if task["status"] != states.STARTED:
            self._heard_at = now
            return isinstance(task["result"], WorkerLostError)
        if now - self._asked_at >= _SECONDS_BETWEEN_QUESTIONS:
            self._asked_at = now
            worker = self._app.control.inspect([task["result"]["hostname"]], timeout=2)
            if any((worker.query_task(self._result.id) or {}).values()):
                self._heard_at = now
        return now - self._heard_at > _SECONDS_OF_SILENCE
