"""Scale out: Celery workers collect sites, and the machine that runs Dagster's daemon builds."""

import os
from importlib.util import find_spec

from sitemap_ingest.errors import SettingsError

# The variables that hold the addresses of Redis and Postgres. Those may contain passwords, so they are never stored.
BROKER = "SITEMAP_AUDIT_BROKER"
POSTGRES = "SITEMAP_AUDIT_POSTGRES"


def has_broker() -> bool:
    """Whether sites are collected by workers."""
    return bool(os.environ.get(BROKER))


def require_extra() -> None:
    """Raise unless the packages for scaling out are installed."""
    if not all(map(find_spec, ("dagster_celery", "dagster_postgres", "redis"))):
        raise SettingsError("Workers need the `celery` extra. Install sitemap-audit again with `[celery]`.")


def prepare_variables() -> None:
    """Raise unless the environment names Redis and Postgres, and spell the latter as Dagster needs it."""
    if not os.environ.get(BROKER, "").startswith(("redis://", "rediss://", "redis+socket://")):
        raise SettingsError(f"Workers need Redis. Set {BROKER} to its address, such as redis://queue:6379/0.")
    scheme, _, server = os.environ.get(POSTGRES, "").partition("://")
    if not scheme.startswith("postgres") or not server:
        raise SettingsError(f"Workers need Postgres. Set {POSTGRES} to its address, such as postgresql://me@db/runs.")
    # dagster-postgres installs psycopg2, which is no longer SQLAlchemy's default.
    os.environ[POSTGRES] = f"postgresql+psycopg2://{server}"
