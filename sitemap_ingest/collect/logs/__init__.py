"""Lands the crawlers' requests of a site's access logs, each exactly once."""
