"""Audit a site with every page checked, and print how many answered and are their own canonical."""

import sys

import pyarrow.compute as pc

from sitemap_ingest import PageInspection, RequestPolicy, audit_sitemap

pages = PageInspection(mode="full", max_pages="all", max_requests=None, max_bytes=None, concurrency=16)
audit = audit_sitemap(f"{sys.argv[1]}/sitemap.xml", pages=pages, policy=RequestPolicy(allow_hosts=["127.0.0.1"]))
print(pc.sum(pc.and_(pc.equal(audit.urls["http_status"], 200), audit.urls["canonical_matches_loc"]), min_count=0))
