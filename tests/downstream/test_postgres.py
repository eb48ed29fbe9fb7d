"""`export_postgres`, against a real server."""

import random
import traceback
from contextlib import closing
from datetime import UTC, date, datetime

import duckdb
import psycopg2
import pytest
import yaml

from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.errors import SettingsError
from sitemap_ingest.settings.load import load_config
from sitemap_ingest.warehouse.marts import open_marts
from sitemap_ingest.warehouse.postgres.export import export_postgres
from sitemap_ingest.warehouse.postgres.server import PostgresError
from tests.downstream.manual import example
from tests.support.commands import command
from tests.support.pipeline import Workspace
from tests.support.postgres import postgres_server
from tests.support.programs import free_port
from tests.support.receivers import Webhook
from tests.support.web import NOINDEX

pytestmark = pytest.mark.slow

AWKWARD = 'a\tb\r\n\\.\n\\N \'c\' "d" \\u0000 {"e":NaN} é🙂\\'
SECOND_SITE = "insert into urls select * replace ('blog' as site_id) from urls"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("postgres")
    with postgres_server(folder) as address:
        yield address
    assert (folder / "postgres/PG_VERSION").exists()  # The data outlives the server, also for root.


@pytest.fixture
def ask(server):
    with closing(psycopg2.connect(server)) as connection:
        connection.autocommit = True
        cursor = connection.cursor()
        cursor.execute("drop schema if exists sitemap_audit cascade; set search_path = sitemap_audit")

        def ask(query):
            cursor.execute(query)
            return cursor.description and cursor.fetchall()

        yield ask


@pytest.fixture
def load(home, server):
    """Return a function that changes the warehouse, if it is given SQL, and exports it."""

    def load(change="select 1", *parameters, url=server):
        with open_marts(home.warehouse) as marts:
            marts.execute(change, parameters)
            return export_postgres(marts, url)

    return load


def test_every_table_arrives_with_its_values(home, load, ask):
    load(
        """
        insert into crawler_hits (site_id, day) values ('shop', '2026-02-03');
        update urls set lastmod = '0001-01-01 00:00:00+01' where position = 2;
        insert into findings (site_id, code, evidence) values ('shop', 'MINE', {excerpt: 'x', line: 3, "column": null});
        update urls set
            lastmod_raw = $1 || chr(0), changefreq = '', priority = 0.1, lastmod = '2026-02-03 04:05:06.789+02',
            images = [{loc: $1 || chr(0)}], redirect_chain = [],
            video = [{tags: ['a', null], duration: 5, rating: 'nan'}]
        where position = 1
        """,
        AWKWARD,
    )

    with duckdb.connect(home.warehouse, read_only=True) as warehouse:
        for name in PUBLISHED_TABLES:
            assert ask(f"select count(*) from {name}") == [(len(warehouse.table(name)),)]
    columns = "lastmod_raw, changefreq, priority, lastmod, redirect_chain, video -> 0 -> 'tags', news"
    assert ask(f"select {columns} from urls where position = 1") == [
        (f"{AWKWARD}\ufffd", "", 0.1, datetime(2026, 2, 3, 2, 5, 6, 789_000, UTC), [], ["a", None], None)
    ]
    assert ask("select position from urls where lastmod = '0001-01-01 00:00:00+01'") == [(2,)]
    assert ask("select video -> 0 ->> 'rating' from urls where position = 1") == [(None,)]
    assert ask("select day from crawler_hits") == [(date(2026, 2, 3),)]
    assert ask("select evidence -> 'line' from findings where code = 'MINE'") == [(3,)]
    assert [image for _, image in ask(example("sql", "jsonb"))] == [f"{AWKWARD}\ufffd"]


def test_tables_have_keys_that_take_any_url_and_the_comments_and_types_of_the_dbt_source(load, ask):
    load("update pages set url_key = url_key || $1", random.Random(1).randbytes(4000).hex())
    [source] = yaml.safe_load(command("schema", "dbt", "--postgres").out)["sources"]

    assert source["schema"] == "sitemap_audit"
    for table in source["tables"]:
        name = table["name"]
        assert ask(f"select indisunique from pg_index where indrelid = '{name}'::regclass") == [(True,)]
        assert ask(f"select obj_description('{name}'::regclass) <> ''") == [(True,)]
        stored = ask(f"""
            select attname, atttypid::regtype::text, col_description(attrelid, attnum) <> '' from pg_attribute
            where attrelid = '{name}'::regclass and attnum > 0
        """)
        kinds = {each["name"]: each["data_type"].replace("tz", " with time zone") for each in table["columns"]}
        assert sorted(stored) == sorted((column, kind, True) for column, kind in kinds.items())
    for name in ("pages", "urls"):
        with pytest.raises(psycopg2.errors.UniqueViolation):
            ask(f"insert into {name} select * from {name}")


