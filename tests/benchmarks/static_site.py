"""A seeded site of static pages, served by nginx on loopback. Each page has 25 KB and 60 links."""

import random
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from tests.benchmarks.measure import BenchmarkFailed
from tests.benchmarks.sites import WORDS
from tests.support.xml import index, url, urlset

_MENU_LINKS, _CONTENT_LINKS, _PARAGRAPHS = 40, 20, 125
_URLS_PER_FILE = 50_000
_SETTINGS = """
daemon off; master_process off; pid {root}/nginx.pid; events {{}}
http {{
  types {{ text/html html; application/xml xml; }} access_log off; keepalive_requests 1000000;
  client_body_temp_path {root}; proxy_temp_path {root}; fastcgi_temp_path {root};
  uwsgi_temp_path {root}; scgi_temp_path {root};
  server {{ listen 127.0.0.1:{port}; root {root}; }}
}}
"""


@contextmanager
def serve_static(root, count):
    """Write `count` pages to a new folder, serve them, and yield the origin."""
    if not shutil.which("nginx"):
        raise BenchmarkFailed("nginx is not installed. Install Debian's nginx-light package.")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    origin = f"http://127.0.0.1:{port}"
    root.mkdir()
    _write(root, origin, count)
    (root / "nginx.conf").write_text(_SETTINGS.format(root=root, port=port))
    with subprocess.Popen(["nginx", "-e", root / "nginx.log", "-c", root / "nginx.conf"]) as server:
        try:
            while not (root / "nginx.pid").exists():
                if server.poll() is not None:
                    raise BenchmarkFailed(f"nginx did not start: {(root / 'nginx.log').read_text()}")
                time.sleep(0.05)
            yield origin
        finally:
            server.terminate()


def _write(root, origin, count):
    chance = random.Random(7)
    stock = [
        f'<section class="item"><h3>Lot {lot}</h3>'
        f"<p>{' '.join(chance.choices(WORDS, k=20))} <em>{lot}</em></p></section>"
        for lot in range(5000)
    ]

    def links(numbers):
        return "".join(f'<li><a href="/lot-{number}.html">{chance.choice(WORDS)}</a>' for number in numbers)

    menu = f"<nav><ul>{links(range(min(_MENU_LINKS, count)))}</ul></nav>"
    addresses = [f"{origin}/lot-{number}.html" for number in range(count)]
    for number, address in enumerate(addresses):
        # The link to the next page lets a crawler that reads no sitemap find them all.
        related = links([(number + 1) % count, *chance.choices(range(count), k=_CONTENT_LINKS - 1)])
        (root / f"lot-{number}.html").write_text(
            f'<!doctype html><html><head><meta charset="utf-8"><title>Lot {number}</title>'
            f'<link rel="canonical" href="{address}"></head><body>{menu}'
            f"<main><h1>Lot {number}</h1>{''.join(chance.choices(stock, k=_PARAGRAPHS))}<ul>{related}</ul></main>"
        )
    files = {
        f"lots-{start}.xml": addresses[start : start + _URLS_PER_FILE] for start in range(0, count, _URLS_PER_FILE)
    }
    for name, listed in files.items():
        (root / name).write_text(urlset(*(url(address, "2025-01-01") for address in listed)))
    (root / "sitemap.xml").write_text(index(*(f"{origin}/{name}" for name in files)))
    (root / "addresses.txt").write_text("\n".join(addresses))
    (root / "index.html").write_text(f"<!doctype html><title>Lots</title>{menu}")
    (root / "robots.txt").write_text(f"User-agent: *\nAllow: /\nSitemap: {origin}/sitemap.xml\n")
