"""A real S3 server on loopback, behind a gateway that counts requests and can spoil them."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import uuid
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import boto3

from tests.support.programs import free_port, wait_for

KEY_ID, SECRET, TOKEN = "AKIDLOOPBACK", "loopback-secret", "loopback-token"
BUCKET = "audits"
# What Amazon says to a refused request includes the key's id and the session's token.
_REFUSAL = f"<Error><Code>{{}}</Code><AWSAccessKeyId>{KEY_ID}</AWSAccessKeyId><Token-0>{TOKEN}</Token-0></Error>"
_CODES = {403: "AccessDenied", 500: "InternalError", 501: "NotImplemented", 503: "SlowDown"}


@contextmanager
def s3_server(folder):
    """Yield the port of SeaweedFS, or of moto where that is missing. It has one bucket."""
    port = free_port()
    if weed := shutil.which("weed", path=f"{sys.prefix}/seaweedfs/bin:{os.environ['PATH']}"):
        credentials = [{"accessKey": KEY_ID, "secretKey": SECRET}]
        users = {"identities": [{"name": "tests", "credentials": credentials, "actions": ["Admin"]}]}
        (folder / "users.json").write_text(json.dumps(users))
        inner = [f"{part}.port{kind}" for part in ("master", "volume", "filer") for kind in ("", ".grpc")]
        command = [weed, "server", f"-dir={folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"]
        command += ["-master.raftHashicorp", "-master.volumeSizeLimitMB=512", "-volume.max=100", "-s3"]
        command += [f"-s3.port={port}", "-s3.port.iceberg=0", f"-s3.config={folder / 'users.json'}"]
        command += [f"-{name}={free_port()}" for name in (*inner, "s3.port.grpc")]
    else:
        command = [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(port)]
    with (folder / "log").open("w") as log, subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as server:

        def is_listening():
            assert server.poll() is None, (folder / "log").read_text()
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                return True

        try:
            wait_for(is_listening, 120)
            _client(port).create_bucket(Bucket=BUCKET)
            yield port
        finally:
            server.kill()


class Exchange(NamedTuple):
    method: str
    key: str  # below the prefix. A listing has its query
    status: int
    size: int  # of both bodies


class Store:
    """A new prefix in that bucket.

    `fault` gets each request's method and key. It returns None, a status to answer with, or "lose" to pass the request
    on and answer 500.
    """

    def __init__(self, port):
        self.port, self.prefix = port, uuid.uuid4().hex[:8]
        self.address = f"s3://{BUCKET}/{self.prefix}"
        self.fault = lambda method, key: None
        self.ignores_conditions = False
        self.exchanges = []
        self._client = _client(port)
        self._gateway = _Gateway(("127.0.0.1", 0), _Relay)
        self._gateway.store = self
        threading.Thread(target=self._gateway.serve_forever, args=(0.02,), daemon=True).start()
        self.variables = {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{self._gateway.server_port}",
            "AWS_ALLOW_HTTP": "true",
            "AWS_REGION": "us-east-1",
            "AWS_ACCESS_KEY_ID": KEY_ID,
            "AWS_SECRET_ACCESS_KEY": SECRET,
        }

    def close(self):
        self._gateway.shutdown()
        self._gateway.server_close()

    def take(self):
        """Return the exchanges since the last call."""
        exchanges, self.exchanges = self.exchanges, []
        return exchanges

    def names(self):
        pages = self._client.get_paginator("list_objects_v2").paginate(Bucket=BUCKET, Prefix=f"{self.prefix}/")
        return [each["Key"].partition("/")[2] for page in pages for each in page.get("Contents", ())]

    def get(self, key):
        return self._client.get_object(Bucket=BUCKET, Key=f"{self.prefix}/{key}")["Body"].read()

    def put(self, key, data):
        self._client.put_object(Bucket=BUCKET, Key=f"{self.prefix}/{key}", Body=data)

    def delete(self, key):
        self._client.delete_object(Bucket=BUCKET, Key=f"{self.prefix}/{key}")

    def upload(self, folder):
        for path in filter(Path.is_file, folder.rglob("*")):
            self.put(path.relative_to(folder).as_posix(), path.read_bytes())

    def download(self, folder):
        for key in self.names():
            (folder / key).parent.mkdir(parents=True, exist_ok=True)
            (folder / key).write_bytes(self.get(key))


def _client(port):
    keys = {"aws_access_key_id": KEY_ID, "aws_secret_access_key": SECRET}
    return boto3.client("s3", "us-east-1", endpoint_url=f"http://127.0.0.1:{port}", **keys)


class _Gateway(ThreadingHTTPServer):
    request_queue_size = 512

    def handle_error(self, request, client_address):
        """Clients are killed on purpose."""


class _Relay(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        store, sent = self.server.store, self.rfile.read(int(self.headers["Content-Length"] or 0))
        key = unquote(self.path).removeprefix(f"/{BUCKET}").removeprefix(f"/{store.prefix}/")
        fault = store.fault(self.command, key)
        if fault in (None, "lose"):
            status, headers, body = self._forward(store, sent)
        if fault:
            status = 500 if fault == "lose" else fault
            body = _REFUSAL.format(_CODES[status]).encode()
            headers = {"Content-Length": len(body)}
        store.exchanges.append(Exchange(self.command, key, status, len(sent) + len(body)))
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else body)

    def _forward(self, store, sent):
        asked = dict(self.headers)
        if store.ignores_conditions and self.command == "PUT":
            # The signature covers the conditions, so the write is made with another.
            store.put(unquote(self.path).split("/", 3)[3], sent)
            return 200, {"ETag": f'"{uuid.uuid4().hex}"', "Content-Length": 0}, b""
        with closing(HTTPConnection("127.0.0.1", store.port)) as connection:
            connection.request(self.command, self.path, sent, asked)
            answer = connection.getresponse()
            body = answer.read()
        own = ("connection", "transfer-encoding", *(() if self.command == "HEAD" else ("content-length",)))
        headers = {name: value for name, value in answer.getheaders() if name.lower() not in own}
        return answer.status, headers | ({} if self.command == "HEAD" else {"Content-Length": len(body)}), body

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = relay

    def log_message(self, *arguments):
        """Keep the test output clean."""
