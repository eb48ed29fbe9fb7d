"""Serves seeded sites on loopback, from a process of its own that has every sitemap ready before it is asked."""

import asyncio
import json
import re
import socket
import subprocess
import sys
import zlib
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path

from tests.benchmarks import sites

_PAGE_PATH = re.compile(r"/|/.*-\d+")
_VALIDATOR = re.compile(r"(?im)^if-none-match: *(\S+)")


class Server:
    """The serving process. It answers each line on its stdin with a line on its stdout."""

    def __init__(self, process):
        self._process = process
        self.origins = self._answer()

    @property
    def origin(self):
        return self.origins[0]

    def start_day(self, day):
        """Serve the sites as they stand on a day, and return how many sitemap bodies were sent since the last call."""
        print(day, file=self._process.stdin, flush=True)
        return self._answer()

    def _answer(self):
        return json.loads(self._process.stdout.readline())


@contextmanager
def serve(shape, *, count=1, latency=0.0):
    """Serve `count` sites of one shape, each on its own port. `latency` is in seconds."""
    command = [sys.executable, "-m", __name__, json.dumps([shape.urls, shape.kind, count, latency])]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process)
        finally:
            process.terminate()


class _Site:
    def __init__(self, shape, latency):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self._shape, self._latency = shape, latency
        self._bodies_sent = 0
        self._files = {}
        self._put("/robots.txt", "text/plain", sites.robots_txt(self.origin))
        self._put("/sitemap.xml", "application/xml", sites.sitemap_index(self.origin, shape))
        for numbers in shape.files:
            self._put_sitemap(numbers, day=0)

    def start_day(self, day):
        self._put_sitemap(self._shape.files[0], day)
        sent, self._bodies_sent = self._bodies_sent, 0
        return sent

    async def converse(self, reader, writer):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                request = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1")
                await asyncio.sleep(self._latency)
                writer.write(self._respond(request))
                await writer.drain()
        writer.close()

    def _put_sitemap(self, numbers, day):
        body = sites.sitemap_file(self.origin, self._shape, numbers, day)
        self._put(sites.file_path(numbers), "application/gzip", body)

    def _put(self, path, content_type, body):
        self._files[path] = {"Content-Type": content_type, "ETag": f'"{zlib.crc32(body):x}"'}, body

    def _respond(self, request):
        method, path, _ = request.split(" ", 2)
        status, headers, body = HTTPStatus.NOT_FOUND, {"Content-Type": "text/plain"}, b"No such page.\n"
        if path in self._files:
            headers, body = self._files[path]
            status = HTTPStatus.NOT_MODIFIED if headers["ETag"] in _VALIDATOR.findall(request) else HTTPStatus.OK
        elif _PAGE_PATH.fullmatch(path):
            status, headers, body = HTTPStatus.OK, {"Content-Type": "text/html"}, sites.page(self.origin + path)
        fields = "".join(f"{name}: {value}\r\n" for name, value in (headers | {"Content-Length": len(body)}).items())
        head = f"HTTP/1.1 {status.value} {status.phrase}\r\n{fields}\r\n".encode()
        if method == "HEAD" or status == HTTPStatus.NOT_MODIFIED:
            return head
        self._bodies_sent += path in self._files and path != "/robots.txt"
        return head + body


async def _main(urls, kind, count, latency):
    served = [_Site(sites.Shape(urls, kind), latency) for _ in range(count)]
    for site in served:
        await asyncio.start_server(site.converse, sock=site.listener)
    print(json.dumps([site.origin for site in served]), flush=True)
    while day := await asyncio.to_thread(sys.stdin.readline):
        print(sum(site.start_day(int(day)) for site in served), flush=True)


if __name__ == "__main__":
    asyncio.run(_main(*json.loads(sys.argv[1])))
