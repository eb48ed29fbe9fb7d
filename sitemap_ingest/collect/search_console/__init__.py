"""Lands what Google Search Console says of a site, from its API and from its exports."""
