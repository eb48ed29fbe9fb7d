"""The option that puts one origin in the place of another."""

from typing import Annotated

import typer

from sitemap_ingest.errors import SettingsError

MapOption = Annotated[
    list[str] | None,
    typer.Option("--map", metavar="FROM=TO", help="Put the origin TO, such as staging, in place of FROM. Repeatable."),
]


def origin_map(texts: list[str] | None) -> dict[str, str]:
    """Return what the `--map` options say."""
    origins: dict[str, str] = {}
    for old, separator, new in (text.partition("=") for text in texts or ()):
        if not separator:
            raise SettingsError("--map needs two origins, as in --map https://example.com=https://staging.example.com.")
        if origins.setdefault(old, new) != new:
            raise SettingsError("--map names one origin twice, with different replacements. Keep one of them.")
    return origins
