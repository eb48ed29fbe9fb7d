"""Fetch one page, and read its verdict from the models."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from sitemap_ingest.api.auditing import open_plan
from sitemap_ingest.collect.memory import Memory, PageMemory, Row
from sitemap_ingest.collect.plan import Plan
from sitemap_ingest.judge.project import Project
from sitemap_ingest.parse.addresses import identity_key


@dataclass(frozen=True)
class PageCheck:
    """The row of the model `one_page`, and the rows of `one_page_findings`."""

    page: Row
    findings: pa.Table


def check_page(plans: Sequence[Plan], project: Project) -> PageCheck:
    """Carry out the first plan. The second, which is for http, is used if only that can connect."""
    check = _check(plans[0], project)
    if plans[1:] and check.page["http_status"] is None and check.page["robots"]["error_class"] in ("connection", "tls"):
        plain = _check(plans[1], project)
        return plain if plain.page["http_status"] or plain.page["robots"]["status"] else check
    return check


def _check(plan: Plan, project: Project) -> PageCheck:
    # The home page is fetched too, because only a second page tells a soft 404 from an app that has one shell for all
    # its URLs. The page itself is not fetched twice. Naming it here has the end of its redirects matched in robots.txt.
    keys = [identity_key(plan.site_url), (plan.seeds[0].data or b"").decode()]
    memory = Memory(pages=PageMemory(old_urls=[(key, key) for key in dict.fromkeys(keys) if key]))
    with open_plan(plan, project, memory, keeps_urls=False) as audit:
        [page] = audit.models.table("one_page").to_pylist()
        return PageCheck(page, audit.models.table("one_page_findings"))
