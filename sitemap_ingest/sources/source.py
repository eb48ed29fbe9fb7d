"""What the build needs to know of a kind of landed data."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa

from sitemap_ingest.contracts.contract import Contract
from sitemap_ingest.storage.database import Connection
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.reader import sql_types
from sitemap_ingest.storage.shelf import Shelf, site_of


@dataclass(frozen=True)
class Batch:
    """The landed data that one pass of the build takes. Each site's ids come oldest first."""

    new: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by source
    again: Sequence[str] = ()  # audits that history holds already, and that are only judged again
    firsts: Sequence[str] = ()  # audits with which their site's history begins
    has_more: bool = False

    @property
    def site_ids(self) -> list[str]:
        """The sites that it concerns."""
        return sorted({site_of(each) for ids in (self.again, *self.new.values()) for each in ids})

    def of_sites(self, site_ids: Collection[str]) -> Batch:
        """Return the part that concerns these sites."""

        def kept(ids: Sequence[str]) -> list[str]:
            return [each for each in ids if site_of(each) in site_ids]

        return Batch({source: kept(ids) for source, ids in self.new.items()}, kept(self.again), kept(self.firsts))


class Source(ABC):
    """A kind of immutable data that lands in the home at its own pace, and is loaded into raw tables."""

    name: str
    tables: Sequence[Contract]  # its raw tables
    # Whether its rows affect findings. If so, new rows make the build judge the site's latest audit again.
    joins_audits: bool

    @abstractmethod
    def landed(self, home: Home) -> dict[str, list[str]]:
        """Return the ids of what has landed, by site. An id is `<site>/<text that sorts by time>`."""

    @abstractmethod
    def load(self, connection: Connection, home: Home, batch: Batch) -> None:
        """Replace its raw tables with the batch's rows."""


class ShelvedSource(Source):
    """A source whose data lands as Parquet files under a manifest, and can be set aside when it is broken."""

    noun: str  # what one landing is called in messages

    @abstractmethod
    def shelf(self, home: Home) -> Shelf:
        """Return its manifests."""

    @abstractmethod
    def files(self, home: Home, landed_id: str) -> list[tuple[Contract, Path]]:
        """Return the files of one landing, each with the contract that it was written under."""

    def landed(self, home: Home) -> dict[str, list[str]]:
        return self.shelf(home).ids_by_site()


def load_table(connection: Connection, contract: Contract, rows: pa.Table) -> None:
    """Replace a raw table with these rows."""
    connection.register("arriving", rows)
    load_query(connection, contract, "select * from arriving")
    connection.unregister("arriving")


def load_query(connection: Connection, contract: Contract, query: str) -> None:
    """Replace a raw table with the rows of a query."""
    connection.execute(f"create schema if not exists raw; create or replace table raw.{contract.name} as {query}")


def load_nothing(connection: Connection, contract: Contract, labels: Sequence[str] = ()) -> None:
    """Replace a raw table with an empty one. `labels` names text columns that stand before the contract's."""
    types = dict.fromkeys(labels, "varchar") | sql_types(contract)
    columns = ", ".join(f'"{name}" {kind}' for name, kind in types.items())
    connection.execute(f"create schema if not exists raw; create or replace table raw.{contract.name} ({columns})")
