"""Describe the published tables as a source of another dbt project.

The text is made from the contracts and the models' descriptions each time, so it always fits the installed version.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import yaml

from sitemap_ingest.contracts.contract import Column, Contract
from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.database import literal
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.reader import sql_types
from sitemap_ingest.warehouse.postgres.names import SCHEMA, postgres_type

_NAME = "sitemap_audit"
_HEADER = "# Written by `sitemap-audit schema dbt`. Write it again after an upgrade.\n"
# Only `audits` grows with every run; the other tables may rightly stay as they are for weeks.
# With the default schedule, which is daily, one missed audit gives a warning and two give an error.
_FRESHNESS = {
    "audits": {
        "loaded_at_field": "finished_at",
        "freshness": {"warn_after": {"count": 26, "period": "hour"}, "error_after": {"count": 50, "period": "hour"}},
    }
}


def warehouse_source(home: Home) -> str:
    """Return a sources.yml for the warehouse. Its opening comment has the lines that profiles.yml needs."""
    attach = {"attach": [{"path": _verbatim(home.address(home.warehouse)), "alias": _NAME, "read_only": True}]}
    advice = "".join(f"#   {line}\n" for line in _dump(attach).splitlines())
    source = {
        "name": _NAME,
        "description": "The warehouse that sitemap-audit publishes.",
        "database": _NAME,
        "schema": "main",
    }
    return f"{_HEADER}# Add this to your dbt-duckdb target in profiles.yml:\n{advice}\n{_with_tables(source)}"


def exports_source(folder: str) -> str:
    """Return a sources.yml for the Parquet files in a folder or a bucket."""
    # dbt-duckdb replaces `$name` with each table's name, and `$$` with a dollar sign.
    location = f"read_parquet({literal(folder.replace('$', '$$') + '/$name.parquet')})"
    source = {
        "name": f"{_NAME}_exports",
        "description": "The Parquet files that sitemap-audit exports.",
        "config": {"meta": {"external_location": _verbatim(location), "formatter": "template"}},
    }
    return f"{_HEADER}\n{_with_tables(source)}"


def postgres_source() -> str:
    """Return a sources.yml for the tables that `export_postgres` loads."""
    source = {"name": _NAME, "description": "The tables that sitemap-audit loads into Postgres.", "schema": SCHEMA}
    return f"{_HEADER}\n{_with_tables(source, _postgres_types)}"


def _postgres_types(contract: Contract) -> dict[str, str]:
    return {column.name: postgres_type(column.type) for column in contract.columns}


def _with_tables(source: dict[str, Any], types_of: Callable[[Contract], dict[str, str]] = sql_types) -> str:
    project = Project()
    tables = [_table(contract, types_of(contract), project) for _, contract in sorted(PUBLISHED_TABLES.items())]
    return _dump({"version": 2, "sources": [source | {"tables": tables}]})


def _table(contract: Contract, types: dict[str, str], project: Project) -> dict[str, Any]:
    table: dict[str, Any] = {"name": contract.name, "description": _verbatim(project.descriptions[contract.name, None])}
    if contract.name in _FRESHNESS:
        table["config"] = _FRESHNESS[contract.name]
    if len(contract.key) > 1:
        # dbt's own `unique` test takes one expression, and row() makes one value of several columns.
        key = ", ".join(f'"{name}"' for name in contract.key)
        table["data_tests"] = [{"unique": {"column_name": f"row({key})"}}]
    table["columns"] = [
        {
            "name": column.name,
            "data_type": types[column.name],
            "description": _verbatim(project.descriptions[contract.name, column.name]),
            **_key_tests(column, contract),
        }
        for column in contract.columns
    ]
    return table


def _key_tests(column: Column, contract: Contract) -> dict[str, list[str]]:
    tests = ["unique"] if contract.key == (column.name,) else []
    if column.name in contract.key and column.required:
        tests.append("not_null")
    return {"data_tests": tests} if tests else {}


def _verbatim(text: str) -> str:
    """Keep dbt from reading a text as Jinja."""
    return f"{{% raw %}}{text}{{% endraw %}}" if re.search(r"\{[{%#]", text) else text


def _dump(document: object) -> str:
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=10_000)
