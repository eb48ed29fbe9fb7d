"""The checkpoint is a copy of the history tables. A rebuild starts from it once old audits have been pruned."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from sitemap_ingest.contracts.sitemaps import AUDITS
from sitemap_ingest.errors import StorageError
from sitemap_ingest.sources.registry import AUDIT_SOURCE, SOURCES
from sitemap_ingest.sources.source import ShelvedSource
from sitemap_ingest.storage.database import connect, literal
from sitemap_ingest.storage.files import partial_file, storage_errors
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.landing import Landing
from sitemap_ingest.storage.reader import DamagedFileError
from sitemap_ingest.storage.shelf import site_of
from sitemap_ingest.warehouse import marts
from sitemap_ingest.warehouse.batch import refuse_dropped_future, verified_rows
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.stamp import read_stamp, write_stamp
from sitemap_ingest.warehouse.writer import replace_checkpoint

_Landing = tuple[str, str]  # the name of a source, and the id of an audit or an import


class Replay(NamedTuple):
    """What the user should know of a replay, and whether it found landed data damaged."""

    messages: list[str]
    has_damage: bool


def write_checkpoint(build: Build) -> None:
    """Copy the history tables from the private marts, which must be complete."""
    home = build.home
    with marts.open_marts(build.marts_path) as connection, partial_file(home.checkpoint) as partial:
        stamp, stored = read_stamp(connection), marts.table_names(connection)
        connection.execute(f"attach {literal(partial)} as copied (storage_version '{marts.STORAGE_VERSION}')")
        for name in sorted(set(stored) & set(build.project.models_in("marts/history"))):
            connection.execute(f'create table copied."{name}" as select * from "{name}"')
        connection.execute("use copied")
        write_stamp(connection, stamp.of_history())
        connection.execute("use marts; checkpoint copied; detach copied")
        replace_checkpoint(home, partial)


def start_replay(build: Build, dropped: Collection[str] = ()) -> Replay:
    """Make the next builds replay the landed data.

    A replay loses nothing that is published, except the audits in `dropped`. If it would need an audit or an import
    that is lost or damaged, the published tables are kept, and their history becomes the new checkpoint.
    """
    home, messages = build.home, []
    checkpoint = home.address(home.checkpoint)
    with storage_errors(home.path):
        # An analyst may hold the published file, so its private copy is read.
        published = set()
        if build.start_from(home.warehouse):
            build.restore_ledger()
            published = _landings_in(build.marts_path)
        kept = _landings_in(home.backend.fetch(home.checkpoint))
        wanted = published - {(AUDIT_SOURCE.name, audit_id) for audit_id in dropped}
        # The checkpoint holds only history. The other tables need each site's latest audit.
        latest = {site_of(each): (name, each) for name, each in sorted(wanted) if name == AUDIT_SOURCE.name}
        lost, damaged = _faults(home, (wanted - kept) | set(latest.values()))
        refuse_dropped_future(home, (each for name, each in lost if name == AUDIT_SOURCE.name))
        faults = [*damaged, *lost.values()]
        if stuck := sorted(each for each in dropped if (AUDIT_SOURCE.name, each) in (published if faults else kept)):
            raise StorageError(
                f"The audit {stuck[0]} cannot be taken out of history, because data before it is no longer landed. "
                f"Restore an earlier {checkpoint}, or start the site afresh with "
                f"`sitemap-audit prune --forget {site_of(stuck[0])}`."
            )
        if faults:
            write_checkpoint(build)
            with marts.open_marts(build.marts_path) as connection:
                write_stamp(connection, read_stamp(connection).of_history())
            others = f" {len(faults) - 1:,} more cannot be read either." if faults[1:] else ""
            message = (
                f"{faults[0]}{others} So history cannot be replayed. The published history is kept, as the new "
                f"{checkpoint}, and each site's latest audit is judged again if it can be read."
            )
            return Replay([message], bool(damaged))
        if not kept and not published:
            messages += [
                f"{site_id} had earlier audits, and no {checkpoint} holds them. Its history begins with the "
                "oldest that is landed. If you have a backup of that file, restore it and rebuild again."
                for site_id in home.landing.site_ids()
                if _had_earlier_audits(home.landing, site_id)
            ]
        build.start_from_checkpoint()
    return Replay(messages, has_damage=False)


def _faults(home: Home, landings: set[_Landing]) -> tuple[dict[_Landing, str], list[str]]:
    """Describe those of the audits and imports that are no longer landed, and those that are damaged."""
    lost, damaged = {}, []
    for source in (source for source in SOURCES if isinstance(source, ShelvedSource)):
        landed = {each for ids in source.landed(home).values() for each in ids}
        for landed_id in sorted(each for name, each in landings if name == source.name):
            if landed_id not in landed:
                lost[source.name, landed_id] = f"The {source.noun} {landed_id} is no longer landed."
                continue
            try:
                verified_rows(home, source, landed_id)
            except DamagedFileError as error:
                damaged.append(f"The {source.noun} {landed_id} cannot be read. {str(error).rstrip('.')}.")
    return lost, damaged


def _landings_in(database: Path) -> set[_Landing]:
    """Return the audits and imports in a file's history: none if it is missing or damaged."""
    if not marts.is_readable(database):
        return set()
    with connect(database, read_only=True) as connection:
        queries = {"audits": f"{literal(AUDIT_SOURCE.name)}, audit_id", "imports": "source, import_id"}
        return {
            landing
            for table in queries.keys() & marts.table_names(connection)
            for landing in connection.execute(f"select {queries[table]} from {table}").fetchall()
        }


def _had_earlier_audits(landing: Landing, site_id: str) -> bool:
    try:
        return any(not landing.open(first).read(AUDITS)["is_first"][0].as_py() for first in landing.ids(site_id)[:1])
    except DamagedFileError:
        return False
