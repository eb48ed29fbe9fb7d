"""Choose the landed data that a build takes, and set aside what is damaged."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, partial

from sitemap_ingest.collect.land import is_in_the_future
from sitemap_ingest.errors import ContractError, StorageError
from sitemap_ingest.sources.registry import AUDIT_SOURCE, SOURCES
from sitemap_ingest.sources.source import Batch, ShelvedSource, Source
from sitemap_ingest.storage.home import Home
from sitemap_ingest.storage.reader import DamagedFileError, verify
from sitemap_ingest.storage.shelf import site_of
from sitemap_ingest.warehouse.culprits import set_aside
from sitemap_ingest.warehouse.stamp import Stamp

# A long backlog, as in a rebuild, is taken in several passes, so that the scratch file stays small.
MAX_ROWS = 10_000_000
MAX_AUDITS = 2_000

Pending = dict[Source, dict[str, list[str]]]


def pending(home: Home, stamp: Stamp, sources: Sequence[Source] = SOURCES) -> Pending:
    """Return what has landed and is not built, by source and site. A source without any is left out."""
    found: Pending = {}
    with home.backend.snapshot():
        for source in sources:
            for site_id, ids in source.landed(home).items():
                if new := [each for each in ids if each > stamp.last(source.name, site_id)]:
                    found.setdefault(source, {})[site_id] = new
    return found


def next_batch(home: Home, stamp: Stamp, logic: str, sources: Sequence[Source] = SOURCES) -> Batch:
    """Return the next batch, filled site by site. A site's logs and other data are added after all of its audits.

    Every file is verified. What is new and damaged is set aside, and raises ContractError.
    """
    waiting = pending(home, stamp, sources)
    audits = waiting.pop(AUDIT_SOURCE, {})
    others = {site_id for by_site in waiting.values() for site_id in by_site}
    judged_sites = home.landing.site_ids() if AUDIT_SOURCE in sources else []
    new: dict[str, list[str]] = {source.name: [] for source in sources}
    again: list[str] = []
    firsts: list[str] = []
    row_count = 0
    rows_unless_damaged = cache(partial(_rows_unless_damaged, home))
    _fetch_ahead(home, [each for ids in audits.values() for each in ids][:MAX_AUDITS])
    for site_id in sorted({*judged_sites, *others}):
        is_joined = any(source.joins_audits and site_id in by_site for source, by_site in waiting.items())
        wanted = _to_judge_again(home, stamp, site_id, logic, is_joined, site_id in audits) if judged_sites else []
        # An older audit must not take the place of the latest, if that is damaged.
        old = wanted if wanted and rows_unless_damaged(wanted[-1]) is not None else []
        for audit_id in (*old, *audits.get(site_id, ())):
            if row_count >= MAX_ROWS or len(again) + len(new[AUDIT_SOURCE.name]) >= MAX_AUDITS:
                return Batch(new, again, firsts, has_more=True)
            if audit_id not in old:
                row_count += _verified(home, AUDIT_SOURCE, audit_id)
                new[AUDIT_SOURCE.name].append(audit_id)
                if audit_id == audits[site_id][0] and not stamp.last(AUDIT_SOURCE.name, site_id):
                    firsts.append(audit_id)
            elif (count := rows_unless_damaged(audit_id)) is not None:
                row_count += count
                again.append(audit_id)
        for source, by_site in waiting.items():
            for landed_id in by_site.get(site_id, ()):
                row_count += _verified(home, source, landed_id) if isinstance(source, ShelvedSource) else 0
                new[source.name].append(landed_id)
    return Batch(new, again, firsts)


def refuse_dropped_future(home: Home, built: Iterable[str]) -> None:
    """Raise if history still holds a future-dated audit that was set aside, since new audits would sort before it."""
    for audit_id in filter(is_in_the_future, built):
        if audit_id not in home.landing.ids(site_of(audit_id)):
            raise StorageError(
                f"History still holds the audit {audit_id}, which a wrong clock dated. "
                "Run `sitemap-audit rebuild --without-future` to its end."
            )


def _fetch_ahead(home: Home, audit_ids: Sequence[str]) -> None:
    """Download many audits at once. Damage is met again when each is verified."""

    def fetch(audit_id: str) -> None:
        with suppress(DamagedFileError):
            AUDIT_SOURCE.files(home, audit_id)

    if home.backend.is_remote:
        home.backend.each(fetch, audit_ids)


def _to_judge_again(home: Home, stamp: Stamp, site_id: str, logic: str, is_joined: bool, has_new: bool) -> list[str]:
    """Return a site's published audits that must go through the models again.

    Those are the audits that an earlier release built, or else the latest one if the models or its logs have changed.
    """
    last, judged = stamp.last(AUDIT_SOURCE.name, site_id), stamp.judged.get(site_id, {})
    built = [audit_id for audit_id in home.landing.ids(site_id) if audit_id <= last]
    unseen = [audit_id for audit_id in built if audit_id > judged.get("audit_id", "")]
    wanted = unseen or (built[-1:] if built and not has_new and (is_joined or judged["models"] != logic) else [])
    return wanted if wanted[-1:] == [last] else []


def _verified(home: Home, source: ShelvedSource, landed_id: str) -> int:
    try:
        return verified_rows(home, source, landed_id)
    except DamagedFileError as error:
        raise ContractError(set_aside(home, source, landed_id, error)) from error


def _rows_unless_damaged(home: Home, audit_id: str) -> int | None:
    """A damaged audit that is already published is skipped. Its site keeps its tables until the next audit."""
    try:
        return verified_rows(home, AUDIT_SOURCE, audit_id)
    except DamagedFileError:
        return None


def verified_rows(home: Home, source: ShelvedSource, landed_id: str) -> int:
    """Return the number of rows in one landing, or raise DamagedFileError."""
    return sum(verify(path) for _, path in source.files(home, landed_id))
