"""Child processes take over the parsing of a fast crawl, and nothing that is read changes."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from sitemap_ingest.collect.pages.reader import CONGESTION_LIMIT, PageReader
from sitemap_ingest.parse.html.child import Child
from sitemap_ingest.parse.html.page import ContentOptions, RawPage, read_page
from sitemap_ingest.settings.pages import PageSettings

SETTINGS = PageSettings(content=True, ignore_selectors=[".quote"])
MARKUP = (
    "<title>Thé {0}</title><link rel=canonical href=/tea/{0}><meta name=robots content='unavailable_after: 2030-01-01'>"
    "<main><h1>Tea {0}</h1><p class=quote>Tea is calm.</p><img src={0}.jpg><p>Pour it <a href=../{0}>slowly</a>.</p>"
)
PAGES = [
    RawPage(f"https://example.com/tea/{number}", MARKUP.format(number).encode())
    for number in range(3 * CONGESTION_LIMIT)
]


@pytest.fixture(scope="module")
def expected():
    return [read_page(page, ContentOptions(keep_text=True, ignore_selectors=[".quote"])) for page in PAGES]


@pytest.fixture
def results_of_children(monkeypatch):
    """One item for each call of a child: its result, or None if it failed."""
    results, call = [], Child.call

    def recorded_call(*arguments):
        result = None
        try:
            result = call(*arguments)
        finally:
            results.append(result)
        return result

    monkeypatch.setattr(Child, "call", recorded_call)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    return results


def read_all(threads):
    with closing(PageReader(SETTINGS, render=None)) as reader, ThreadPoolExecutor(threads) as pool:
        return list(pool.map(reader.read, PAGES))


def test_pages_that_never_wait_start_no_process(expected, results_of_children):
    assert read_all(threads=1) == expected
    assert results_of_children == []


def test_children_take_over_when_pages_keep_waiting(expected, results_of_children):
    assert read_all(threads=16) == expected
    assert results_of_children and all(results_of_children)


def test_no_page_is_lost_when_the_children_fail(expected, results_of_children, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))

    assert read_all(threads=16) == expected
    assert 1 <= len(results_of_children) <= 16
