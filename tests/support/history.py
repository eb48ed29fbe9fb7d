"""Build the history models batch after batch, as dbt's incremental runs do, without starting dbt."""

from sitemap_ingest.contracts.raw import RAW_TABLES
from sitemap_ingest.judge.project import Project
from sitemap_ingest.judge.runner import Models
from sitemap_ingest.sources.audits import load_raw, load_table
from sitemap_ingest.storage.database import connect

PROJECT = Project()
HISTORY_MODELS = PROJECT.models_in("marts/history")


class History:
    """The history tables of one warehouse. `written` has the number of rows that the last build wrote to each."""

    def __init__(self, models=HISTORY_MODELS, connection=None):
        self.connection = connection or connect()
        self.written = {}
        self._names = models

    def build(self, *audits, already_built=()):
        """Add stored audits, oldest first."""
        load_raw(self.connection, audits, already_built=already_built)
        self.run()

    def build_rows(self, raw, given):
        """Add audits from the rows of raw tables. `given` has Arrow tables that stand for models, as in a unit test."""
        self.connection.execute("create schema if not exists raw")
        for name, contract in RAW_TABLES.items():
            load_table(self.connection, contract, contract.table(raw.get(name, ())))
        self.run(given)

    def run(self, given=None):
        models = _IncrementalModels(self.connection, self.written, given or {})
        for name in self._names:
            models.create(name)

    def sql(self, query):
        return [tuple(row.values()) for row in self.connection.sql(query).to_arrow_table().to_pylist()]


class _IncrementalModels(Models):
    def __init__(self, connection, written, given):
        super().__init__(connection, PROJECT)
        self._written = written
        self._given = given

    def _create_seed(self, name):
        self._connection.execute(f"drop table if exists {name}")
        super()._create_seed(name)

    def _create_model(self, name):
        if name in self._given:
            self._connection.register(name, self._given[name])
        elif name in HISTORY_MODELS:
            self._increment(name)
        else:
            super()._create_model(name)

    def _increment(self, name):
        execute = self._connection.execute
        config = {}
        sql = self._jinja.from_string(PROJECT.files[PROJECT.models[name]]).render(
            config=lambda **options: config.update(options) or "",
            is_incremental=lambda: name in self._written,
            this=name,
        )
        execute(f"create or replace table increment as {sql}")
        execute(f"create table if not exists {name} as from increment limit 0")
        if key := config.get("unique_key"):
            is_same = " and ".join(f"increment.{column} = {name}.{column}" for column in key)
            execute(f"delete from {name} where exists (from increment where {is_same})")
        self._written[name] = execute(f"insert into {name} by name from increment").fetchone()[0]
