"""Write lines of access logs, and read or land them."""

import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pyarrow as pa

from sitemap_ingest.collect.logs.land import land_logs
from sitemap_ingest.contracts.logs import LOG_REQUESTS
from sitemap_ingest.parse.logs.content import LogContent
from sitemap_ingest.parse.logs.reader import LogReader
from sitemap_ingest.settings.logs import LogSettings
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.sources.registry import LOGS
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.reader import read_rows

GOOGLEBOT = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"
START = datetime(2025, 3, 1, 10, tzinfo=UTC)


def line(target="/", second=0, status=200, agent=GOOGLEBOT, client="192.0.2.7", host="", after=""):
    """Return a line of the combined layout, some seconds after START."""
    time = f"{START + timedelta(seconds=second):%d/%b/%Y:%H:%M:%S %z}"
    return f'{host} {client} - - [{time}] "GET {target} HTTP/1.1" {status} 512 "-" "{agent}"{after}\n'.lstrip()


def visit(target="/", second=0, **others):
    """Return a visitor's line."""
    return line(target, second, **{"agent": FIREFOX, "client": "203.0.113.99"} | others)


def read_log(data, is_own=None, **settings):
    """Return the requests in a log, and the reader."""
    with tempfile.TemporaryFile(buffering=0) as file:
        file.write(data.encode() if isinstance(data, str) else data)
        reader = LogReader(LogContent(file), LogSettings(**settings), is_own=is_own)
        return pa.concat_tables(reader.requests()).to_pylist(), reader


class LogFolder:
    """A site whose logs are the files of one folder, and its home."""

    def __init__(self, folder):
        self.folder = Path(folder, "logs")
        self.folder.mkdir()
        self.home = Home(Path(folder, "home"))
        self.warnings = []

    def __truediv__(self, name):
        return self.folder / name

    def append(self, name, text):
        with (self / name).open("ab") as file:
            file.write(text.encode())

    def land(self, logs=None, **settings):
        """Land the logs, and return what came of each file."""
        site = Site(
            **{"name": "shop", "url": "https://example.com"} | settings,
            logs={"paths": [self.folder / "*"]} | (logs or {}),
        )
        self.warnings.clear()
        return land_logs(self.home, site, self.warnings.append)

    def column(self, name, contract=LOG_REQUESTS):
        """Return a column of everything that has landed."""
        return read_rows(LOGS.shelf(self.home).earlier_parts("shop", contract), contract)[name].to_pylist()

    def paths(self):
        """Land the logs, and return the path of every request that has landed, sorted."""
        self.land()
        return sorted(url.removeprefix("https://example.com") for url in self.column("url"))
