"""Run the dbt models without dbt, which takes seconds to start.

The models are rendered by plain Jinja, with stand-ins for `ref`, `source`, `var`, `config` and `has_rows`.
So a model may not use `adapter`, hooks or `run_query`. An incremental model runs as it would the first time.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache, partial
from types import CodeType
from typing import Any

import duckdb
import jinja2
import pyarrow as pa

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.database import Connection

_JINJA: dict[str, Any] = {"undefined": jinja2.StrictUndefined, "extensions": ["jinja2.ext.do"]}
_MACRO = re.compile(r"{%-?\s*macro (\w+)")


class Models:
    """Creates each model in a connection's default schema, when it is first needed."""

    def __init__(self, connection: Connection, project: Project, variables: Mapping[str, Any] | None = None) -> None:
        self._connection = connection
        self._project = project
        self._created: set[str] = set()
        self._macros: dict[str, Any] = {}
        # DuckDB binds a view again wherever it is used. For a small audit, that takes longer than running it.
        self._stored = {name for folder in ("rules", "triggers", "marts/history") for name in project.models_in(folder)}
        known = {**project.variables, **(variables or {})}
        self._jinja = jinja2.Environment(**_JINJA)
        self._jinja.globals.update(
            ref=self.create,
            source=lambda schema, table: f"raw.{table}",
            var=known.get,
            is_incremental=lambda: False,
        )
        for path, text in project.files.items():
            if path.startswith("macros/") and not path.startswith("macros/dbt_only/"):
                self._jinja.globals.update({name: partial(self._call, text, name) for name in _MACRO.findall(text)})
        self._jinja.globals["has_rows"] = self._has_rows

    def create(self, name: str) -> str:
        """Create a model or a seed and all that it depends on, and return its name in SQL."""
        if name not in self._created:
            self._created.add(name)
            if name in self._project.models:
                self._create_model(name)
            else:
                self._create_seed(name)
        return f'"{name}"'

    def table(self, name: str) -> pa.Table:
        """Return all rows of a model."""
        return self._connection.sql(f"select * from {self.create(name)}").to_arrow_table()

    def render(self, name: str) -> tuple[str, dict[str, Any]]:
        """Return a model's SQL and its own `config`, having created all that it depends on."""
        config: dict[str, Any] = {}
        template = self._template(self._project.files[self._project.models[name]])
        return template.render(config=lambda **options: config.update(options) or ""), config

    def _template(self, text: str) -> jinja2.Template:
        return jinja2.Template.from_code(self._jinja, _compile(text), self._jinja.globals)

    def _call(self, text: str, name: str, /, *arguments: Any, **options: Any) -> Any:
        """Call a macro. Its file is compiled only now, since one audit needs few of them."""
        if text not in self._macros:
            self._macros[text] = self._template(text).module
        return getattr(self._macros[text], name)(*arguments, **options)

    def _has_rows(self, table: str, condition: str = "true") -> bool:
        return bool(self._connection.execute(f"select 1 from raw.{table} where {condition} limit 1").fetchall())

    def _create_model(self, name: str) -> None:
        try:
            sql, config = self.render(name)
            is_table = name in self._stored or config.get("materialized") in ("table", "incremental")
            self._connection.execute(f'create or replace {"table" if is_table else "view"} "{name}" as {sql}')
        except (jinja2.TemplateError, duckdb.ProgrammingError, duckdb.DataError, KeyError) as error:
            if name not in self._project.variables["own_rules"]:
                raise
            path = f"{self._project.rules_dir}/{name}.sql"
            raise SettingsError(f"The rule {path} does not run. Correct it: {error}") from error

    def _create_seed(self, name: str) -> None:
        """Every column is text here, so a staging model casts a seed before anything else reads it."""
        rows = self._project.seed(name)
        columns = {column: pa.array([row[column] or None for row in rows], pa.string()) for column in rows[0]}
        self._connection.from_arrow(pa.table(columns)).create(name)


@lru_cache(maxsize=1024)
def _compile(text: str) -> CodeType:
    """Compiling is a third of a small audit's time, and a process may run many audits."""
    return jinja2.Environment(**_JINJA).compile(text)
