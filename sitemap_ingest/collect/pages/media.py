"""Check that listed images and video thumbnails exist: all of them in a built folder, and online a sample.

The sample is chosen by a hash of the URL, so it changes only with the sitemaps. What was missing before is asked for
beside it, and keeps its row until it gives a definite answer. So a finding does not end because the sample moved on.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path

import duckdb
import pyarrow as pa

from sitemap_ingest.collect.folder_client import FolderClient
from sitemap_ingest.collect.memory import Row
from sitemap_ingest.collect.pages.backoff import Backoff
from sitemap_ingest.collect.pages.budget import Budget
from sitemap_ingest.collect.pages.queries import open_parts, within_prefixes
from sitemap_ingest.collect.pages.scope import Scope
from sitemap_ingest.collect.sitemaps.listing import is_gone
from sitemap_ingest.contracts.media import MEDIA_CHECKS
from sitemap_ingest.net.client import Client
from sitemap_ingest.net.cookieless import START_BYTES
from sitemap_ingest.net.reply import Reply
from sitemap_ingest.parse.addresses import identity_key, origin_of
from sitemap_ingest.parse.html.document import is_html
from sitemap_ingest.storage.audits import AuditStore

SAMPLE_SIZE = 20
# The sample is taken from this many URLs, of which robots.txt may forbid most.
_CANDIDATES = 2_000
_ROWS_PER_PART = 100_000
_ACCEPT = "image/*,*/*;q=0.8"

# A thumbnail has no stored key, so its URL stands in for one until it is requested.
_LISTED = """
    select image.loc as url, image.loc_key as url_key from (select unnest(images) as image from showing_entries)
    union all
    select clip.thumbnail_loc, clip.thumbnail_loc from (select unnest(video) as clip from showing_entries)
"""
_SAMPLE = rf"""
    select url from listed_media
    where list_contains(
        $hosts, regexp_extract(lower(url_key), '^https?://(?:[^/?#]*@)?(\[[^\]]*\]|[^/:?#]+)', 1)
    )
    group by url
    order by md5_number_lower(url)
    limit {_CANDIDATES}
"""
_MISSING = """
    select * replace (true as is_carried) from earlier_media
    where
        error_class = 'http_status' and status in (404, 410)
        and (not $is_listing_complete or url in (select url from listed_media))
    order by checked_at, url
"""


@dataclass
class MediaChecker:
    """The media checks of one audit. `connection` holds the tables of `ListedPages`."""

    connection: duckdb.DuckDBPyConnection
    client: Client
    scope: Scope
    backoff: Backoff
    budget: Budget
    user_agent: str | None

    def check(
        self,
        store: AuditStore,
        earlier: Sequence[Path],
        hosts: Collection[str | None],
        max_pages: int,
        *,
        is_listing_complete: bool,
    ) -> None:
        """Add `media_checks` to the store. An audit that checks no page only carries over what was missing."""
        showing = self.connection.sql("from entries where images is not null or video is not null")
        within_prefixes(showing, self.scope).create_view("showing_entries")
        within_prefixes(self.connection.sql(_LISTED).filter("url_key <> ''"), self.scope).create_view("listed_media")
        if not isinstance(self.client, FolderClient):
            missing = self._missing_before(earlier, is_listing_complete) if earlier else {}
            store.add(MEDIA_CHECKS, MEDIA_CHECKS.table(self._sample(missing, hosts, min(SAMPLE_SIZE, max_pages))))
        elif max_pages:
            for part in self._look_up(self.client):
                store.add(MEDIA_CHECKS, part)

    def _look_up(self, folder: FolderClient) -> Iterator[pa.Table]:
        found = {"checked_at": datetime.now(UTC), "is_carried": False, "is_file": True, "status": 200}
        missing = found | {"is_file": False, "status": 404, "error_class": "http_status"}
        for batch in self.connection.sql("select distinct url from listed_media order by url").arrow(_ROWS_PER_PART):
            yield MEDIA_CHECKS.table(
                (found if exists else missing) | {"url": url}
                for url in batch["url"].to_pylist()
                if (exists := folder.has_image(url)) is not None
            )

    def _sample(self, missing: dict[str, Row], hosts: Collection[str | None], size: int) -> list[Row]:
        candidates = self.connection.execute(_SAMPLE, {"hosts": list(hosts)}).fetchall() if size and hosts else []
        again = islice(filter(self.scope.admits, missing), size)
        sample = islice(filter(self.scope.admits, (url for (url,) in candidates)), size)
        rows = dict(missing)
        # A limit that these requests hit does not mark the crawl as partial.
        caps_hit = set(self.budget.caps_hit)
        for url in dict.fromkeys((*again, *sample)):
            if reply := self._ask(url):
                row = _row(url, reply)
                # A page in an image's place may be a maintenance notice. A redirect out of scope leads to a CDN.
                if url not in missing or row["is_file"] or reply.location or is_gone(reply.status, reply.error_class):
                    rows[url] = row
        self.budget.caps_hit = caps_hit
        return list(rows.values())

    def _missing_before(self, earlier: Sequence[Path], is_listing_complete: bool) -> dict[str, Row]:
        """Return the rows of what was missing and may still be listed, the longest unchecked first."""
        open_parts(self.connection, "earlier_media", MEDIA_CHECKS, earlier)
        missing = self.connection.sql(_MISSING, params={"is_listing_complete": is_listing_complete})
        return {row["url"]: row for row in missing.to_arrow_table().to_pylist()}

    def _ask(self, url: str) -> Reply | None:
        """Use GET, because some servers and image services answer HEAD with 404."""
        origin = origin_of(identity_key(url) or url)
        if self.backoff.is_down(origin) or not self.budget.admit():
            return None
        request = partial(
            self.client.get,
            url,
            headers={"Accept": _ACCEPT} | ({"User-Agent": self.user_agent} if self.user_agent else {}),
            cut_at=START_BYTES,
            stop_at=lambda location: not self.scope.admits(location),
        )
        reply = self.backoff.ask(origin, request)
        self.budget.spend(reply.requests, len(reply.body))
        return None if reply.is_skipped else reply


def _row(url: str, reply: Reply) -> Row:
    is_file = not (reply.error_class or reply.location or is_html(reply.content_type, reply.body))
    facts = {"checked_at": reply.started_at, "status": reply.status, "error_class": reply.error_class}
    return {"url": url, "is_carried": False, "is_file": is_file, **facts}
