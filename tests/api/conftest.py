import pytest

from sitemap_ingest import RequestPolicy


@pytest.fixture
def policy():
    return RequestPolicy(allow_hosts=["127.0.0.1"])
