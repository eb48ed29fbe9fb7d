"""Audit sitemaps from Python."""
