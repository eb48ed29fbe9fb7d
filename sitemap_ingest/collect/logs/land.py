"""Reads what is new in a site's log files, and lands it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pyarrow as pa

from sitemap_ingest.collect.files import FileOutcome, Warn, configured_files, opened, warn_of
from sitemap_ingest.collect.logs.archive import ROWS_IN_A_PART, LogArchive
from sitemap_ingest.collect.logs.bookmarks import Bookmark, bookmark_at, digest, opening_of
from sitemap_ingest.collect.logs.copies import CopyFilter, period_of
from sitemap_ingest.collect.logs.urls import SiteUrls
from sitemap_ingest.collect.logs.verification import Verifier
from sitemap_ingest.contracts.contract import TEXT
from sitemap_ingest.contracts.logs import LOG_HOURS, LOG_IMPORTS, LOG_REQUESTS
from sitemap_ingest.errors import SourceError
from sitemap_ingest.parse.logs.content import LogContent
from sitemap_ingest.parse.logs.fields import HOUR
from sitemap_ingest.parse.logs.lines import TAIL_BYTES, LogPosition
from sitemap_ingest.parse.logs.reader import READER_VERSION, LogReader
from sitemap_ingest.settings.crawlers import CRAWLERS
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.imports import Imports


def land_configured_logs(imports: Imports, site: Site, warn: Warn) -> list[FileOutcome]:
    """Land what is new under `logs.paths`. Whatever goes wrong with a file is a warning."""
    paths = configured_files(site.logs.paths, "logs.paths", warn)
    outcomes = _land(imports, site, paths, warn, is_routine=True) if paths else []
    warn_of(outcomes, warn)
    return outcomes


def land_log_files(imports: Imports, site: Site, paths: Sequence[Path], warn: Warn) -> list[FileOutcome]:
    """Land what is new in files that the user has named."""
    return _land(imports, site, paths, warn, is_routine=False)


def _land(imports: Imports, site: Site, paths: Sequence[Path], warn: Warn, *, is_routine: bool) -> list[FileOutcome]:
    with imports.landing(site.name) as store:
        archive = LogArchive(imports, site.name, store)
        collector = _Collector(site, archive, Verifier(site, warn), may_grow=is_routine)
        outcomes = [collector.take(path) for path in dict.fromkeys(paths)]
        archive.flush()
    if is_routine and archive.bookmarks.has_read_any:
        # Sites that share a folder of logs meet each other's files in every run.
        return [outcome for outcome in outcomes if outcome.path not in collector.of_other_hosts]
    return outcomes


class _Collector:
    """Takes the files of one landing, one after another."""

    def __init__(self, site: Site, archive: LogArchive, verifier: Verifier, *, may_grow: bool) -> None:
        self.of_other_hosts: set[Path] = set()
        self._site = site
        self._archive = archive
        self._verifier = verifier
        self._may_grow = may_grow
        self._urls = SiteUrls(site)
        self._item = 1
        # A file that was of no use gets another chance when one of these changes.
        logs = site.logs
        self._settings = repr((READER_VERSION, logs.format, dict(logs.json_keys), site.url, sorted(self._urls.hosts)))

    def take(self, path: Path) -> FileOutcome:
        try:
            with opened(path) as file:
                content = LogContent(file)
                file_digest = digest(self._settings.encode() + content.sample(TAIL_BYTES))
                outcome = FileOutcome(path)
                if not (bookmark := self._archive.bookmarks.of_same_file(file_digest)):
                    outcome, bookmark = self._read(path, content, file_digest)
                    self._archive.add_bookmark(bookmark)
        except SourceError as error:
            return FileOutcome(path, error=str(error))
        if bookmark.is_of_other_hosts:
            self.of_other_hosts.add(path)
        return replace(outcome, error=bookmark.error, is_empty=not bookmark.offset)

    def _read(self, path: Path, content: LogContent, file_digest: str) -> tuple[FileOutcome, Bookmark]:
        opening = opening_of(content)
        start = self._archive.bookmarks.position_in(content, opening)
        reader = LogReader(content, self._site.logs, start, self._urls.is_own)
        unread = bookmark_at(LogPosition(), file_digest, [])
        try:
            kept, times = self._add_requests(reader, opening)
        except SourceError as error:
            return FileOutcome(path), replace(unread, error=str(error))
        tally = reader.tally
        if not start.offset and not tally.period:
            if not tally.other_hosts:
                return FileOutcome(path, warning=reader.problem()), unread
            error_text = (
                f"has no lines of {self._site.url}, only of {', '.join(sorted(tally.other_hosts))}. "
                "If the log knows the site by such a name, add it to `logs.hosts`."
            )
            return FileOutcome(path), replace(unread, error=error_text, is_of_other_hosts=True)
        outcome = FileOutcome(path, tally.lines, kept, reader.problem())
        if tally.lines:
            self._add_import(outcome, reader)
        bookmark = bookmark_at(reader.position, file_digest, opening)
        return outcome, replace(
            bookmark, first_request_at=min(times, default=None), last_request_at=max(times, default=None)
        )

    def _add_requests(self, reader: LogReader, opening: list[int]) -> tuple[int, list[datetime]]:
        """Return how many requests were new, and the first and last time of each part of them."""
        copies = CopyFilter(self._archive.requests)
        kept, times = 0, list[datetime]()
        for part, is_last in _in_large_parts(reader.requests(may_grow=self._may_grow)):
            labelled = part.append_column("log_key", pa.repeat(opening[0] if opening else 0, part.num_rows))
            is_shorter = is_last and self._archive.bookmarks.has_longer(opening, reader.position.offset)
            new = copies.new_among(labelled, may_be_earlier_copy=is_shorter)
            if new.num_rows:
                self._archive.add(LOG_REQUESTS, self._stored_form(new))
                kept += new.num_rows
                times += period_of(new)
        return kept, times

    def _stored_form(self, requests: pa.Table) -> pa.Table:
        """Columns that the contract lacks, such as the IP addresses, end here."""
        columns = dict(zip(requests.column_names, requests.columns, strict=True)) | {
            "item": pa.repeat(self._item, requests.num_rows),
            "crawler_kind": pa.array([CRAWLERS[name].kind for name in requests["crawler"].to_pylist()], TEXT),
            "url": self._urls.of(requests),
            "verification": self._verifier.of(requests),
        }
        return LOG_REQUESTS.table_of_columns(columns)

    def _add_import(self, outcome: FileOutcome, reader: LogReader) -> None:
        tally = reader.tally
        period_start, period_end = tally.period or (None, None)
        row = {
            "item": self._item,
            "name": str(outcome.path).encode(errors="replace").decode(),
            "format": tally.layout or "unknown",
            "imported_at": datetime.now(UTC),
            "rows_read": outcome.rows_read,
            "rows_kept": outcome.rows_kept,
            "rows_unreadable": tally.unreadable,
            "period_start": period_start,
            "period_end": period_end,
            "problem": outcome.warning and f"The file {outcome.warning}",
        }
        self._archive.add(LOG_IMPORTS, LOG_IMPORTS.table([row]))
        hours = [{"item": self._item, "hour": hour * HOUR} for hour in sorted(tally.hours)]
        self._archive.add(LOG_HOURS, LOG_HOURS.table(hours))
        self._item += 1


def _in_large_parts(tables: Iterable[pa.Table]) -> Iterator[tuple[pa.Table, bool]]:
    """Yield the rows in fewer parts, none of them empty, each with whether it is the last."""
    gathered: list[pa.Table] = []
    rows = 0
    for table in filter(len, tables):
        if rows >= ROWS_IN_A_PART:
            yield pa.concat_tables(gathered), False
            gathered, rows = [], 0
        gathered.append(table)
        rows += table.num_rows
    if gathered:
        yield pa.concat_tables(gathered), True
