"""A Celery worker that collects sites."""

from __future__ import annotations

import os
from importlib import import_module

from dagster_celery.make_app import make_app
from dagster_celery.tasks import create_task

from sitemap_ingest.storage.home import Home
from sitemap_orchestration.cluster.executor import WatchingExecutor


def work(home: Home, concurrency: int) -> None:
    """Take steps from the broker until stopped."""
    # Imported once here, the slow modules are ready in every process that is forked for a step.
    import_module("sitemap_orchestration.wiring")
    app = make_app(WatchingExecutor(home).app_args())
    create_task(app)
    options = [f"--concurrency={concurrency}", f"--hostname={os.getpid()}@%h", "--loglevel=info"]
    app.worker_main(["--quiet", "worker", *options, "--without-mingle", "--without-gossip"])
