"""Audit a site with every page checked, and print how many pages were read."""

import sys

from sitemap_ingest import PageInspection, RequestPolicy, audit_sitemap

pages = PageInspection(mode="full", max_pages="all", max_requests=None, max_bytes=None, concurrency=16)
audit = audit_sitemap(f"{sys.argv[1]}/sitemap.xml", pages=pages, policy=RequestPolicy(allow_hosts=["127.0.0.1"]))
print(audit.coverage["completed"][0])
