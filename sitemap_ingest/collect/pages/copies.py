"""Recall the copies of pages that earlier audits stored."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version

import duckdb

from sitemap_ingest.collect.memory import PageMemory
from sitemap_ingest.collect.pages.queries import keys_of, open_parts, register_keys
from sitemap_ingest.collect.pages.readings import Copy
from sitemap_ingest.contracts.pages import COPIES, READINGS
from sitemap_ingest.parse.html.page import PAGE_PARSER_VERSION
from sitemap_ingest.parse.html.words import WORDS_VERSION
from sitemap_ingest.settings.pages import PageSettings
from sitemap_ingest.settings.request import PRODUCT_TOKEN
from sitemap_ingest.storage.reader import intact_rows, scan

# If the page's latest check left no copy, as when it failed, a 304 must not bring the older one back.
_LATEST = """
    create table latest_copies as
    select earlier_copies.* replace (
        if(checked_at > seen_at, null, etag) as etag,
        if(checked_at > seen_at, null, last_modified) as last_modified
    )
    from earlier_copies
    left join last_checks using (url_key)
    where url_key in (from planned) or text_hash(url_key) not in (select id from listed)
    qualify row_number() over (partition by url_key order by seen_at desc) = 1
        and version = $version and body_hash is not null
"""

# The crawl learns nothing from a link between two listed pages, and most links are such.
_LINKS = """
    create table earlier_links as
    with links as (
        select url_key as source, generate_subscripts(links, 1) as position, unnest(links) as link
        from earlier_readings
        semi join latest_copies using (part, url_key)
    )
    select source, position, link.url, link.url_key
    from links
    where
        $follows_links
        and (text_hash(link.url_key) not in (select id from listed) or text_hash(source) not in (select id from listed))
"""

_TARGETS = """
    create table link_targets as
    select url, url_key, row_number() over () - 1 as number from (select distinct url, url_key from earlier_links)
"""

_COPIES = """
    with numbers as (
        select source as url_key, string_agg(number, ' ' order by position) as link_numbers
        from earlier_links
        inner join link_targets using (url, url_key)
        group by source
    )
    select
        url_key, body_hash, etag, last_modified, content_type, link_headers, robots_headers, digest, facts, part, turn,
        link_numbers
    from latest_copies
    left join earlier_readings using (part, url_key)
    left join numbers using (url_key)
    where part is null or facts is not null
"""


@dataclass
class Copies:
    """The latest copy of each page that an audit may ask for. The defaults are a first audit."""

    by_key: dict[str, Copy] = field(default_factory=dict)
    part_sizes: dict[str, int] = field(default_factory=dict)  # the rows in each file of `readings` that they use
    link_targets: Sequence[tuple[str, str]] = ()

    def links(self, numbers: str | None) -> list[tuple[str, str]]:
        """Return the address and key of each link of a recalled page that may lead the crawl to a new one.

        Pages share most of their links, so to save memory each has only the numbers of its `link_targets`.
        """
        return [self.link_targets[int(number)] for number in (numbers or "").split()]


def copy_version(settings: PageSettings, user_agent: str, own_hosts: Collection[str] | None) -> str:
    """Return a hash of all, besides the page, that its reading depends on."""
    parser = version(PRODUCT_TOKEN), PAGE_PARSER_VERSION, WORDS_VERSION
    user_agent = settings.user_agent or user_agent
    options = settings.content, settings.render, settings.max_body_bytes, sorted(settings.ignore_selectors)
    return hashlib.sha256(repr((parser, options, user_agent, sorted(own_hosts or ()))).encode()).hexdigest()[:8]


def recall_copies(
    connection: duckdb.DuckDBPyConnection,
    memory: PageMemory,
    version: str,
    planned: Collection[str],
    *,
    follows_links: bool,
) -> Copies:
    """Return the copies of the planned and the unlisted pages. `connection` holds the tables of `ListedPages`."""
    if not (memory.copies and memory.previous):
        return Copies()
    open_parts(connection, "earlier_copies", COPIES, memory.copies)
    register_keys(connection, "planned", planned)
    connection.execute(_LATEST, {"version": version})

    folder, names = (
        memory.previous.folder,
        keys_of(connection, "select distinct part from latest_copies where part not null"),
    )
    parts = memory.previous.backend.fetch_rows(folder / name for name in names)
    sizes = {path.name: size for path in parts if (size := intact_rows(path))}
    readings = scan([folder / name for name in sizes], READINGS, {"part": [*sizes]})
    connection.execute(f"create view earlier_readings as {readings}")
    connection.execute(_LINKS, {"follows_links": follows_links})
    connection.execute(_TARGETS)
    targets = connection.sql("select url, url_key from link_targets order by number").fetchall()
    copies = {row[0]: Copy(*row[1:]) for row in connection.sql(_COPIES).fetchall()}
    connection.execute("drop table earlier_links; drop table latest_copies")
    return Copies(copies, sizes, targets)
