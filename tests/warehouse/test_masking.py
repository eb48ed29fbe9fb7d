"""Secrets that an earlier release stored are masked everywhere, and nothing else changes."""

import shutil

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage import backend
from sitemap_ingest.warehouse import marts
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.export import export_parquet
from sitemap_ingest.warehouse.migration import masking
from sitemap_ingest.warehouse.stamp import read_stamp
from sitemap_ingest.warehouse.state import Publication, change_state, write_publication
from tests.support.stored import ARCHIVES, unpack

SECRET = "Zk3v9QpX7mB2tLw8Hn4R"
LEAKED = [f"https://a.test/r?t={SECRET}{number}" for number in (1, 2)]
MASKED = "https://a.test/r?t=hidden"


@pytest.fixture
def build(tmp_path):
    """A home of format 2 whose two requests have a secret each, with its work files and an export."""
    home = unpack(tmp_path, ARCHIVES[1])
    rows = pq.read_table(part := part_of(home))
    pq.write_table(rows.set_column(rows.column_names.index("url"), "url", pa.array(LEAKED)), part)
    shutil.copy(part, part.with_name("orphan.log_requests.parquet"))
    for database in (home.checkpoint, home.warehouse):
        with marts.open_marts(database) as connection:
            connection.execute("update crawler_requests set url = ?[line]", [LEAKED])
            connection.execute(
                "insert into crawler_hits select * replace (unnest(?) as url) from crawler_hits", [LEAKED]
            )
            if database == home.warehouse:
                rows = "select 'shop' as site_id, unnest(?) as url, false as is_listed, 1 as crawler_requests"
                connection.execute(f"insert into url_funnel by name {rows}", [LEAKED])
                export_parquet(connection, tmp_path / "export")
    build = Build(home, Project())
    change_state(home, phase="sound")
    write_publication(home, Publication(folders=[None, str(tmp_path / "export")]))
    for database in (build.marts_path, build.scratch_path):
        shutil.copy(home.warehouse, database)
    return build


def part_of(home):
    return next(home.path.glob("landed/shop/logs/rows/e*.log_requests.parquet"))


def contents(database):
    with duckdb.connect(database, read_only=True) as connection:
        tables = {
            name: connection.sql(f"from {name} order by all").fetchall() for name in marts.table_names(connection)
        }
        return tables | {"stamp": read_stamp(connection)}


def leaks(build):
    def has_secret(path):
        if path.suffix == ".parquet":
            return SECRET in str(pq.read_table(path).to_pylist())
        return SECRET.encode() in path.read_bytes() or (path.suffix == ".duckdb" and SECRET in str(contents(path)))

    return sorted(path.name for path in build.home.path.parent.rglob("*") if path.is_file() and has_secret(path))


def assert_masked(build, before):
    assert leaks(build) == []
    after = contents(build.home.warehouse)
    assert [name for name in before if before[name] != after[name]] == [
        "crawler_hits",
        "crawler_requests",
        "url_funnel",
    ]
    with duckdb.connect(build.home.warehouse, read_only=True) as connection:
        digests = connection.sql("select url_digest from crawler_requests order by line").fetchall()
        totals = "select requests from crawler_hits where url = $1 "
        totals += "union all select crawler_requests from url_funnel where url = $1"
        assert connection.execute(totals, [MASKED]).fetchall() == [(4,), (2,)]
    landed = pq.read_table(part_of(build.home))
    assert landed["url"].to_pylist() == [MASKED] * 2
    assert [(digest,) for digest in landed["url_digest"].to_pylist()] == digests
    assert len(set(digests)) == 2


def test_every_copy_is_masked_once(build):
    before = contents(build.home.warehouse)
    assert len(leaks(build)) == 9

    build.recover()

    assert_masked(build, before)
    stored = [build.home.warehouse, build.home.checkpoint, *build.home.landing.folder.rglob("*.*")]
    written = [path.stat().st_mtime_ns for path in stored]
    build.start_from_published()
    assert [path.stat().st_mtime_ns for path in stored] == written


@pytest.mark.parametrize(
    ("module", "step"),
    [(masking, "export_parquet"), (masking, "replace_warehouse"), (masking, "replacing"), (backend, "replacing")],
)
def test_an_interrupted_run_is_finished_by_the_next(build, monkeypatch, module, step):
    before, original = contents(build.home.warehouse), getattr(module, step)

    def interrupted(*arguments, **options):
        if module is backend and arguments[0].parent.name != "logs":
            return original(*arguments, **options)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(module, step, interrupted)
        with pytest.raises(KeyboardInterrupt):
            build.recover()
    build.recover()

    assert_masked(build, before)


def test_a_damaged_part_stops_nothing_and_is_masked_once_restored(build):
    part = part_of(build.home)
    backup = part.read_bytes()
    part.write_bytes(backup[:-20])
    build.recover()
    part.write_bytes(backup)
    assert leaks(build) == [part.name]

    build.start_from_checkpoint()

    assert leaks(build) == []
