"""Search Console as a source: which pages Google showed and indexed, and what it made of the sitemaps."""

from __future__ import annotations

from sitemap_ingest.contracts.search_console import TABLES
from sitemap_ingest.sources.imports import ImportedSource

SEARCH_CONSOLE = ImportedSource("search_console", *TABLES)
