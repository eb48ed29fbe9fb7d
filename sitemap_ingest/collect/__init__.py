"""One site, one audit: discovery, the index walk, robots.txt and pages."""
