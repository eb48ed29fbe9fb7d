"""The DuckDB file that holds the marts. It is private while a build changes it, and then copied to be published."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.database import Connection, connect, literal
from sitemap_ingest.storage.files import replacing
from sitemap_ingest.storage.shelf import UnknownFormatError

FORMAT_VERSION = 1
# Analysts' tools lag behind, and DuckDB 1.x cannot open what 2.0 writes by default.
STORAGE_VERSION = "v1.4.0"
_STAMP = "sitemap_audit_build"


@contextmanager
def open_marts(path: Path) -> Iterator[Connection]:
    """Open a marts file for writing, and create it if need be. When the block ends the file needs no log."""
    with connect(spill_to=path.with_name("spill")) as connection:
        connection.execute(f"attach {literal(path)} as marts (storage_version '{STORAGE_VERSION}'); use marts")
        yield connection
        connection.execute("checkpoint marts")


def table_names(marts: Connection) -> list[str]:
    """Return the tables that the file has."""
    query = "select table_name from duckdb_tables() where database_name = current_database() and schema_name = 'main'"
    return sorted(name for (name,) in marts.execute(query).fetchall())


def latest_audits(marts: Connection, table: str = "audits") -> dict[str, str]:
    """Return the id of each site's latest audit in a table."""
    if table not in table_names(marts):
        return {}
    return dict(marts.execute(f"select site_id, max(audit_id) from {table} group by site_id").fetchall())


def stamp(marts: Connection, project: Project) -> None:
    """Record the format and the models that made the file. It is a macro, so that every table is a user's table."""
    facts = f"{{format_version: {FORMAT_VERSION}, models: {literal(project.fingerprint)}}}"
    marts.execute(f"create or replace macro {_STAMP}() as {facts}")


def built_by(marts: Connection) -> str | None:
    """Return the fingerprint of the models that made the file, if any did."""
    try:
        facts = marts.execute(f"select {_STAMP}()").fetchall()[0][0]
    except duckdb.CatalogException:
        return None
    if facts["format_version"] > FORMAT_VERSION:
        raise UnknownFormatError("The warehouse was written by a later sitemap-audit. Upgrade this installation.")
    return str(facts["models"])


def describe(marts: Connection, project: Project) -> None:
    """Give every table and column its dbt description as a comment."""
    query = """
        select table_name, column_name, comment from duckdb_columns() where database_name = current_database()
        union all
        select table_name, null, comment from duckdb_tables() where database_name = current_database()
    """
    statements = [
        f'comment on column "{table}"."{column}" is {literal(text)}'
        if column
        else f'comment on table "{table}" is {literal(text)}'
        for table, column, comment in marts.execute(query).fetchall()
        if (text := project.descriptions.get((table, column))) and text != comment
    ]
    marts.execute(";".join(["begin", *statements, "commit"]))


def delete_site(marts: Connection, site_id: str) -> None:
    """Delete a site's rows from every table."""
    statements = [f'delete from "{name}" where site_id = {literal(site_id)}' for name in table_names(marts)]
    marts.execute(";".join(["begin", *statements, "commit"]))


def copy_tables(marts: Connection, names: list[str], target: Path) -> None:
    """Write some tables to a file of their own."""
    with replacing(target) as partial:
        marts.execute(f"attach {literal(partial)} as copied (storage_version '{STORAGE_VERSION}')")
        for name in names:
            marts.execute(f'create table copied."{name}" as select * from "{name}"')
        marts.execute("checkpoint copied; detach copied")


def export_parquet(marts: Connection, folder: Path) -> None:
    """Write each table as one Parquet file."""
    for name in table_names(marts):
        with replacing(folder / f"{name}.parquet") as partial:
            marts.execute(f'copy "{name}" to {literal(partial)} (format parquet, compression zstd)')
