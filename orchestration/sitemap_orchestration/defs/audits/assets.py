"""The landed audit."""

from collections.abc import Mapping, Sequence
from urllib.parse import quote

import dagster as dg

from sitemap_ingest.collect.land import land_audit
from sitemap_ingest.collect.memory import Progress
from sitemap_ingest.contracts.sitemaps import AUDITS
from sitemap_ingest.report.writing import file_name
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.sources.registry import AUDIT_SOURCE
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.page_lists import page_list
from sitemap_orchestration.defs.landing import Collector, Landed
from sitemap_orchestration.names import BUILD_JOB, LANDED_AUDIT

_OPTIONS = {
    "recheck": dg.Field(
        bool,
        default_value=False,
        description="Fetch only the pages with open findings, the key pages and a few others.",
    ),
    "first_pages": dg.Field(
        {str: [str]}, default_value={}, description="By a site's name, listed pages that must be fetched."
    ),
}


def audit_config(*, is_recheck: bool = False, first_pages: Mapping[str, Sequence[str]]) -> dict[str, object]:
    """Return the config of a run that collects."""
    options = {"recheck": is_recheck, "first_pages": {name: list(urls) for name, urls in first_pages.items()}}
    return {"ops": {dg.AssetKey(LANDED_AUDIT).to_python_identifier(): {"config": options}}}


def _land(
    home: Home, site: Site, progress: Progress, *, recheck: bool, first_pages: Mapping[str, Sequence[str]]
) -> Landed:
    flawed, clicked = page_list(home, "open_findings", site.name), page_list(home, "clicked", site.name)
    flawed += page_list(home, "broken_links", site.name) if recheck else []
    first = [*first_pages.get(site.name, ()), *page_list(home, "hidden_pages", site.name)]
    audit = land_audit(home.landing, site, flawed, progress, clicked, first_pages=first, is_recheck=recheck)
    facts = audit.read(AUDITS).to_pylist()[0]
    verdict = (
        f"[The next build](/runs?q[]={quote(f'job:{BUILD_JOB}')}) judges this audit. It then tags this run with the "
        "verdict, and adds the causes and the report to this partition."
    )
    return Landed(
        {
            "audit_id": audit.audit_id,
            "is_complete": facts["is_complete"],
            "sitemap_files": len(audit.file_keys),
            "dagster/partition_row_count": facts["distinct_url_count"],
            "verdict": dg.MetadataValue.md(verdict),
            "report": dg.MetadataValue.path(home.address(home.reports / file_name(site.name))),
        }
    )


AUDIT_COLLECTOR = Collector(
    AUDIT_SOURCE,
    LANDED_AUDIT,
    "A site's sitemaps, robots.txt and pages at one time, as immutable Parquet files. There is a partition for each "
    "site. To audit a site now, materialize its partition: a build follows by itself, and adds the verdict here.",
    _land,
    is_essential=True,
    options=_OPTIONS,
)
