"""Point to `page` when a source of an audit seems to be a single page."""

from __future__ import annotations

import shlex
from typing import NamedTuple

from sitemap_ingest.api.open_audit import OpenAudit
from sitemap_ingest.parse.addresses import identity_key, origin_of

# The paths are compared without their origins, since a site may list its www or https twin.
_PLACE = """
    with paths as (
        select 'sitemap' as kind, coalesce(requested_key, '') as url_key from {sources} where state = 'read'
        union all select 'listed', url_key from {listed}
        union all select 'home', unnest(home_keys) from {audits}
        union all select 'checked', url_key from {pages}
    )
    select
        bool_or(kind = 'sitemap' and starts_with(path, $folder)) is true as has_sitemap,
        bool_or(kind = 'listed' and starts_with(path, $folder) and path <> $folder) is true as has_pages,
        bool_or(kind = 'home' and path = '/') is true as leads_to_a_site,
        bool_or(kind = 'checked' and path = $folder) is true as is_checked
    from (select kind, regexp_replace(url_key, '^https?://[^/]*', '') as path from paths)
"""
_MODELS = {"sources": "stg_sources", "listed": "int_listed_urls", "audits": "stg_audits", "pages": "stg_pages"}


class NamedPage(NamedTuple):
    """What to say of such a source. `is_missed`: pages were to be checked, and the audit checked only other ones."""

    advice: str
    is_missed: bool = False


def named_pages(audit: OpenAudit) -> list[NamedPage]:
    """Return the sources that are HTML pages, or that were searched as a site and have no sitemap of their own."""
    html = "select requested_url from raw.sources where provenance = 'seed' and format = 'html' and status not null"
    found = [NamedPage(_advice(row["requested_url"], "is a page, not a sitemap")) for row in audit.rows(html)]
    for search in audit.plan.searches:
        key = identity_key(search.url) or ""
        if not key or (folder := key.removeprefix(origin_of(key))) == "/":
            continue
        query = _PLACE.format_map({name: audit.models.create(model) for name, model in _MODELS.items()})
        [(has_sitemap, *others)] = audit.connection.execute(query, {"folder": folder}).fetchall()
        if not has_sitemap:
            url = search.url.removeprefix("https://") if search.may_use_http else search.url
            is_missed = bool(audit.plan.pages and audit.plan.pages.max_pages) and not any(others)
            what = "was not checked, because it was taken" if is_missed else "was taken"
            found.append(NamedPage(_advice(url, f"{what} for a site whose sitemaps are to be audited"), is_missed))
    return found


def _advice(url: str, what: str) -> str:
    return f"{url} {what}. To check that one page, run: sitemap-audit page {shlex.quote(url)}"
