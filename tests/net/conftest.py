import pytest

from sitemap_ingest.net.client import Client
from sitemap_ingest.settings.limits import Limits
from sitemap_ingest.settings.request import RequestPolicy


class StillClock:
    """Time passes only in `sleep`, which returns at once."""

    def __init__(self):
        self.now = 0.0
        self.sleeps = []

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.sleeps.append(seconds)
        self.now += seconds


@pytest.fixture
def clock():
    return StillClock()


@pytest.fixture
def names():
    """The only DNS that these tests have. Every address in it is on loopback."""
    return {"site.test": ["127.0.0.1"], "other.test": ["127.0.0.1"]}


@pytest.fixture
def make_client(clock, names):
    clients = []

    def resolve(name):
        if name not in names:
            raise OSError("no such name")
        return names[name]

    def make(limits=None, credential_hosts=(), resolver=resolve, **policy):
        policy = RequestPolicy(**{"allow_hosts": ["127.0.0.1", "site.test", "other.test"], **policy})
        options = {"credential_hosts": credential_hosts, "resolver": resolver, "clock": clock}
        clients.append(Client(policy, limits or Limits(), **options))
        return clients[-1]

    yield make
    for client in clients:
        client.close()


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture
def raw():
    """Makes a route that writes these bytes and hangs up."""

    def make(data):
        def route(request, handler):
            handler.wfile.write(data)

        return route

    return make
