"""How a site's data is taken from Google Search Console."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from sitemap_ingest.settings.model import Settings, mistake_at
from sitemap_ingest.settings.values import Address, Count, LocalPath, OneOrMany, Text

# Google's own limits: the inspections of one property in a day, and 16 months of history.
MAX_INSPECTIONS_PER_DAY = 2_000
MAX_DAYS = 486


class SearchConsoleSettings(Settings):
    """The API is read if there are `credentials`. `exports` are globs."""

    credentials: LocalPath | None = Field(default=None, repr=False)
    property: Text | None = None
    endpoint: Address | None = Field(default=None, repr=False)
    days: Annotated[Count, Field(le=MAX_DAYS)] = 35
    inspect_per_day: Annotated[Count, Field(le=MAX_INSPECTIONS_PER_DAY)] = 200
    exports: Annotated[tuple[LocalPath, ...], OneOrMany] = ()

    @model_validator(mode="after")
    def _api_has_credentials(self) -> Self:
        if self.property and not self.credentials:
            raise mistake_at(("property",), "needs `credentials`. Name the key file of a service account")
        return self
