import time
from itertools import count

import pytest

from sitemap_ingest.collect import recall
from sitemap_ingest.collect.land import land_audit
from sitemap_ingest.collect.pages.fetcher import Fetcher
from sitemap_ingest.contracts.pages import COVERAGE, PAGES
from sitemap_ingest.storage.home import Home
from tests.support.judge import site_settings
from tests.support.teashop import PATHS, Shop
from tests.support.web import NOINDEX, Response


@pytest.mark.parametrize(("max_pages", "is_down", "audits_read"), [(50, False, 2), (3, False, 4), (50, True, 4)])
def test_earlier_checks_are_read_back_to_a_few_audits_that_saw_the_text_of_every_page(
    site, tmp_path, monkeypatch, max_pages, is_down, audits_read
):
    monkeypatch.setattr(recall, "MAX_ROUNDS", 2)
    paths, landing = [f"/{number}" for number in range(6)], Home(tmp_path).landing
    site.sitemap("/sitemap.xml", paths)
    for path in paths:
        site.page(path, f"<p>All about {path}.")
    site.routes |= dict.fromkeys(paths if is_down else (), Response("Gone", 404))
    for _ in range(4):
        land_audit(landing, site_settings(site, pages={"max_pages": max_pages}))

    memory = recall.recall(landing, "test", (), with_checks=True)

    assert len(memory.pages.checks) == audits_read


@pytest.fixture
def audit(site, tmp_path):
    """Land an audit, and return its coverage and, by path in the order checked, whether each page says noindex."""

    def land(**pages):
        stored = land_audit(Home(tmp_path).landing, site_settings(site, pages={"follow_links": False, **pages}))
        rows = stored.read(PAGES).sort_by("checked_at").to_pylist()
        checked = {row["url_key"].removeprefix(site.url): bool(row["directives"]) for row in rows}
        return stored.read(COVERAGE).to_pylist()[0], {path: checked[path] for path in checked if path != "/"}

    return land


SWEEP = {"max_pages": "all", "max_requests": 40, "concurrency": 1}


@pytest.mark.parametrize(("pages", "limit"), [({"max_pages": 60}, 5), (SWEEP, 4)])
def test_a_site_that_outlasts_the_remembered_checks_is_still_covered(site, audit, monkeypatch, pages, limit):
    monkeypatch.setattr(recall, "MAX_PAGE_CHECKS", 30)
    Shop(site)

    assert {path for _ in range(limit) for path in audit(**pages)[1]} == set(PATHS)


def test_a_sweep_goes_on_at_its_end_when_an_early_page_was_checked_last(site, audit, monkeypatch):
    Shop(site)
    fetch, calls = Fetcher.fetch, count()

    def starving(self, *arguments, **options):
        time.sleep(1 if next(calls) == 10 else 0)
        return fetch(self, *arguments, **options)

    monkeypatch.setattr(Fetcher, "fetch", starving)
    first, second = (audit(**SWEEP | {"concurrency": 4})[1] for _ in range(2))

    assert len(first) > 30 < len(second)
    assert not first.keys() & second.keys()


def test_an_outage_of_the_sitemap_does_not_shorten_the_memory_of_checks(site, audit, tmp_path, monkeypatch):
    monkeypatch.setattr(recall, "MAX_ROUNDS", 2)
    Shop(site)
    for _ in range(4):
        audit(max_pages=50)
    site.routes["/sitemap.xml"] = Response("Gone", 404)
    audit(max_pages=50)

    assert len(recall.recall(Home(tmp_path).landing, "test", (), with_checks=True).pages.checks) >= 4


def test_a_sweep_remembers_only_its_last_rounds_and_still_goes_round(site, audit, tmp_path, monkeypatch):
    monkeypatch.setattr(recall, "MAX_ROUNDS", 1)
    Shop(site)

    checked = [audit(**SWEEP)[1] for _ in range(8)]

    assert len(recall.recall(Home(tmp_path).landing, "test", (), with_checks=True).pages.checks) == 3
    assert {path for paths in checked[4:] for path in paths} == set(PATHS)


def test_a_sweep_returns_at_once_to_the_pages_whose_304_it_could_not_confirm(site, audit):
    shop = Shop(site)
    shop.etag = '"1"'
    order = [path for _ in range(4) for path in audit(**SWEEP)[1]]
    coming = order[len(order) - len(PATHS) :][:38]
    shop.write(coming[12:], head=NOINDEX)

    (coverage, cut), (_, following) = audit(**SWEEP), audit(**SWEEP)

    assert coverage["stale_validator_url"]
    assert {path for path, is_hidden in (cut | following).items() if is_hidden} == set(coming[12:])


def test_copies_from_before_a_stale_validator_are_not_used(site, audit, tmp_path, monkeypatch):
    shop = Shop(site)
    shop.etag = '"1"'
    audit(max_pages="all")
    shop.write(PATHS, head=NOINDEX)
    assert audit(**SWEEP)[0]["stale_validator_url"]

    assert audit(**SWEEP)[0]["not_modified"] == 0
    assert len(recall.recall(Home(tmp_path).landing, "test", (), with_checks=True).pages.copies) == 2
    monkeypatch.setattr(recall, "MAX_AUDITS_WITH_COPIES", 1)
    assert len(recall.recall(Home(tmp_path).landing, "test", (), with_checks=True).pages.copies) == 1
