"""What a response's body and headers say, in a form that is stored and can stand in for the next download."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sitemap_ingest.parse.html.page import ParsedPage
from sitemap_ingest.parse.html.signals import Signals

# The text of a rendered page differs from that of its source, so the two kinds of hash are never compared.
RENDERED = "rendered:"


class Summary(NamedTuple):
    """The facts by which pages are compared with each other. The fields are columns of `pages`."""

    title: str | None = None
    head_title: str | None = None
    text_length: int | None = None
    has_heading: bool | None = None
    has_scripts: bool | None = None
    awaits_scripts: bool | None = None
    generators: list[str] | None = None
    body_classes: list[str] | None = None
    description: str | None = None
    is_rendered: bool | None = None
    words_hash: str | None = None
    final_content_hash: str | None = None
    edit_sums: list[int] | None = None


class Reading(NamedTuple):
    """What `pages` needs to know of a body. `gist_hash` is set if it is a whole HTML page."""

    signals: Signals
    summary: Summary = Summary()
    gist_hash: str | None = None


@dataclass(slots=True)
class Copy:
    """A response with status 200, as it is kept. The fields are columns of `copies` and `readings`.

    Without a `digest` it is no HTML page. A new copy gives up its `facts` once they are stored, to save memory. The
    last three are set when it is recalled: see `Copies`.
    """

    body_hash: str
    etag: str | None
    last_modified: str | None
    content_type: str | None
    link_headers: Sequence[str]
    robots_headers: Sequence[str]
    digest: str | None = None
    facts: str | None = None
    part: str | None = None
    turn: int = 0
    link_numbers: str | None = None


def reading_of(page: ParsedPage) -> Reading:
    """Return the facts of a page that was just parsed."""
    content = page.content
    if content is None:
        return Reading(page.signals)
    is_whole = not (page.is_cut or page.has_failed_to_render)
    prefix = RENDERED if page.is_rendered else ""
    # A hash would hide changes if the text is incomplete, or if the page is an empty shell that its scripts fill.
    has_text = is_whole and content.text_length
    summary = Summary(
        content.title,
        content.head_title,
        content.text_length,
        content.has_heading,
        content.has_scripts,
        content.awaits_scripts,
        content.generators,
        content.body_classes,
        content.description,
        page.is_rendered if is_whole else None,
        prefix + content.words_hash if has_text and content.words_hash else None,
        prefix + content.text_hash if has_text else None,
        content.edit_sums if has_text else None,
    )
    return Reading(page.signals, summary, content.gist_hash if is_whole else None)


def as_facts(reading: Reading) -> str:
    """Return a reading as JSON."""
    signals = [getattr(reading.signals, name) for name in Signals.__slots__]
    return json.dumps([signals, reading.summary, reading.gist_hash], default=str, ensure_ascii=False)


def from_facts(facts: str | None) -> Reading:
    """Return the reading that `as_facts` wrote, or that of a file which is no page."""
    if facts is None:
        return Reading(Signals())
    signals, summary, gist_hash = json.loads(facts)
    reading = Reading(Signals(*signals), Summary(*summary), gist_hash)
    for directive in reading.signals.directives:
        if isinstance(expires_at := directive["expires_at"], str):
            directive["expires_at"] = datetime.fromisoformat(expires_at)
    return reading
