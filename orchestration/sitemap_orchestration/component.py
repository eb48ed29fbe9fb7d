"""The definitions as a Dagster component, which a team adds with a defs.yaml."""

import dagster as dg
from pydantic import Field

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.settings.places import bucket_address


class SitemapAuditComponent(dg.Component, dg.Model, dg.Resolvable):
    """Audits and monitors the sitemaps of the sites in a sites.yml.

    It adds the assets, checks, jobs, schedules and sensors, whose names all start with `sitemap_audit`.
    """

    config: str = Field(description="The list of sites. A relative path starts at the folder of defs.yaml.")
    home: str = Field(description="Where all is stored: a folder, or an address such as s3://bucket/prefix.")

    def build_defs(self, context: dg.ComponentLoadContext) -> dg.Definitions:
        """Return the definitions."""
        from sitemap_orchestration.wiring import build_definitions

        try:
            home = bucket_address(self.home) or context.path / self.home
        except ValueError as error:
            raise SettingsError(f"The home {error}.") from None
        return build_definitions(context.path / self.config, home)
