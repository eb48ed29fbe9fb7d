"""The demo shop, audited on both of its days."""

from sitemap_ingest.settings.sites import Site
from sitemap_ingest.warehouse.landing import Landing
from sitemap_orchestration.demo.site import serving


def land_demo(folder):
    """Return the two landed audits, oldest first."""
    with serving() as shop:
        settings = Site(**shop.settings)
        first = Landing(folder).collect(settings)
        shop.next_day()
        return [first, Landing(folder).collect(settings)]
