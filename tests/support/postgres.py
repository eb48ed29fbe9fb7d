"""A real Postgres on a private socket."""

import shutil
from contextlib import contextmanager
from pathlib import Path

from sitemap_orchestration.cluster import POSTGRES
from sitemap_orchestration.cluster.local import local_services
from tests.support.programs import need


def need_services():
    need(shutil.which("redis-server"), "Redis")
    need(shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb")), "Postgres")


@contextmanager
def postgres_server(folder):
    """Yield its address."""
    need_services()
    with local_services(folder) as services:
        yield services[POSTGRES]
