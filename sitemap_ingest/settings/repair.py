"""Where a site's repaired sitemap goes."""

from sitemap_ingest.settings.model import Settings
from sitemap_ingest.settings.values import Address, LocalPath


class RepairSettings(Settings):
    """The folder that each build writes to, and the address at which that folder is served."""

    output: LocalPath
    base_url: Address | None = None
