"""Benchmarks of `run`."""

import json
import shutil
import sys
from dataclasses import replace
from pathlib import Path

from tests.benchmarks.measure import Tool, execute, run_once
from tests.benchmarks.server import serve
from tests.benchmarks.sites import Shape
from tests.benchmarks.tools import LOOPBACK, SITEMAP_AUDIT, ask_duckdb, of_release

SMALL_SITE = Shape(20)
DAILY_RUNS = 30
DAILY_PAGES = 1_000


class Home:
    """A home and its settings. The pause between pages is off, since it would be all that is measured."""

    def __init__(self, folder, origins, shape, *, max_pages=0, is_release=False, **pages):
        self._path, self.config = folder / "home", folder / "sites.yml"
        self._urls = shape.urls * len(origins)
        self._is_release = is_release
        pages |= {"pause": 0, "max_pages": max_pages}
        sites = [{"name": f"site-{number}", "url": origin} for number, origin in enumerate(origins)]
        folder.mkdir(exist_ok=True)
        self.config.write_text(json.dumps({"defaults": {"allow_hosts": [LOOPBACK], "pages": pages}, "sites": sites}))

    def first_run(self, name):
        """Return `run` on an empty home."""
        command = [SITEMAP_AUDIT, "run", "--config", self.config, "--home", self._path]
        tool = Tool(name, command, self._urls, lambda _: self.count("urls"), prepare=self._clear)
        return of_release(tool) if self._is_release else tool

    def next_run(self, name, before=None):
        """Return `run` on the home as it is now, however often it is repeated."""
        copy = shutil.copytree(self._path, self._path.with_name(name), symlinks=True)

        def restore():
            self._clear()
            shutil.copytree(copy, self._path, symlinks=True)
            if before:
                before()

        return replace(self.first_run(name), prepare=restore)

    def run(self):
        """Add an audit, untimed."""
        run_once(replace(self.first_run("an earlier run"), prepare=None))

    def land(self):
        """Add an audit without building it, as a schedule does. The next `run` builds it."""
        execute([sys.executable, Path(__file__).with_name("land_audits.py"), self.config, self._path])

    def landed_bytes(self):
        return sum(path.stat().st_size for path in (self._path / "landed").rglob("*") if path.is_file())

    def count(self, table):
        """Return the number of rows in a published table."""
        return self.ask(f"select count(*) from {table}")

    def ask(self, query):
        """Return the number that a query of the published tables gives."""
        return ask_duckdb(f"attach '{self._path / 'sitemaps.duckdb'}' as published (read_only); use published; {query}")

    def _clear(self):
        shutil.rmtree(self._path, ignore_errors=True)


def run_small(results, folder):
    """A second `run` on a site of 20 pages, beside the last release."""
    with serve(SMALL_SITE) as server:
        homes = _two_homes(folder, server, SMALL_SITE, max_pages=500)
        for home in homes:
            home.run()
        today, release = results.measure(*(home.next_run("second run") for home in homes))
    results.expect("times the time of the last release", today.wall / release.wall, "at most", 1.15)


def run_large(results, folder):
    """A first `run` on 1,000,000 URLs, beside the last release."""
    shape = Shape(results.sized(1_000_000))
    with serve(shape) as server:
        first = _compare(results, *(home.first_run("first run") for home in _two_homes(folder, server, shape)))
    results.expect("peak MB", first.memory, "under", 2_000)


def run_huge(results, folder):
    """A first `run` on 10,000,000 URLs, beside one on a tenth of them."""
    tenth, whole = Shape(results.sized(1_000_000)), Shape(results.sized(10_000_000))
    with serve(tenth) as small, serve(whole) as large:
        base, huge = results.measure(
            Home(folder / "tenth", small.origins, tenth).first_run("first run"),
            Home(folder / "whole", large.origins, whole).first_run("first run"),
        )
    results.expect("peak MB", huge.memory, "under", 2_040)
    results.expect("times the time of a tenth of the URLs", huge.wall / base.wall, "at most", 6.6)


def unchanged(results, folder):
    """A second `run` on 1,000,000 URLs that have not changed."""
    shape = Shape(results.sized(1_000_000))
    with serve(shape) as server:
        home = Home(folder, server.origins, shape)
        home.run()
        landed = home.landed_bytes()
        server.start_day(0)
        results.measure(home.next_run("second run"))
        results.expect("sitemap bodies downloaded", server.start_day(0), "at most", 0)
    results.expect("% added to the landed data", 100 * (home.landed_bytes() / landed - 1), "under", 2)


def daily(results, folder):
    """The 30th daily `run` beside the second. Of 1,000,000 URLs, 1,000 change and 1,000 are checked each day."""
    shape = Shape(results.sized(1_000_000))
    with serve(shape) as server:
        home = Home(folder, server.origins, shape, max_pages=results.sized(DAILY_PAGES))
        home.run()
        second_run = home.next_run("second run", before=lambda: server.start_day(1))
        for day in range(1, DAILY_RUNS - 1):
            server.start_day(day)
            # Building a week of audits at once gives the same tables as a build each day, and takes far less time.
            if day % 7:
                home.land()
            else:
                home.run()
        last_run = home.next_run(f"{DAILY_RUNS}th run", before=lambda: server.start_day(DAILY_RUNS - 1))
        second, last = results.measure(second_run, last_run)
    results.expect("times the time of the second run", last.wall / second.wall, "at most", 1.3)
    results.note("pages remembered", home.count("page_history"))


def many_sites(results, folder):
    """A first `run` on 200 sites of 20 pages, beside the last release."""
    with serve(SMALL_SITE, count=results.sized(200)) as server:
        homes = _two_homes(folder, server, SMALL_SITE, max_pages=500)
        _compare(results, *(home.first_run("first run") for home in homes))


ALL = [run_small, run_large, run_huge, unchanged, daily, many_sites]


def _two_homes(folder, server, shape, **settings):
    return [
        Home(folder / "today", server.origins, shape, **settings),
        Home(folder / "release", server.origins, shape, is_release=True, **settings),
    ]


def _compare(results, ours, released):
    today, release = results.measure(ours, released)
    results.note("times the time of the last release", today.wall / release.wall)
    return today
