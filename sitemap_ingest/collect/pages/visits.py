"""The pages that an audit is to fetch."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field
from typing import NamedTuple


class Visit(NamedTuple):
    """A page to fetch, and why. `trail` holds the URL shapes of the unlisted pages that led the crawl to it."""

    url: str
    url_key: str
    selection: str
    trail: frozenset[object] = frozenset()

    @property
    def is_listed(self) -> bool:
        """Whether it was chosen from the sitemaps."""
        return self.selection in ("panel", "rotation", "recheck")


@dataclass
class Selection:
    """The listed pages to check. The `spare` ones are checked only if linked pages do not use up their share."""

    eligible: int
    distinct: int
    first: list[Visit] = field(default_factory=list)  # the key pages. The listed ones are in `chosen` too
    chosen: list[Visit] = field(default_factory=list)
    spare: list[Visit] = field(default_factory=list)
    turns: dict[str, int] = field(default_factory=dict)  # by key, each page's place in the rotation
    is_recheck: bool = False
    is_sweep: bool = False
    hosts: frozenset[str | None] = frozenset()  # those of all listed pages that we may fetch
    # By a page's key, the address and key of each alternate of its entry that has no entry itself.
    unlisted_alternates: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    # The site's pages that have clicks and no entry, and those of them that are to be checked.
    unlisted_clicked: list[str] = field(default_factory=list)
    clicked: list[Visit] = field(default_factory=list)

    def in_turn(self, checked: Container[str]) -> list[str]:
        """Return the keys of the checked pages that the rotation chose, which move it forward."""
        first = {visit.url_key for visit in self.first}
        return [url_key for url_key in self.turns if url_key in checked and url_key not in first]

    def last_in_turn(self, checked: Container[str], taken_back: Container[str]) -> str | None:
        """Return the key of the page after which the next audit goes on.

        A sweep ends before the first page whose 304 was taken back and that could not be asked again.
        """
        if not self.is_sweep:
            return max(self.in_turn(checked), key=self.turns.__getitem__, default=None)
        last, first = None, {visit.url_key for visit in self.first}
        for url_key in (visit.url_key for visit in self.chosen if visit.selection == "panel"):
            if url_key in checked:
                last = last if url_key in first else url_key
            elif url_key in taken_back:
                break
        return last
