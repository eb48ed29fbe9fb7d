"""The repaired sitemaps."""
