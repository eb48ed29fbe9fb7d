"""Get one target's bytes and parse them, or reuse what an earlier audit stored."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING

import pyarrow as pa

from sitemap_ingest.collect.lazy_client import LazyClient
from sitemap_ingest.collect.memory import Memory, Row
from sitemap_ingest.collect.plan import Plan
from sitemap_ingest.collect.sitemaps.targets import SitemapTarget, head_of
from sitemap_ingest.contracts.entries import DOCUMENT_COLUMNS, ENTRIES
from sitemap_ingest.parse.addresses import identity_key
from sitemap_ingest.parse.sitemaps.archive import Archive, Member, read_archive
from sitemap_ingest.parse.sitemaps.reader import PARSER_VERSION, parse_sitemap
from sitemap_ingest.storage.audits import AuditStore
from sitemap_ingest.storage.reader import read_rows

if TYPE_CHECKING:
    from sitemap_ingest.net.reply import Reply

_OF_THE_BYTES = ("file_key", "bytes", *(column.name for column in DOCUMENT_COLUMNS))
_OF_THE_DOWNLOAD = ("content_type", "charset", "downloaded_at", "etag", "last_modified_raw", "last_modified")
_OF_THE_REQUEST = ("final_url", "served_key", "status", "redirect_chain", "cookieless", "fetched_at")
# What the walk needs of rows that are already stored.
_REUSED_COLUMNS = ["loc", "url", "url_key", "origin", "lastmod"]
_HEAD_BYTES = 8192
_COME_BACK_LATER = (429, 503)
# Parsing a small file is mostly Python, so threads that do it at once only fight over the interpreter.
_SMALL_BYTES = 16 * 1024
_ONE_SMALL_FILE = threading.Lock()


@dataclass
class SitemapDocument:
    """What reading a target gave."""

    facts: Row  # its columns of `sources`
    entries: pa.Table | None = None  # None unless it is a sitemap
    members: list[SitemapDocument] = field(default_factory=list)  # of an archive
    problems: list[Row] = field(default_factory=list)  # what the parser had to leave out
    head: bytes = b""  # its first bytes, as they arrived

    @property
    def is_too_large(self) -> bool:
        """Whether reading it, or one of its members, stopped at the size limit."""
        return any(part.facts.get("error_class") == "too_large" for part in (self, *self.members))


class Reader:
    """Reads targets, from any thread. Without a store nothing is kept and nothing is validated."""

    def __init__(self, plan: Plan, client: LazyClient, store: AuditStore | None, memory: Memory) -> None:
        self._plan = plan
        self._client = client
        self._store = store
        self._memory = memory

    def within(self, max_bytes: int) -> Reader:
        """Return a reader that gives up on a file at this size."""
        limits = self._plan.limits.model_copy(update={"max_bytes": max_bytes})
        return Reader(replace(self._plan, limits=limits), self._client, self._store, self._memory)

    def read(self, target: SitemapTarget, is_known: Callable[[str], bool] | None = None) -> SitemapDocument:
        """Read a target. A redirect to an address that `is_known` is not followed, and gives no entries."""
        if target.is_local:
            return self._read_local(target)
        sitemap_id = target.sitemap_id(self._plan.site_id)
        previous = self._memory.sources[sitemap_id] if sitemap_id in self._memory.reusable else None
        if previous and is_fresh(previous, self._plan.refetch_after):
            return self._reuse(previous, _pick(previous, _OF_THE_DOWNLOAD + _OF_THE_REQUEST))
        reply = self._get(target, conditions(previous), is_known)
        if reply.status == 304 and previous:
            if reply.final_url == previous["final_url"]:
                facts = _request_facts(reply) | self._cookie_facts(target, reply)
                return self._reuse(previous, facts | _pick(previous, _OF_THE_DOWNLOAD))
            reply = self._get(target, {}, is_known)  # The ETag and date were those of another file.
        facts = _request_facts(reply)
        if reply.error_class:
            return SitemapDocument(facts | self._failure_facts(reply))
        if reply.location:
            return SitemapDocument(facts | _redirect_facts(reply, reply.location))
        facts |= _download_facts(reply) | self._cookie_facts(target, reply)
        file_key = self._file_key(reply.body, reply.charset)
        if previous and previous["file_key"] == file_key:
            return self._reuse(previous, facts)
        return self._parse(reply.body, file_key, facts)

    def _get(self, target: SitemapTarget, headers: dict[str, str], is_known: Callable[[str], bool] | None) -> Reply:
        get = partial(self._client.started().get, headers=headers, max_bytes=self._plan.limits.max_bytes)
        reply = get(target.address, stop_at=is_known)
        if target.may_use_http and reply.error_class in ("connection", "tls"):
            plain = get(target.address.replace("https:", "http:", 1))
            return plain if plain.status else reply
        return reply

    def _cookie_facts(self, target: SitemapTarget, reply: Reply) -> Row:
        if not (self._store and reply.has_returned_cookie):
            return {}
        from sitemap_ingest.net.cookieless import ask_without_cookies

        return {"cookieless": ask_without_cookies(self._client.started().get, target.address)[0]}

    def _failure_facts(self, reply: Reply) -> Row:
        """A CMS may send a sound sitemap with the status of the page that it did not find. Its entries are not used."""
        failure: Row = {"error_class": reply.error_class, "error": reply.error}
        if reply.error_class != "http_status" or reply.status in _COME_BACK_LATER or not reply.body:
            return failure
        body = parse_sitemap(reply.body, charset=reply.charset, limits=self._plan.limits, validate=False).facts
        if body["kind"] not in ("urlset", "index") or not body["entry_count"]:
            return failure
        error = (
            f"{reply.final_url} answered {reply.status}, but its body is a sitemap. "
            "Search engines go by the status, so make it 200."
        )
        return failure | {"error": error, "holds_sitemap": True}

    def _reuse(self, previous: Row, facts: Row) -> SitemapDocument:
        assert self._store, "rows can only be reused from a store"
        entries = read_rows([self._store.entries_path(previous["file_key"])], ENTRIES, _REUSED_COLUMNS)
        return SitemapDocument(facts | _pick(previous, _OF_THE_BYTES), entries)

    def _read_local(self, target: SitemapTarget) -> SitemapDocument:
        facts: Row = {"final_url": target.address, "served_key": target.url_key}
        data = target.data or b""
        limit = self._plan.limits.max_bytes
        if target.path:
            facts["local_path"] = target.address
            try:
                data = head_of(target.path, limit + 1)
            except OSError as error:
                cause = f"The file cannot be read: {error.strerror}. Check the path."
                return SitemapDocument(facts | {"error_class": "unreadable_file", "error": cause})
        if len(data) > limit:
            cause = f"The file is larger than {limit:,} bytes. Split it, or raise max_bytes."
            return SitemapDocument(facts | {"error_class": "too_large", "error": cause})
        if archive := read_archive(data, self._plan.limits):
            return self._unpack(archive, facts | {"bytes": len(data), "format": "tar"})
        return self._parse(data, self._file_key(data, None), facts)

    def _unpack(self, archive: Archive, facts: Row) -> SitemapDocument:
        def of_member(name: str) -> Row:
            return {"final_url": f"{facts['final_url']}#archive-member:{name}", "local_path": facts.get("local_path")}

        members = [self._read_member(member, of_member(member.name)) for member in archive.members]
        if not archive.error_class:
            return SitemapDocument(facts | {"state": "container"}, members=members)
        failure = {"error_class": archive.error_class, "error": archive.error}
        if not archive.failed_member:
            return SitemapDocument(facts | failure)
        members.append(SitemapDocument(of_member(archive.failed_member) | failure))
        return SitemapDocument(facts | {"state": "container"}, members=members)

    def _read_member(self, member: Member, facts: Row) -> SitemapDocument:
        reason = member.skip_reason
        if not reason:
            document = self._parse(member.data, self._file_key(member.data, None), facts)
            wanted = "text" if member.name.lower().removesuffix(".gz").endswith(".txt") else "urlset"
            if document.facts["kind"] == wanted or document.facts.get("error_class") in ("malformed_gzip", "too_large"):
                return document
            reason = document.facts.get("error") or "It is not a urlset or a list of URLs. Audit it on its own."
        skipped = SitemapDocument(facts | {"state": "skipped", "error_class": "not_sitemap", "error": reason})
        severity = "warning" if member.is_unsafe_name else "info"
        skipped.problems.append({"severity": severity, "category": "decompression", "message": reason})
        return skipped

    def _file_key(self, data: bytes, charset: str | None) -> str | None:
        if not self._store:
            return None
        digest = hashlib.sha256(f"{PARSER_VERSION} {charset} {self._plan.limits.max_file_entries} ".encode())
        digest.update(data)
        return digest.hexdigest()[:32]

    def _parse(self, data: bytes, file_key: str | None, facts: Row) -> SitemapDocument:
        with _ONE_SMALL_FILE if len(data) < _SMALL_BYTES else nullcontext():
            return self._parse_and_keep(data, file_key, facts)

    def _parse_and_keep(self, data: bytes, file_key: str | None, facts: Row) -> SitemapDocument:
        parsed = parse_sitemap(data, charset=facts.get("charset"), limits=self._plan.limits, validate=bool(self._store))
        facts = facts | parsed.facts | {"bytes": len(data)}
        head = data[:_HEAD_BYTES]
        if parsed.error_class:
            return SitemapDocument(facts | {"error_class": parsed.error_class, "error": parsed.error}, head=head)
        if self._store and file_key:
            self._store.keep_file(file_key, parsed.entries, parsed.faults)
        return SitemapDocument(
            facts | {"file_key": file_key}, parsed.entries, problems=_losses(facts, parsed.faults), head=head
        )


def _losses(facts: Row, faults: pa.Table) -> list[Row]:
    """Return a problem if a file was read only in part. `read` runs no rules, so nothing else would report it."""
    if facts["is_whole"]:
        return []
    last = faults.slice(max(faults.num_rows - 1000, 0)).to_pylist()
    causes = [fault for fault in last if fault["kind"] in ("gzip_corrupt", "limit")]
    cause = causes[0]["detail"] if causes else "It ends early, or a <loc> stands outside any entry. Generate it again."
    category = "decompression" if causes and causes[0]["kind"] == "gzip_corrupt" else "classification"
    message = f"Only {facts['entry_count']:,} entries could be read, and more may be missing. {cause}"
    return [{"severity": "warning", "category": category, "message": message}]


def _pick(row: Row, names: tuple[str, ...]) -> Row:
    return {name: row[name] for name in names}


def is_fresh(previous: Row, refetch_after: timedelta) -> bool:
    """Whether a file that cannot be asked for conditionally is too recent to be downloaded again."""
    return not conditions(previous) and bool(datetime.now(UTC) - previous["downloaded_at"] < refetch_after)


def conditions(previous: Row | None) -> dict[str, str]:
    """Return the headers that ask for a file only if it has changed since this row of `sources`."""
    if not previous:
        return {}
    headers = {"If-None-Match": previous["etag"], "If-Modified-Since": previous["last_modified_raw"]}
    return {name: value for name, value in headers.items() if value}


def _request_facts(reply: Reply) -> Row:
    return {
        "final_url": reply.final_url,
        "served_key": identity_key(reply.final_url),
        "status": reply.status,
        "redirect_chain": list(reply.redirect_chain),
        "content_type": reply.content_type,
        "charset": reply.charset,
        "timing": reply.elapsed,
        "fetched_at": reply.started_at,
    }


def _redirect_facts(reply: Reply, location: str) -> Row:
    return {
        "final_url": location,
        "served_key": identity_key(location),
        "redirect_chain": [*(reply.redirect_chain or [reply.url]), location],
        "error_class": "not_sitemap",
        "error": "It redirects to a page, not to a sitemap. Serve the sitemap at this address.",
    }


def _download_facts(reply: Reply) -> Row:
    return {
        "downloaded_at": reply.started_at,
        "etag": reply.headers.get("ETag"),
        "last_modified_raw": reply.headers.get("Last-Modified"),
        "last_modified": reply.last_modified,
    }
