from datetime import UTC, datetime

import pytest

from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.storage.reader import scan
from sitemap_ingest.warehouse.export import export_parquet
from sitemap_ingest.warehouse.marts import open_marts, table_names
from sitemap_ingest.warehouse.migration.shapes import reshape
from tests.support.stored import unpack


@pytest.fixture
def home(tmp_path):
    """The stored home with today's tables, in a folder whose name needs quoting in SQL, YAML and Jinja."""
    home = unpack(tmp_path / "it's {{ $5 }}")
    with open_marts(home.warehouse) as marts:
        stored = table_names(marts)
        for name, contract in PUBLISHED_TABLES.items():
            if name in stored:
                reshape(marts, contract)
            else:
                marts.execute(f"create table {name} as {scan([], contract)}")
        marts.execute("update submissions set ordinal = rowid + 1")
        marts.execute("update audits set finished_at = ?", [datetime.now(UTC)])
    return home


@pytest.fixture
def export(home):
    """Return a function that changes the warehouse, if it is given SQL, and exports it."""

    def export(change="select 1", *parameters):
        with open_marts(home.warehouse) as marts:
            marts.execute(change, parameters)
            export_parquet(marts, home.path.parent / "exports")
        return home.path.parent / "exports"

    return export
