"""`sitemap-audit sql`."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from sitemap_cli.options.home import DEFAULT_HOME, HomeOption
from sitemap_cli.options.output import FormatOption, OutputOption, format_for, refuse_overwriting
from sitemap_cli.output.terminal import say
from sitemap_ingest.errors import SettingsError


def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="DuckDB SQL, or - to read it from stdin.")],
    home: HomeOption = DEFAULT_HOME,
    form: FormatOption = None,
    output: OutputOption = None,
    table: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=FILE", help="Add your CSV or xlsx file as a table, with a url_key. Repeatable."),
    ] = None,
) -> None:
    """Query the published warehouse. `show tables` lists what is there."""
    import pyarrow as pa

    from sitemap_cli.output.rows import ROWS_AT_ONCE, destination, row_writer
    from sitemap_ingest.api.own_table import read_own_table
    from sitemap_ingest.storage.home import Home
    from sitemap_ingest.warehouse.published import open_published

    chosen = format_for(form, output)
    stored, own_files = Home.at(home), _own_files(table or [])
    refuse_overwriting([output], [stored.warehouse, *own_files.values()])
    text = sys.stdin.buffer.read().decode("utf-8-sig", "replace") if query == "-" else query
    with open_published(stored) as warehouse:
        for name, path in own_files.items():
            warehouse.register(name, read_own_table(path, warn=say))
        warehouse.execute("set enable_external_access = false")
        with _query_errors():
            result = warehouse.sql(text)
            if result is None:
                raise SettingsError('The query gives no table. End it with a select, or try "show tables".')
            batches = result.arrow(ROWS_AT_ONCE)
        with destination(output) as file, row_writer(file, batches.schema, chosen) as write:
            while True:
                with _query_errors():
                    batch = next(batches, None)
                if batch is None:
                    break
                write(pa.Table.from_batches([batch]))


def _own_files(options: list[str]) -> dict[str, Path]:
    """Return the file for each table name. A name must not hide a published table, or another file's."""
    from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES

    files: dict[str, Path] = {}
    for option in options:
        if not (parts := re.fullmatch(r"(?!\d)(\w+)=(.+)", option)):
            raise SettingsError(f"--table takes a name and a file, as in --table sales=sales.csv, not {option!r}.")
        name = parts[1].lower()
        if name in files or name in PUBLISHED_TABLES:
            raise SettingsError(f"There is a table called {name} already. Choose another name, such as my_{name}.")
        files[name] = Path(os.path.expanduser(parts[2]))  # noqa: PTH111 (Path's can raise)
    return files


@contextmanager
def _query_errors() -> Iterator[None]:
    """A query can also fail after its first rows, and Arrow reports that as an OSError."""
    import duckdb

    try:
        yield
    except duckdb.PermissionException as error:
        raise SettingsError(
            f"The query reaches outside the warehouse. Write files with --output, or open it in DuckDB. {error}"
        ) from error
    except (duckdb.Error, OSError) as error:
        raise SettingsError(f"The query failed. {error}") from error
