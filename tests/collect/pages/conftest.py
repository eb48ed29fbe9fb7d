from dataclasses import replace

import pytest

from sitemap_ingest.collect.audit import collect_audit
from sitemap_ingest.collect.memory import Memory, PageMemory
from sitemap_ingest.collect.plan import plan_for
from sitemap_ingest.contracts.pages import COPIES, COVERAGE, PAGES
from sitemap_ingest.contracts.sitemaps import PROBLEMS
from sitemap_ingest.contracts.validation import validate
from sitemap_ingest.storage.audits import AuditStore
from sitemap_ingest.storage.contents import scan_contents
from sitemap_ingest.storage.database import connect
from tests.support.judge import site_settings


class Crawled:
    """The page facts of one audit, by path."""

    def __init__(self, site, stored):
        def by_path(table):
            rows = table.to_pylist()
            found = {row["url_key"].removeprefix(site.url): row for row in rows}
            assert len(found) == len(rows)
            return found

        self.stored = stored
        self.pages = by_path(stored.read(PAGES))
        with connect() as connection:
            self.contents = by_path(
                connection.sql(scan_contents([stored])).select("* exclude (audit_id)").to_arrow_table()
            )
        (self.coverage,) = stored.read(COVERAGE).to_pylist()
        self.problems = stored.read(PROBLEMS)["message"].to_pylist()

    def selected(self, selection):
        return {path for path, page in self.pages.items() if page["selection"] == selection}


@pytest.fixture
def site_listing(site):
    """Serve a page at each of these paths, and a sitemap that lists them."""

    def fill(paths):
        site.sitemap("/sitemap.xml", paths)
        for path in paths:
            site.page(path)
        return site

    return fill


@pytest.fixture
def crawl(site, tmp_path):
    """Audit the site with these `pages` settings. Each call remembers the earlier ones."""
    audits = []

    def run(settings=None, open_findings=(), clicked=(), demands=None, **pages):
        store = AuditStore(tmp_path, check=validate)
        memory = PageMemory(urls_with_open_findings=[site.url + path for path in open_findings])
        if audits:
            checks = [path for audit in audits for path in audit.parts(PAGES)]
            listing = [store.entries_path(key) for key in audits[-1].file_keys]
            copies = [path for audit in audits for path in audit.parts(COPIES)]
            memory = PageMemory(checks, audits[-1], listing, memory.urls_with_open_findings, copies=copies)
            memory = replace(memory, rotated_to=audits[-1].read(COVERAGE)["rotated_to"][0].as_py())
        memory = replace(memory, urls_with_clicks=[site.url + path for path in clicked])
        plan = plan_for(site_settings(site, pages={"follow_links": True, **pages}, **(settings or {})))
        plan = replace(plan, **(demands or {}))
        audits.append(store.stored("test", str(len(audits)), collect_audit(plan, store, Memory(pages=memory))))
        return Crawled(site, audits[-1])

    site.robots()
    return run
