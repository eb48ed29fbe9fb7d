"""Check the listed pages and crawl the linked ones, politely and within a budget."""

from sitemap_ingest.collect.pages.checker import HomePage, PageChecker

__all__ = ["HomePage", "PageChecker"]
