"""The pages that an audit is to fetch."""

from __future__ import annotations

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
    hosts: frozenset[str | None] = frozenset()  # those of all listed pages that we may fetch
    # By a page's key, the address and key of each alternate of its entry that has no entry itself.
    unlisted_alternates: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    # The site's pages that have clicks and no entry, and those of them that are to be checked.
    unlisted_clicked: list[str] = field(default_factory=list)
    clicked: list[Visit] = field(default_factory=list)
