"""Benchmarks of `read`, `audit` and the Python API."""

import re
import sys
from dataclasses import replace
from pathlib import Path

from tests.benchmarks.measure import Tool
from tests.benchmarks.server import serve
from tests.benchmarks.sites import Shape, sitemap_file
from tests.benchmarks.tools import LOOPBACK, SITEMAP_AUDIT, ask_duckdb, floor, of_release, peer


def read_plain(results, folder):
    """`read` to Parquet and `audit --check-robots` of 1,000,000 plain URLs, beside the peers."""
    urls = results.sized(1_000_000)
    with serve(Shape(urls)) as server:
        source = _source(server)
        ours = [_read(source, urls, folder), audit_tool("`audit --check-robots`", [*source, "--check-robots"], urls)]
        read, audit, old_read, old_audit, usp, advertools, scrapy, least = results.measure(
            *ours, *map(of_release, ours), *_readers(server.origin, urls)
        )
    results.expect("`read`: times the time of the last release", read.wall / old_read.wall, "at most", 1.15)
    results.expect("`read`: times as fast as ultimate-sitemap-parser", usp.wall / read.wall, "at least", 4)
    results.expect("`read`: times as fast as advertools", advertools.wall / read.wall, "at least", 4)
    results.expect("`read`: times as fast as Scrapy's iterator", scrapy.wall / read.wall, "at least", 3)
    _note_floor(results, read, least)
    results.expect("`audit`: times the time of `read`", audit.wall / read.wall, "at most", 2.5)
    results.expect("`audit`: peak MB", audit.memory, "at most", 1_000)
    results.expect("`audit`: times the time of the last release", audit.wall / old_audit.wall, "at most", 1.15)
    results.expect("`audit`: times as fast as advertools reads", advertools.wall / audit.wall, "over", 1)


def read_rich(results, folder):
    """`read` to Parquet of 200,000 URLs with hreflang and images, beside the peers."""
    urls = results.sized(200_000)
    with serve(Shape(urls, "rich")) as server:
        ours = _read(_source(server), urls, folder)
        read, old_read, usp, advertools, scrapy, least = results.measure(
            ours, of_release(ours), *_readers(server.origin, urls)
        )
    results.note("times the time of the last release", read.wall / old_read.wall)
    results.expect("times as fast as ultimate-sitemap-parser", usp.wall / read.wall, "at least", 3)
    results.expect("times as fast as advertools", advertools.wall / read.wall, "at least", 3)
    results.note("times as fast as Scrapy's iterator", scrapy.wall / read.wall)
    _note_floor(results, read, least)


def read_huge(results, folder):
    """`read` to Parquet of 10,000,000 plain URLs."""
    urls = results.sized(10_000_000)
    with serve(Shape(urls)) as server:
        (read,) = results.measure(_read(_source(server), urls, folder))
    results.expect("peak MB", read.memory, "under", 600)


def pages(results, folder):
    """Checks of 5,000 pages at 20 ms latency over 16 connections, beside Scrapy."""
    count = results.sized(5_000)
    with serve(Shape(count), latency=0.02) as server:
        script = Path(__file__).with_name("check_pages.py")
        ours = Tool("`audit_sitemap`", [sys.executable, script, server.origin], count)
        same_work = peer("Scrapy", "scrapy_content.py", server.origin, count)
        today, release, scrapy, scrapy_content = results.measure(
            ours,
            of_release(ours),
            peer("Scrapy", "scrapy_pages.py", server.origin, count),
            replace(same_work, name=f"{same_work.name}, with links and text"),
        )
    results.note("pages a second", count / today.wall)
    results.note("times the pages a second of the last release", release.wall / today.wall)
    results.expect("times Scrapy's pages a second", scrapy.wall / today.wall, "at least", 2)
    results.note("times Scrapy's pages a second, with links and text", scrapy_content.wall / today.wall)


def invalid(results, folder):
    """`audit` of 50,000 entries that are all invalid, beside valid ones."""
    urls = results.sized(50_000)
    valid, broken = results.measure(
        audit_tool("`audit`, valid", _local_file(Shape(urls), folder), urls),
        audit_tool("`audit`, invalid", _local_file(Shape(urls, "invalid"), folder), urls),
    )
    results.expect("times the time of a valid file", broken.wall / valid.wall, "at most", 5)


def alternates(results, folder):
    """`audit` of 500,000 URLs whose 20 alternates all lack a slash, beside the sound site."""
    urls = results.sized(500_000)
    with serve(Shape(urls, "translated")) as sound_site, serve(Shape(urls, "slashless")) as faulty_site:
        sound, faulty = results.measure(
            audit_tool("`audit`, sound", [sound_site.origin, "--allow-host", LOOPBACK], urls),
            audit_tool("`audit`, no slashes", [faulty_site.origin, "--allow-host", LOOPBACK], urls),
        )
    results.expect("times the time of the sound site", faulty.wall / sound.wall, "at most", 2)
    results.note("times the CPU time of the sound site", faulty.cpu / sound.cpu)
    results.expect("peak MB of temporary files", faulty.disk, "at most", 2_000)
    results.note("the sound site's peak MB of temporary files", sound.disk)


def start(results, folder):
    """`audit` of a file of 50 URLs beside the last release, and `--help`."""
    ours = audit_tool("`audit`", _local_file(Shape(50), folder), 50)
    audit, old_audit, usage = results.measure(ours, of_release(ours), Tool("`--help`", [SITEMAP_AUDIT, "--help"]))
    results.expect("`audit`: times the time of the last release", audit.wall / old_audit.wall, "at most", 1.15)
    results.expect("`--help`: seconds", usage.wall, "under", 0.3)


ALL = [start, read_plain, read_rich, read_huge, pages, invalid, alternates]


def _source(server):
    return [f"{server.origin}/sitemap.xml", "--allow-host", LOOPBACK]


def _local_file(shape, folder):
    path = folder / f"{shape.kind}.xml.gz"
    path.write_bytes(sitemap_file("https://shop.test", shape, range(shape.urls)))
    return [path, "--offline"]


def _read(source, urls, folder):
    output = folder / "urls.parquet"
    return Tool(
        "`read`",
        [SITEMAP_AUDIT, "read", *source, "--output", output],
        urls,
        count=lambda _: ask_duckdb(f"select count(loc) from '{output}'"),
        prepare=lambda: output.unlink(missing_ok=True),
    )


def audit_tool(name, arguments, urls):
    return Tool(name, [SITEMAP_AUDIT, "audit", *arguments, "--fail-on", "never"], urls, count=_audited_urls)


def _audited_urls(summary):
    stated = re.search(r"^Read ([\d,]+) URL", summary, re.MULTILINE)
    return int(stated[1].replace(",", "")) if stated else 0


def _readers(origin, urls):
    return [
        peer("ultimate-sitemap-parser", "usp_read.py", origin, urls),
        peer("advertools", "advertools_read.py", origin, urls),
        peer("Scrapy", "scrapy_read.py", origin, urls),
        floor(origin, urls),
    ]


def _note_floor(results, read, least):
    results.note("`read`: times the floor's wall time", read.wall / least.wall)
    results.note("`read`: times the floor's CPU time", read.cpu / least.cpu)
