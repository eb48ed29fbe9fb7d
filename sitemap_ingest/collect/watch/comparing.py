"""Find one lasting difference between a site and its last audit. One is enough, because the audit finds the rest."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from sitemap_ingest.collect.watch.asking import MAX_REQUESTS, Asker
from sitemap_ingest.collect.watch.statements import TITLE, Statement, differences
from sitemap_ingest.collect.watch.subjects import Subject
from sitemap_ingest.net.allowance import AllowanceSpent

# Long enough for a server to restart.
SECONDS_BEFORE_SECOND_LOOK = 2.0
# A counter or an A/B test gives itself away in a few requests.
_FURTHER_LOOKS_AT_A_TITLE = 4
_KEPT_FOR_SECOND_LOOKS = 5


class Difference(NamedTuple):
    """An address, and the part of its answer that has changed."""

    url: str
    part: str


def lasting_difference(asker: Asker, subjects: Sequence[Subject], *, are_titles_restless: bool) -> Difference | None:
    """Return the first difference that a second look confirms. Titles come last, since they take the most requests."""
    with suppress(AllowanceSpent):
        return next(_lasting(asker, subjects, are_titles_restless), None)
    return None


def _lasting(asker: Asker, subjects: Sequence[Subject], are_titles_restless: bool) -> Iterator[Difference]:
    old_titles: dict[str, object] = {}
    new_titles: dict[str, object] = {}
    for subject in subjects:
        if asker.should_stop or asker.allowance.spent >= MAX_REQUESTS - _KEPT_FOR_SECOND_LOOKS:
            break
        if (now := asker.ask(subject)) is None:
            continue
        before = asker.said_before(subject)
        if TITLE in now and TITLE in before:
            old_titles[subject.url], new_titles[subject.url] = before[TITLE], now[TITLE]
        if parts := [part for part in differences(before, now) if part != TITLE]:
            time.sleep(SECONDS_BEFORE_SECOND_LOOK)
            again = asker.ask_again(subject)
            yield from (Difference(subject.url, part) for part in parts if _repeats(again, part, now[part]))
    retitled = {url for url in new_titles if new_titles[url] != old_titles[url]}
    if are_titles_restless:
        retitled &= _with_own_title(old_titles) ^ _with_own_title(new_titles)
    if retitled:
        time.sleep(SECONDS_BEFORE_SECOND_LOOK)
    for subject in (subject for subject in subjects if subject.url in retitled):
        if all(
            not asker.should_stop and _repeats(asker.ask_again(subject), TITLE, new_titles[subject.url])
            for _ in range(_FURTHER_LOOKS_AT_A_TITLE)
        ):
            yield Difference(subject.url, TITLE)


def _repeats(said: Statement | None, part: str, value: object) -> bool:
    return said is not None and part in said and said[part] == value


def _with_own_title(titles: Mapping[str, object]) -> set[str]:
    counts = Counter(titles.values())
    return {url for url, title in titles.items() if title and counts[title] == 1}
