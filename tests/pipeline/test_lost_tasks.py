"""The watch over queued tasks, against a real Redis."""

import shutil
import threading

import pytest
import trustme
from celery.exceptions import WorkerLostError
from kombu.exceptions import OperationalError
from redis import Redis

from sitemap_orchestration.cluster import BROKER
from sitemap_orchestration.cluster.executor import celery_app
from sitemap_orchestration.cluster.watch import QUEUE, fail_if_lost
from sitemap_orchestration.programs import running
from tests.support.programs import free_port, need

pytestmark = pytest.mark.slow


@pytest.fixture
def redis(tmp_path_factory):
    """A Redis with TLS on loopback. Yields its address, the file of its authority, and a client."""
    folder, port, authority = tmp_path_factory.mktemp("r"), free_port(), trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "own.pem")
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no --unixsocket s"
    files = "--tls-cert-file own.pem --tls-key-file own.pem"
    command = [need(shutil.which("redis-server"), "Redis"), *options.split(), *files.split(), "--save", ""]
    with running("Redis", command, folder / "log", cwd=folder) as server:
        server.wait_until((folder / "s").exists)
        with Redis(unix_socket_path=str(folder / "s")) as client:
            yield f"rediss://127.0.0.1:{port}/0", folder / "ca.pem", client


@pytest.fixture
def app(redis, monkeypatch):
    url, authority, _ = redis
    monkeypatch.setenv(BROKER, f"{url}?ssl_ca_certs={authority}")
    with celery_app() as app:
        yield app


def test_a_queued_task_waits_for_a_worker_and_fails_once_redis_has_lost_it(app, redis):
    task = app.send_task("any", queue=QUEUE)
    watch = threading.Thread(target=fail_if_lost, args=(app, task.id, 0.2), daemon=True)
    watch.start()
    watch.join(1)
    assert task.state == "PENDING"

    redis[2].flushall()
    watch.join(60)

    assert isinstance(task.result, WorkerLostError)


def test_a_started_task_that_no_worker_has_fails_although_others_are_queued(app):
    app.send_task("any", queue=QUEUE)
    app.backend.mark_as_started("begun")

    fail_if_lost(app, "begun", 0.2)

    assert "Neither the queue nor a worker" in str(app.AsyncResult("begun").result)


def test_the_certificate_of_redis_is_verified_by_default(redis, monkeypatch):
    monkeypatch.setenv(BROKER, redis[0])

    with celery_app().connection_for_write() as connection, pytest.raises(OperationalError, match="CERTIFICATE"):
        connection.ensure_connection(max_retries=0)