def test_only_the_rows_of_a_site_that_differ_are_written(load, ask):
    versions = "select site_id, xmin::text from urls group by 1, 2 order by 1"
    assert load(SECOND_SITE).site_ids == ["blog", "shop"]
    before = ask(versions)

    assert load() == ([], 0)
    assert load("update urls set images = [{loc: 'a.jpg'}] where site_id = 'blog' and position = 1") == (["blog"], 3)
    assert [row in before for row in ask(versions)] == [False, True]

    ask("delete from urls where site_id = 'shop' and position = 1; drop table audits")
    assert load("delete from urls where site_id = 'blog'") == (["blog", "shop"], 6)
    assert ask("select site_id, count(*) from urls group by 1") == [("shop", 3)]


def test_a_further_load_changes_all_or_nothing_and_keeps_what_a_team_has_added(load, ask):
    counts = "select (select count(*) from audits), (select count(*) from mine)"
    load()
    ask("create view mine as select url from urls; create index own on urls (url); grant select on urls to public")
    ask("alter table urls add note text, add constraint refusal check (position < 0) not valid")

    with pytest.raises(PostgresError, match=r'keeps its last ones.*violates check constraint "refusal"'):
        load("delete from audits; delete from urls where position > 1; alter table urls add novel bigint default 7")
    assert ask(counts) == [(3, 3)]

    ask("alter table urls drop constraint refusal")
    load()
    assert ask(counts) == [(0, 1)]
    kept = "note, to_regclass('own') is not null, has_table_privilege('public', 'urls', 'select')"
    assert ask(f"select novel, {kept} from urls") == [(7, None, True, True)]


def test_tables_that_the_earlier_script_made_are_taken_over_by_a_user_who_owns_only_the_schema(load, ask, server):
    ask("drop role if exists loader; create role loader login; create schema sitemap_audit authorization loader")
    ask("create table sites (site_id text); insert into sites values ('shop'), ('gone')")
    ask("alter table sites owner to loader")

    load(url=server.replace("dagster@", "loader@"))

    assert ask("select site_id, url is not null from sites") == [("shop", True)]


@pytest.mark.parametrize(
    "rest", ["me:hush%21@127.0.0.1:{}/a", "me:hush%zz@127.0.0.1:{}/a", "127.0.0.1:{}/a?password=hush"]
)
def test_an_error_holds_no_password(load, rest):
    with pytest.raises(PostgresError, match="The next run catches up") as raised:
        load(url="postgresql://" + rest.format(free_port()))

    assert "hush" not in "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize("url", ["mysql://me:hush@db/a", "postgresql://me:hush/x@db/a", "postgresql://me:x@hush@db/a"])
def test_a_wrong_address_is_refused_and_not_quoted(tmp_path, url):
    (tmp_path / "sites.yml").write_text(f"export_postgres: {url}\nsites: [{{name: a, url: example.com}}]")

    with pytest.raises(SettingsError, match="line 1: `export_postgres`") as raised:
        load_config(tmp_path / "sites.yml")
    assert "hush" not in str(raised.value)


def test_a_database_that_is_down_holds_back_no_alert_and_the_next_run_catches_up(
    tmp_path_factory, make_site, server, ask, monkeypatch
):
    workspace, site, webhook = Workspace(tmp_path_factory), make_site(), Webhook(make_site())
    site.robots()
    site.sitemap("/sitemap.xml", ["/a"])
    site.page("/a", head=NOINDEX)
    workspace.add("shop", site, alerts=[webhook.url])
    workspace.configure(**yaml.safe_load(example("yaml", "export_postgres")))

    monkeypatch.setenv("DATABASE_URL", f"postgres://me:hush@127.0.0.1:{free_port()}/a")
    down = workspace.command("run", status=2)
    assert "were not written to Postgres" in down.stderr
    assert "PAGE_META_ROBOTS_NOINDEX" in down.stdout
    assert ["noindex" in text for text in webhook.take()] == [True]

    monkeypatch.setenv("DATABASE_URL", server.replace("postgresql:", "postgresql+psycopg2:"))
    (workspace.folder / "taken").write_text("No folder")
    workspace.configure(export_parquet="taken/exports")
    assert "taken/exports" in workspace.command("run", status=2).stderr
    assert ask("select (select count(*) from audits), (select count(*) > 0 from alerts)") == [(2, True)]
    assert webhook.take() == []
    assert [path for path in workspace.home.path.rglob("*") if path.is_file() and b"hush" in path.read_bytes()] == []

    forget = ("prune", "--forget", "shop")
    workspace.config.unlink()
    assert "Postgres is not updated" in workspace.command("rebuild", status=2).stderr
    assert "Pass your sites.yml with --config" in workspace.command(*forget, status=2).stderr
    assert workspace.sql("select count(*) from audits") == [(2,)]

    workspace.configure(sites=[])
    assert "shop is not deleted yet" in workspace.command(*forget, status=2).stderr
    assert ask("select count(*) from audits") == [(0,)]
    workspace.configure(export_parquet=None)
    workspace.command(*forget, "--config", workspace.config.rename(workspace.folder / "other.yml"))
    assert workspace.home.site_ids() == []
