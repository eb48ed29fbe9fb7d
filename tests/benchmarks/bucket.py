"""Benchmarks of a daily `run` on an empty disk with its home in a bucket, beside one with a local home."""

import shutil
from contextlib import closing
from dataclasses import replace

from tests.benchmarks.measure import Tool, execute, run_once
from tests.benchmarks.pipeline import SMALL_SITE, Home
from tests.benchmarks.server import serve
from tests.benchmarks.sites import Shape
from tests.benchmarks.tools import SITEMAP_AUDIT


def bucket_small(results, folder):
    """A daily `run` in a bucket, on a site of 20 pages."""
    _compare(results, folder, SMALL_SITE, site_count=1, max_pages=500)


def bucket_sites(results, folder):
    """A daily `run` in a bucket, on 200 sites of 20 pages."""
    _compare(results, folder, SMALL_SITE, site_count=results.sized(200), max_pages=500)


def bucket_large(results, folder):
    """A daily `run` in a bucket, on 1,000,000 URLs of which 1,000 change each day."""
    _compare(results, folder, Shape(results.sized(1_000_000)), site_count=1, max_pages=0)


ALL = [bucket_small, bucket_sites, bucket_large]


def _compare(results, folder, shape, site_count, max_pages):
    # Imported late, since this process must stay small for the other benchmarks.
    from tests.support.buckets import Store, s3_server

    (folder / "s3").mkdir()
    with serve(shape, count=site_count) as server, s3_server(folder / "s3") as port, closing(Store(port)) as store:
        home, cache, exchanges = Home(folder, server.origins, shape, max_pages=max_pages), folder / "cache", []
        variables = store.variables | {"XDG_CACHE_HOME": cache, "SITEMAP_AUDIT_HOME": store.address}
        program = ["env", *(f"{name}={value}" for name, value in variables.items()), SITEMAP_AUDIT]
        days = iter(range(1, results.repeats + 1))

        def empty_the_disk():
            shutil.rmtree(cache, ignore_errors=True)
            store.take()

        def count(_):
            exchanges[:] = store.take()
            return int(execute([*program, "sql", "select count(*) from urls", "--format", "csv"])[1].split()[1])

        local = replace(home.first_run("a local home"), prepare=lambda: server.start_day(next(days)))
        remote = Tool("a bucket", [*program, "run", "--config", home.config], local.rows, count, empty_the_disk)
        home.run()
        run_once(replace(remote, name="an earlier run in the bucket"))
        on_disk, in_bucket = results.measure(local, remote)
    results.expect("times the time with a local home", in_bucket.wall / on_disk.wall, "at most", 1.3)
    results.note("requests", len(exchanges))
    for subject, method in (("MB downloaded", "GET"), ("MB uploaded", "PUT")):
        results.note(subject, sum(each.size for each in exchanges if each.method == method) / 1e6)
