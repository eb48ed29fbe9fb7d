"""The options of commands that judge sources in one pass."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from sitemap_ingest.errors import SettingsError

if TYPE_CHECKING:
    from sitemap_ingest.settings.contexts import RobotsContext
    from sitemap_ingest.settings.pages import PageInspection


class ModeChoice(StrEnum):
    """The findings modes."""

    STRICT = "strict"
    NON_STRICT = "non-strict"


class RulesetChoice(StrEnum):
    """The rulesets."""

    BASELINE = "sitemaps.org"
    GOOGLE = "google"
    BING = "bing"
    YANDEX = "yandex"


ModeOption = Annotated[ModeChoice, typer.Option("--mode", case_sensitive=False, help="How strictly to judge.")]
RulesetOption = Annotated[RulesetChoice, typer.Option("--ruleset", case_sensitive=False, help="Whose rules apply.")]
CheckRobotsOption = Annotated[bool, typer.Option("--check-robots", help="Match every URL against robots.txt.")]
RobotsOption = Annotated[
    str | None, typer.Option("--robots", metavar="PRESET", help="The same, as google, bing, yandex or rfc9309.")
]
RobotsTokenOption = Annotated[
    str | None, typer.Option("--robots-token", metavar="TOKEN", help="The same, for this User-agent group.")
]
InspectPagesOption = Annotated[
    str | None, typer.Option("--inspect-pages", metavar="N|all", help="Fetch and check this many listed pages.")
]
RulesDirOption = Annotated[Path | None, typer.Option("--rules-dir", metavar="DIR", help="A folder of your own rules.")]


def robots_context(check: bool, preset: str | None, token: str | None) -> RobotsContext | None:
    """Return whose view of robots.txt is judged. Any of the three options turns the check on."""
    from sitemap_ingest.settings.contexts import RobotsContext

    if not check and preset is None and token is None:
        return None
    context = RobotsContext.preset("default" if preset is None else preset)
    return context if token is None else RobotsContext(**dict(context) | {"product_token": token})


def page_inspection(count: str | None) -> PageInspection | None:
    """Return the inspection of so many pages. The number is the only budget, since the user chose it."""
    from sitemap_ingest.settings.pages import PageInspection

    if count is None:
        return None
    try:
        pages = PageInspection(max_pages=cast(int, count)).max_pages  # The text is read as in sites.yml.
    except SettingsError:
        raise SettingsError(f"--inspect-pages must be a whole number or `all`, not {count!r}.") from None
    unbounded = PageInspection(mode="full", max_pages=pages, max_requests=None, max_bytes=None, max_seconds=None)
    return unbounded if pages == "all" else unbounded.model_copy(update={"mode": "sample", "sample": pages})
