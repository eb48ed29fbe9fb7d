"""Bring the exports to Parquet and to Postgres up to date with the published warehouse."""

from __future__ import annotations

from dataclasses import replace

import duckdb

from sitemap_ingest.errors import SitemapError, StorageError
from sitemap_ingest.settings.places import Place
from sitemap_ingest.settings.sites import Config
from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.export import export_parquet
from sitemap_ingest.warehouse.postgres.export import Exported, export_postgres
from sitemap_ingest.warehouse.published import open_published
from sitemap_ingest.warehouse.state import read_publication, write_publication

PARQUET, POSTGRES = "parquet", "postgres"


class ExportError(StorageError):
    """The warehouse is published, and an export of it has failed."""

    def __init__(self, message: str, kind: str) -> None:
        super().__init__(message)
        self.kind = kind


def destinations(config: Config) -> dict[str, Place]:
    """Return where each kind of export goes, if the settings ask for it."""
    places = {PARQUET: config.export_parquet, POSTGRES: config.export_postgres}
    return {kind: place for kind, place in places.items() if place}


def owed_exports(home: Home, config: Config) -> set[str]:
    """Return the kinds of export that have not been written since the last publish. It needs no lock."""
    kinds = destinations(config).keys()
    return kinds - read_publication(home).exported if kinds and home.has_warehouse() else set()


def export(home: Home, kind: str, place: Place) -> Exported | None:
    """Write one export, and return what has changed in Postgres. The caller holds the writer's lock."""
    changes = None
    with open_published(home) as marts:
        home.backend.confirm(home.writer_lock)
        try:
            if kind == POSTGRES:
                changes = export_postgres(marts, str(place))
            else:
                with storage_errors(place):
                    export_parquet(marts, place)
        except (SitemapError, duckdb.Error) as error:
            raise ExportError(str(error), kind) from None
    with storage_errors(home.path):
        last = read_publication(home)
        since, ever = (sorted({*kinds, kind}) for kinds in (last.exported, last.ever_exported))
        write_publication(home, replace(last, exported=since, ever_exported=ever))
    return changes
