"""Store the text, links and media of the pages that an audit saw. Those that have not changed keep their rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import duckdb
import pyarrow as pa

from sitemap_ingest.collect.memory import Row
from sitemap_ingest.collect.pages.answers import PageAnswer
from sitemap_ingest.collect.pages.copies import Copies
from sitemap_ingest.collect.pages.queries import within_prefixes
from sitemap_ingest.collect.pages.revalidation import TURNS
from sitemap_ingest.collect.pages.scope import Scope
from sitemap_ingest.contracts.pages import CONTENTS, COPIES, READINGS
from sitemap_ingest.parse.html.content import Content
from sitemap_ingest.parse.html.links import Link
from sitemap_ingest.parse.passwords import masked_table
from sitemap_ingest.storage.audits import AuditStore, StoredAudit
from sitemap_ingest.storage.contents import CONTENT_TABLES, scan_contents
from sitemap_ingest.storage.reader import intact_rows, read_rows

_READINGS_PER_PART = 500
_CHARACTERS_PER_PART = 20_000_000
_COPIES_PER_PART = 20_000
# Each audit adds a small file with the pages that have changed. Beyond this many, they are merged.
_MAX_SMALL_PARTS = 8
_STORED_FIELDS = ("digest", "body_hash", "etag", "last_modified", "content_type", "link_headers", "robots_headers")

# Earlier content is carried over after an outage. Without the limit, one page that always fails would make every audit
# carry the content of all pages ever seen. A lookalike's content may be a maintenance notice, so it is not carried.
_CARRIED = """
    with kept as (
        select url_key
        from earlier_contents
        left join outcomes using (url_key)
        where
            outcomes.is_settled is not true
            and (url_key, seen_at) not in (select (url_key, checked_at) from earlier_checks where is_lookalike)
        order by outcomes.is_settled nulls last, seen_at desc, url_key
        limit $limit
    )
    select * exclude (site_id, audit_id) replace (true as is_carried)
    from earlier_contents
    semi join kept using (url_key)
"""


class Contents:
    """Writes an audit's `copies`, and the `readings` that the `earlier` copies do not have."""

    def __init__(self, store: AuditStore, earlier: Copies, version: str) -> None:
        self._store = store
        self._earlier = earlier
        self._version = version
        self._answers: dict[str, PageAnswer] = {}
        self._parts: dict[str, str | None] = {}  # by a page's key
        self._unwritten: list[Row] = []
        self._characters = 0

    def add(self, url_key: str, answer: PageAnswer, links: Sequence[Link]) -> None:
        """Record a page or a file, once. `links` are those to the site's own hosts, if it was parsed."""
        content, answer.content = answer.content, None
        if answer.has_failed_to_render or self._answers.setdefault(url_key, answer) is not answer:
            return
        copy, earlier = answer.copy, self._earlier.by_key.get(url_key)
        if copy and earlier and copy.digest == earlier.digest:
            self._parts[url_key] = earlier.part
        elif content:
            self._add_reading(url_key, answer, content, links)

    def flush(self) -> None:
        """Write the remaining rows."""
        self._write_readings()
        self._share_parts()
        keys = list(self._answers)
        for start in range(0, len(keys), _COPIES_PER_PART):
            rows = (self._copy_row(key, number) for number, key in enumerate(keys[start : start + _COPIES_PER_PART]))
            self._store.add(COPIES, masked_table(COPIES.table(rows)))
        self._answers.clear()

    def _add_reading(self, url_key: str, answer: PageAnswer, content: Content, links: Sequence[Link]) -> None:
        self._unwritten.append(
            {
                "url_key": url_key,
                "title": content.title,
                "content_hash": None if answer.is_cut else content.text_hash,
                "sections": content.sections,
                "links": links,
                "media": content.media,
                "facts": answer.copy and answer.copy.facts,
            }
        )
        if answer.copy:
            answer.copy.facts = None
        self._characters += sum(len(link[0]) for link in links) + sum(len(row["url"]) for row in content.media)
        self._characters += content.text_length if content.sections else 0
        if len(self._unwritten) >= _READINGS_PER_PART or self._characters >= _CHARACTERS_PER_PART:
            self._write_readings()

    def _write_readings(self) -> None:
        self._write(masked_table(READINGS.table(self._unwritten)))
        self._unwritten, self._characters = [], 0

    def _write(self, readings: pa.Table) -> None:
        name = self._store.add(READINGS, readings)
        self._parts.update(dict.fromkeys(readings["url_key"].to_pylist(), name))

    def _share_parts(self) -> None:
        """Keep each earlier file of which half is still used. The used rows of the others move to new files."""
        sizes, own = self._earlier.part_sizes, {path.name for path in self._store.parts(READINGS)}
        used = Counter(name for name in self._parts.values() if name and name not in own)
        small = [name for name, count in used.items() if 2 * count < _READINGS_PER_PART]
        merged = set(small) if len(small) > _MAX_SMALL_PARTS else ()
        moving: list[pa.Table] = []
        for name, count in used.items():
            if 2 * count >= sizes[name] and name not in merged:
                self._store.share(READINGS, name)
                continue
            rows = read_rows([self._store.folder / name], READINGS)
            moving.append(rows.filter([self._parts.get(key) == name for key in rows["url_key"].to_pylist()]))
            if sum(map(len, moving)) >= _READINGS_PER_PART or sum(t.nbytes for t in moving) >= _CHARACTERS_PER_PART:
                self._write(pa.concat_tables(moving))
                moving = []
        if moving:
            self._write(pa.concat_tables(moving))

    def _copy_row(self, url_key: str, number: int) -> Row:
        answer, earlier = self._answers[url_key], self._earlier.by_key.get(url_key)
        row = {"url": answer.url, "url_key": url_key, "seen_at": answer.checked_at, "part": self._parts.get(url_key)}
        if copy := answer.copy:
            # New pages are spread evenly over the turns.
            row.update(version=self._version, turn=(earlier.turn - 1 if earlier else number) % TURNS)
            row.update({name: getattr(copy, name) for name in _STORED_FIELDS})
        return row


def carry_over(
    connection: duckdb.DuckDBPyConnection,
    store: AuditStore,
    previous: StoredAudit,
    is_settled: dict[str, bool],
    scope: Scope,
    limit: int,
) -> None:
    """Keep the previous content of the pages about which this audit learnt nothing, as `is_settled` says by key."""
    intact = {each.name: [path.name for path in previous.parts(each) if intact_rows(path)] for each in CONTENT_TABLES}
    connection.execute(f"create view earlier_contents as {scan_contents([replace(previous, tables=intact)])}")
    keys, flags = pa.array(is_settled.keys(), pa.string()), pa.array(is_settled.values(), pa.bool_())
    connection.register("outcomes", pa.table({"url_key": keys, "is_settled": flags}))
    carried = within_prefixes(connection.sql(_CARRIED, params={"limit": limit}), scope)
    for batch in carried.arrow(_READINGS_PER_PART):
        store.add(CONTENTS, pa.Table.from_batches([batch]).cast(CONTENTS.schema))
