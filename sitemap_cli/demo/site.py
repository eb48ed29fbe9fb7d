"""Serve the demo shop on loopback."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

from sitemap_cli.demo import shop
from sitemap_cli.demo.documents import NOT_FOUND, Response, publish
from sitemap_ingest.errors import SettingsError

_HOST = "127.0.0.1"


class DemoSite:
    """The running shop."""

    def __init__(self, url: str) -> None:
        self.url = url
        self._today = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        self._documents = publish(shop.first_day(), url, self._today)

    @property
    def settings(self) -> dict[str, Any]:
        """Its entry in sites.yml."""
        return {
            "name": "demo",
            "url": self.url,
            "allow_hosts": [_HOST],
            "pages": {"pause": 0, "content": True},
            "segments": {"shop": "/shop/", "blog": "/blog/", "docs": "/docs/", "recipes": "/recipes/"},
        }

    def next_day(self) -> None:
        """Deploy a day's changes, so that a second audit has a history to show."""
        self._documents = publish(shop.second_day(), self.url, self._today)

    def document(self, path: str) -> Response:
        """Return what the shop answers at a path."""
        return self._documents.get(path, NOT_FOUND)


@contextmanager
def serving(port: int = 0) -> Iterator[DemoSite]:
    """Serve the shop until the block ends. Port 0 is any free one."""
    try:
        server = _Server(port)
    except (OSError, OverflowError) as error:
        raise SettingsError(f"The demo site cannot listen on port {port}: {error}. Choose another port.") from error
    with server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.site
        finally:
            server.shutdown()


# Not http.server's own class, which looks up the host's name when it binds.
class _Server(ThreadingTCPServer):
    allow_reuse_address = True
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        super().__init__((_HOST, port), _Handler)
        self.site = DemoSite(f"http://{_HOST}:{self.server_address[1]}")


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        # A crawler may hang up at any moment, and that is not worth a traceback in the terminal.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        document = self.server.site.document(self.path.partition("?")[0])
        status, headers = document.status, {"Content-Type": document.content_type, **document.headers}
        if status == HTTPStatus.OK:
            headers["ETag"] = f'"{hashlib.sha256(document.body).hexdigest()[:16]}"'
            if self.headers["If-None-Match"] == headers["ETag"]:
                status = HTTPStatus.NOT_MODIFIED
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(document.body))}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET" and status != HTTPStatus.NOT_MODIFIED:
            self.wfile.write(document.body)

    do_HEAD = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """Leave the terminal to the audit."""
