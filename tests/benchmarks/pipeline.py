"""Benchmarks of `run`. Only the small sites have their pages checked."""

import json
import shutil
from dataclasses import replace

from tests.benchmarks.measure import Tool, run_once
from tests.benchmarks.server import serve
from tests.benchmarks.sites import Shape
from tests.benchmarks.tools import LOOPBACK, SITEMAP_AUDIT, ask_duckdb

SMALL_SITE = Shape(20)
DAILY_RUNS = 30


class Home:
    """A home and its settings. The pause between pages is off, since it would be all that is measured."""

    def __init__(self, folder, origins, shape):
        self._path, self._config = folder / "home", folder / "sites.yml"
        self._urls = shape.urls * len(origins)
        pages = {"pause": 0} if shape is SMALL_SITE else {"max_pages": 0}
        sites = [{"name": f"site-{number}", "url": origin} for number, origin in enumerate(origins)]
        folder.mkdir(exist_ok=True)
        self._config.write_text(json.dumps({"defaults": {"allow_hosts": [LOOPBACK], "pages": pages}, "sites": sites}))

    def first_run(self, name):
        """Return `run` on an empty home."""
        command = [SITEMAP_AUDIT, "run", "--config", self._config, "--home", self._path]
        return Tool(name, command, self._urls, self._count_urls, prepare=self._clear)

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

    def landed_bytes(self):
        return sum(path.stat().st_size for path in (self._path / "landed").rglob("*") if path.is_file())

    def _clear(self):
        shutil.rmtree(self._path, ignore_errors=True)

    def _count_urls(self, _):
        attach = f"attach '{self._path / 'sitemaps.duckdb'}' as published (read_only)"
        return ask_duckdb(f"{attach}; select count(loc) from published.urls")


def run_small(results, folder):
    """A second `run` on a site of 20 pages."""
    with serve(SMALL_SITE) as server:
        home = Home(folder, server.origins, SMALL_SITE)
        home.run()
        results.measure(home.next_run("second run"))


def run_large(results, folder):
    """A first `run` on 1,000,000 URLs."""
    shape = Shape(results.sized(1_000_000))
    with serve(shape) as server:
        (first,) = results.measure(Home(folder, server.origins, shape).first_run("first run"))
    results.expect("seconds", first.wall, "under", 90)
    results.expect("peak MB", first.memory, "under", 2_000)


def run_huge(results, folder):
    """A first `run` on 10,000,000 URLs, beside one on a tenth of them."""
    tenth, whole = Shape(results.sized(1_000_000)), Shape(results.sized(10_000_000))
    with serve(tenth) as small, serve(whole) as large:
        base, huge = results.measure(
            Home(folder / "tenth", small.origins, tenth).first_run("first run"),
            Home(folder / "whole", large.origins, whole).first_run("first run"),
        )
    results.expect("peak MB", huge.memory, "under", 3_000)
    results.expect("times the time of a tenth of the URLs", huge.wall / base.wall, "at most", 12)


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
    """The 30th daily `run` beside the second, on 1,000,000 URLs of which 1,000 change each day."""
    shape = Shape(results.sized(1_000_000))
    with serve(shape) as server:
        home = Home(folder, server.origins, shape)
        home.run()
        second_run = home.next_run("second run", before=lambda: server.start_day(1))
        for day in range(1, DAILY_RUNS - 1):
            server.start_day(day)
            home.run()
        last_run = home.next_run(f"{DAILY_RUNS}th run", before=lambda: server.start_day(DAILY_RUNS - 1))
        second, last = results.measure(second_run, last_run)
    results.expect("times the time of the second run", last.wall / second.wall, "at most", 1.3)


def many_sites(results, folder):
    """A first `run` on 200 sites of 20 pages."""
    with serve(SMALL_SITE, count=results.sized(200)) as server:
        (first,) = results.measure(Home(folder, server.origins, SMALL_SITE).first_run("first run"))
    results.expect("seconds", first.wall, "under", 180)


ALL = [run_small, run_large, run_huge, unchanged, daily, many_sites]
