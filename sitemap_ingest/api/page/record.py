"""What the published warehouse knows of one URL."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import duckdb

from sitemap_ingest.collect.memory import Row
from sitemap_ingest.errors import StorageError
from sitemap_ingest.parse.addresses import identity_key
from sitemap_ingest.storage.database import Connection
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.published import open_published

_LISTS = ("sitemaps", "linked_from", "crawler_visits", "history", "finding_history")


def read_record(home: Home, url_keys: Sequence[str], site_id: str | None) -> Row | None:
    """Return the record of the first of these URLs that any site knows. `site_id` is preferred among the sites."""
    with open_published(home) as warehouse:
        try:
            return next(filter(None, (_record(warehouse, key, site_id) for key in dict.fromkeys(url_keys))), None)
        except duckdb.Error as error:
            raise StorageError(
                f"{home.address(home.warehouse)} cannot be read: {error}. `sitemap-audit rebuild` makes it again."
            ) from error


def _record(warehouse: Connection, url_key: str, site_id: str | None) -> Row | None:
    # `links` has no key. Its URLs are normalised like one, except for the letter case of their escapes.
    alike = warehouse.execute("select distinct to_url from links where lower(to_url) = lower(?)", [url_key]).fetchall()
    spellings = [url for (url,) in alike if identity_key(url) == url_key]
    warehouse.execute("set variable url_key = ?", [url_key])
    warehouse.execute("set variable spellings = ?::varchar[]", [spellings])
    warehouse.execute("set variable site_id = ?::varchar", [site_id])
    for site in _rows(warehouse, "site"):
        warehouse.execute("set variable site_id = ?", [site["site_id"]])
        return site | {name: _rows(warehouse, name) for name in _LISTS}
    return None


def _rows(warehouse: Connection, name: str) -> list[Row]:
    query = (Path(__file__).parent / "queries" / f"{name}.sql").read_text(encoding="utf-8")
    return list(warehouse.sql(query).to_arrow_table().to_pylist())
