"""URLs that leave a monitored site's sitemap."""

import pytest

from sitemap_ingest.contracts.pages import PAGES
from tests.support.judge import Judged, land_site
from tests.support.web import Response, moved

pytestmark = pytest.mark.slow


def selections(site, audit):
    return {row["url"].removeprefix(site.url): row["selection"] for row in audit.read(PAGES).to_pylist()}


def test_a_url_that_leaves_gets_a_verdict_and_no_finding_but_its_loss(site, tmp_path):
    leaving = {"/moved": "moved", "/gone": "gone", "/lost": "lost", "/live": "unlisted", "/private": None}
    site.robots()
    for path in ("/", "/new", *leaving):
        site.page(path)
    site.sitemap("/sitemap.xml", ["/", *leaving])
    first = land_site(tmp_path, site)
    site.robots("User-agent: *\nDisallow: /private")
    site.sitemap("/sitemap.xml", ["/", "/new"])
    site.routes |= {"/moved": moved("/new"), "/gone": Response(status=410), "/lost": Response(status=404)}

    second, third = land_site(tmp_path, site), land_site(tmp_path, site)

    judged = Judged([first, second, third])
    changes = judged.sql("select url, afterwards from url_changes")
    assert {url.removeprefix(site.url): verdict for url, verdict in changes} == leaving | {"/new": None}
    about = judged.sql(f"select url from int_findings where audit_id = '{second.audit_id}' and code <> 'URL_LOST'")
    assert not {site.url + path for path in leaving} & {url for (url,) in about}
    assert judged.sql("select count(*) from int_page_checks where url like '%/lost'") == [(1,)]
    assert selections(site, third).keys() == {"/", "/new"}


def test_they_get_a_fifth_of_a_budget_that_is_short(site, tmp_path):
    paths = ["/", *(f"/{number}" for number in range(30))]
    site.robots()
    site.sitemap("/sitemap.xml", paths)
    land_site(tmp_path, site, pages={"max_pages": 0})
    site.sitemap("/sitemap.xml", paths[:20])

    chosen = list(selections(site, land_site(tmp_path, site, pages={"max_pages": 15})).values())

    assert (len(chosen), chosen.count("departed")) == (15, 3)


def test_a_url_is_asked_for_only_once_an_audit_is_complete(site, tmp_path):
    site.robots(sitemaps=("/a.xml", "/b.xml"))
    site.sitemap("/a.xml", ["/", "/leaves"])
    other = site.sitemap("/b.xml", ["/stays"])
    land_site(tmp_path, site)
    site.sitemap("/a.xml", ["/"])
    other.status = 503
    during = land_site(tmp_path, site)
    other.status = 200

    after = land_site(tmp_path, site)

    assert "departed" not in selections(site, during).values()
    assert selections(site, after) == {"/": "panel", "/stays": "panel", "/leaves": "departed"}
