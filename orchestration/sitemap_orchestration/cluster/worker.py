"""A Celery worker that collects sites."""

from __future__ import annotations

import os
from importlib import import_module

from dagster_celery.tasks import create_task

from sitemap_orchestration.cluster.executor import celery_app


def work(concurrency: int) -> None:
    """Take steps from the broker until stopped."""
    # Imported once here, the slow modules are ready in every process that is forked for a step.
    import_module("sitemap_orchestration.wiring")
    app = celery_app()
    create_task(app)
    options = [f"--concurrency={concurrency}", f"--hostname={os.getpid()}@%h", "--loglevel=info"]
    app.worker_main(["--quiet", "worker", *options, "--without-mingle", "--without-gossip"])
