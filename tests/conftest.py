import gc
import os
from contextlib import closing

import pytest
from hypothesis import settings

from sitemap_ingest.storage.database import SETTINGS
from tests.support.together import run_together
from tests.support.web import WebSite

LONGEST_FIRST = ("pipeline/test_history", "pipeline/test_faults", "pipeline/", "models/test_history", "rules/")

gc.set_threshold(50_000)  # as the command line does
# The workers fill the cores, and a few rows give a second thread nothing to do. Started programs keep their threads.
SETTINGS["threads"] = 1

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.pop("LD_PRELOAD", None)  # Programs that a test starts run as they do for users.
os.environ.update(DAGSTER_DISABLE_TELEMETRY="1", DO_NOT_TRACK="1")
for name in ("http_proxy", "https_proxy", "all_proxy"):
    os.environ.pop(name, None)
    os.environ.pop(name.upper(), None)
for name in [name for name in os.environ if name.startswith("AWS_")]:
    del os.environ[name]


@pytest.fixture
def make_site():
    sites = []

    def make(*arguments, **options):
        sites.append(WebSite(*arguments, **options))
        return sites[-1]

    yield make
    for site in sites:
        site.close()


@pytest.fixture
def site(make_site):
    return make_site()


@pytest.fixture(scope="session")
def s3_port(tmp_path_factory):
    from tests.support.buckets import s3_server

    with s3_server(tmp_path_factory.mktemp("s3")) as port:
        yield port


@pytest.fixture
def store(s3_port, tmp_path, monkeypatch):
    """An empty place in a bucket, with its variables set and a cache of its own."""
    from tests.support.buckets import Store

    with closing(Store(s3_port)) as store:
        for name, value in (store.variables | {"XDG_CACHE_HOME": str(tmp_path / "cache")}).items():
            monkeypatch.setenv(name, value)
        yield store


@pytest.fixture(scope="module")
def failures_together(request, tmp_path_factory):
    items = [item for item in request.session.items if item.module is request.module]
    return run_together([item for item in items if hasattr(item.function, "story")], tmp_path_factory.mktemp("sites"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Give each file to one worker, so that its fixtures are built once. The longest files start first."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.nodeid.partition("::")[0]))
    items.sort(key=lambda item: [not item.nodeid.startswith(f"tests/{start}") for start in LONGEST_FIRST])


def pytest_collection_finish():
    """What has been imported stays, so the garbage collector need not scan it again."""
    gc.freeze()
