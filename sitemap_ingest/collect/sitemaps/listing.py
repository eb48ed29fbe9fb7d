"""The record of a walk: its rows of `sources`, `tree` and `problems`."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from sitemap_ingest.collect.memory import Row
from sitemap_ingest.collect.sitemaps.targets import SitemapTarget
from sitemap_ingest.contracts.sitemaps import DOCUMENT_ERRORS, UNREAD_REASONS

OTHER_SITE = "other-site"  # the tree's reason for a sitemap of the site that this one has moved to

_ATOM_ROOT = "feed"
_NO_ANSWER = ("timeout", "dns", "connection", "tls", "protocol")


@dataclass(frozen=True)
class Place:
    """A target, and how the walk came to it."""

    target: SitemapTarget
    parent: Row | None = None  # the index's row of `sources`
    ancestors: frozenset[str] = frozenset()  # the keys of the indexes above it

    @property
    def depth(self) -> int:
        """Levels below the top-level source."""
        return self.parent["depth"] + 1 if self.parent else 0


@dataclass
class Listing:
    """Takes what the walk finds, in order."""

    site_id: str
    read_before: Collection[str] = ()
    sources: list[Row] = field(default_factory=list)
    tree: list[Row] = field(default_factory=list)
    problems: list[Row] = field(default_factory=list)
    has_gaps: bool = False  # something that may list URLs was left unread, and no row of `sources` shows it
    awaited: list[str] = field(default_factory=list)  # sitemaps that were read before, and may yet return
    doubt: str | None = None  # why an address that gave no sitemap may still have one
    disguised: list[tuple[Place, Row]] = field(default_factory=list)  # guesses with a sitemap under an error status

    @property
    def files(self) -> list[Row]:
        """The sources that were read."""
        return [source for source in self.sources if source["state"] == "read"]

    @property
    def is_complete(self) -> bool:
        """Whether every expected sitemap was read whole."""
        return self.is_read_whole and not self.has_gaps

    @property
    def is_read_whole(self) -> bool:
        """Whether every sitemap in `sources` was read whole."""
        unread = any(source["state"] in ("failed", "pending") for source in self.sources)
        return not unread and all(source["is_whole"] for source in self.files)

    def shows_removals(self, always_failed: Collection[str] | None) -> bool:
        """Whether a known URL that this listing lacks has left the sitemaps.

        A sitemap that has been missing from the start, as a dead link in an index is, does not stand in the way. Those
        are `always_failed`, which is None until an audit has shown removals.
        """
        dead = {source["sitemap_id"] for source in self.sources if _is_dead(source)}
        is_as_ever = dead.isdisjoint(self.read_before) if always_failed is None else dead.issubset(always_failed)
        others = replace(self, sources=[source for source in self.sources if not _is_dead(source)])
        return self.is_complete or (is_as_ever and others.is_complete and any(map(_lists_pages, self.files)))

    def add_source(self, place: Place, facts: Row) -> Row:
        """Record a file that was found or expected, and return its row."""
        source = self._source(place, facts)
        self.add_branch(place, source, "duplicate" if source["state"] == "duplicate" else None)
        return source

    def expect(self, target: SitemapTarget, branch: Row, **more: object) -> None:
        """Record an address of the tree that gave no sitemap as a failed source."""
        facts = {name: branch[name] for name in ("ordinal", "error_class", "error")} | {"status": branch["http_status"]}
        branch["sitemap_id"] = self._source(Place(target), facts | more)["sitemap_id"]

    def _source(self, place: Place, facts: Row) -> Row:
        target, parent = place.target, place.parent
        sitemap_id = target.sitemap_id(self.site_id)
        source: Row = {
            "sitemap_id": sitemap_id,
            "ordinal": len(self.tree) + 1,
            "parent_sitemap_id": parent and parent["sitemap_id"],
            "top_sitemap_id": parent["top_sitemap_id"] if parent else sitemap_id,
            "depth": place.depth,
            "provenance": target.provenance,
            "state": _state(facts.get("error_class")),
            "requested_url": target.address,
            "requested_key": None if target.is_local else target.url_key,
            "final_url": target.address,
            "redirect_chain": [],
            "generated_at": target.generated_at,
            "was_read_before": sitemap_id in self.read_before,
        } | facts
        self.sources.append(source)
        if source["state"] in ("failed", "pending"):
            severity = "info" if source["error_class"] in ("offline", "filtered") else "warning"
            self.add_problem(target.address, severity, _category(source), source["error"])
        return source

    def add_branch(self, place: Place, facts: Row, rejection: str | None = None) -> None:
        """Record an address in the tree alone."""
        if not rejection and facts.get("error_class"):
            rejection = _rejection(facts, is_child=place.parent is not None)
        self.tree.append(
            {
                "depth": place.depth,
                "parent_sitemap": place.parent and place.parent["requested_url"],
                "sitemap_url": place.target.address,
                "page_count": None if rejection else facts.get("entry_count"),
                "gzip": None if rejection else facts.get("gzip"),
                "status": "rejected" if rejection else "accepted",
                "reason": rejection or place.target.reason,
                "provenance": place.target.provenance,
                "ordinal": len(self.tree) + 1,
                "sitemap_id": facts.get("sitemap_id"),
                "parent_sitemap_id": place.parent and place.parent["sitemap_id"],
                "http_status": facts.get("status"),
                "error_class": facts.get("error_class"),
                "error": facts.get("error"),
            }
        )
        if facts.get("holds_sitemap") and not place.target.is_expected:
            self.disguised.append((place, self.tree[-1]))

    def add_problem(self, address: str, severity: str, category: str, message: str) -> None:
        """Record something that reading skipped."""
        self.problems.append(problem(address, severity, category, message))

    def add_gap(self, address: str, category: str, message: str) -> None:
        """Record that sitemaps may have been missed."""
        self.has_gaps = True
        self.add_problem(address, "warning", category, message)


def problem(address: str, severity: str, category: str, message: str) -> Row:
    """Return the row of `problems` for something that was skipped."""
    return {"severity": severity, "category": category, "subject_ref": subject_ref(address), "message": message}


def subject_ref(address: str) -> str:
    """Return the name by which `problems` refers to an address or a path."""
    return "sitemap://" + re.sub("(?i)^https?://", "", address)


def is_outage(status: int | None, error_class: str | None) -> bool:
    """Whether a response shows only that the server is temporarily unavailable."""
    return is_withheld(status, error_class) or is_down(status, error_class)


def is_withheld(status: int | None, error_class: str | None) -> bool:
    """Whether a rate limit, a bot challenge or our address guard kept us from the answer that others may get."""
    return status == 429 or error_class in ("challenge", "refused")


def is_down(status: int | None, error_class: str | None) -> bool:
    """Whether the server failed or gave no answer."""
    return not is_withheld(status, error_class) and (error_class in _NO_ANSWER or (status or 0) >= 500)


def is_definite(status: int | None, error_class: str | None) -> bool:
    """Whether a response shows definitely what is at an address."""
    return error_class is None or error_class in DOCUMENT_ERRORS or is_gone(status, error_class)


def is_gone(status: int | None, error_class: str | None) -> bool:
    """Whether the server says that nothing is at an address."""
    return error_class == "http_status" and status in (404, 410)


def _is_dead(source: Row) -> bool:
    return source["state"] == "failed" and is_definite(source.get("status"), source["error_class"])


def _lists_pages(file: Row) -> bool:
    return bool(file["kind"] != "index" and file["entry_count"])


def _state(error_class: str | None) -> str:
    if error_class is None:
        return "read"
    return "pending" if error_class in UNREAD_REASONS else "failed"


def _category(source: Row) -> str:
    if source["state"] == "pending":
        return "index-expansion"
    if source["error_class"] == "not_sitemap":
        return "feed" if source.get("root") == _ATOM_ROOT else "classification"
    return (
        "decompression"
        if source["error_class"] in ("malformed_gzip", "malformed_archive", "too_many_files")
        else "fetch"
    )


def _rejection(facts: Row, *, is_child: bool) -> str:
    """Return the tree's `reason` for an address that was not read. The child of an index has reasons of its own."""
    error_class: str = facts["error_class"]
    if error_class in UNREAD_REASONS:
        return error_class.replace("_", "-")
    if error_class in DOCUMENT_ERRORS and error_class != "unreadable_file":
        return "unsupported-feed" if is_child and facts.get("root") == _ATOM_ROOT else "unparseable"
    is_status = error_class in ("http_status", "challenge")
    if is_child:
        return "http-error" if is_status else "unfetchable"
    if error_class == "unreadable_file" or (is_status and facts["status"] == 404):
        return "not-found"
    if is_status:
        return f"http-{facts['status']}"
    return "blocked" if error_class == "refused" else "unreachable"
