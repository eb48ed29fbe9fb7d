"""Mask the secrets in the requests that formats before 3 stored. Each file is replaced in one step."""

from __future__ import annotations

import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_ingest.contracts.logs import LOG_REQUESTS
from sitemap_ingest.parse.logs.secrets import mask
from sitemap_ingest.sources.registry import LOGS
from sitemap_ingest.storage.database import connect, literal, opens
from sitemap_ingest.storage.files import partial_file, replacing
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse import marts
from sitemap_ingest.warehouse.export import export_parquet
from sitemap_ingest.warehouse.migration.shapes import is_current
from sitemap_ingest.warehouse.state import read_publication
from sitemap_ingest.warehouse.writer import replace_checkpoint, replace_warehouse

# The tables that hold requested URLs. Rows that differed only in a secret become one.
_MASKED_ROWS = {
    "crawler_requests": """
        select requests.* replace (coalesce(masked, url) as url), digest as url_digest
        from old.crawler_requests as requests left join masks using (url)
        order by requests.rowid
    """,
    "crawler_hits": """
        select hits.* replace (coalesce(masked, url) as url, sum(requests) as requests)
        from old.crawler_hits as hits left join masks using (url)
        group by all order by site_id, day
    """,
    # A URL that the audit or Search Console knows is not from the logs, and stays.
    "url_funnel": """
        select funnel.* replace (
            coalesce(masked, funnel.url) as url,
            sum(crawler_requests) over same as crawler_requests
        )
        from old.url_funnel as funnel
        left join masks
            on funnel.url = masks.url and is_listed is not true
            and state is null and is_indexed is null and coalesce(impressions, 0) = 0
        window same as (partition by site_id, coalesce(masked, funnel.url))
        qualify row_number() over (same order by last_crawled_at desc) = 1
    """,
}


def mask_stored_requests(home: Home, private: Path, origin: Path) -> None:
    """Mask a whole home. `private` is a sound copy of `origin`, which an analyst may hold open."""
    if origin == home.warehouse and _is_of_today(private):
        return  # The warehouse is masked last.
    landed = LOGS.shelf(home)
    for site_id in landed.site_ids():
        landed.upgrade(site_id, LOG_REQUESTS, _masked_part)
    if _is_unmasked(home.backend.fetch(home.checkpoint)):
        with partial_file(home.checkpoint) as changed:
            if _mask_database(shutil.copyfile(home.checkpoint, changed)):
                replace_checkpoint(home, changed)
    if _mask_database(private) and origin == home.warehouse:
        export_to = read_publication(home).last_folders[1]
        # Only a folder could be named in those formats.
        if isinstance(export_to, Path) and (export_to / "crawler_requests.parquet").exists():
            with marts.open_marts(private) as connection:
                export_parquet(connection, export_to)
        replace_warehouse(home, private)


def _is_of_today(database: Path) -> bool:
    with marts.open_marts(database) as connection:
        return is_current(connection)


def _masked_part(rows: pa.Table) -> pa.Table:
    urls, digests = mask(rows["url"])
    columns = dict(zip(rows.column_names, rows.columns, strict=True))
    return LOG_REQUESTS.table_of_columns(
        columns | {"url": urls, "url_digest": pc.coalesce(rows["url_digest"], digests)}
    )


def _mask_database(path: Path) -> bool:
    """Write the file anew, since DuckDB leaves the bytes of changed rows behind. Return whether it needed that."""
    if not _is_unmasked(path) or not marts.is_readable(path):
        return False
    with replacing(path) as partial, connect(spill_to=path.with_name("spill")) as connection:
        connection.execute(f"attach {literal(path)} as old (read_only); use old")
        names = marts.table_names(connection)
        holders = " union ".join(f"select url from {name}" for name in names if name in _MASKED_ROWS)
        connection.execute("create temp table masks (url varchar, masked varchar, digest varchar)")
        urls = connection.sql(holders).to_arrow_table()["url"]
        masks = pa.table([urls, *mask(urls)], ["url", "masked", "digest"])
        connection.from_arrow(masks).filter("url <> masked").insert_into("masks")
        connection.execute(
            f"attach {literal(partial)} as new (storage_version '{marts.STORAGE_VERSION}');"
            "copy from database old to new (schema);"
            "alter table new.crawler_requests add column url_digest varchar"
        )
        for name in names:
            rows = _MASKED_ROWS.get(name, f'from old."{name}"')
            connection.execute(f'insert into new."{name}" by name {rows}')
        connection.execute("checkpoint new")
    return True


def _is_unmasked(path: Path) -> bool:
    if not opens(path):
        return False
    with connect(path, read_only=True) as connection:
        has_requests = "crawler_requests" in marts.table_names(connection)
        return has_requests and "url_digest" not in connection.table("crawler_requests").columns
