"""The demo shop, audited on both of its days."""

from sitemap_cli.demo.site import serving
from sitemap_ingest.collect.land import land_audit
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.landing import Landing


def land_demo(folder):
    """Return the two landed audits, oldest first."""
    with serving() as shop:
        settings = Site(**shop.settings)
        first = land_audit(Landing(folder), settings)
        shop.next_day()
        return [first, land_audit(Landing(folder), settings)]
