"""The options of commands that use the home or sites.yml."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sitemap_ingest.errors import SettingsError

if TYPE_CHECKING:
    from sitemap_ingest.settings.sites import Config, Site

DEFAULT_HOME = "sitemap_audit_home"
DEFAULT_CONFIG = Path("sites.yml")

HomeOption = Annotated[
    str,
    typer.Option(
        "--home",
        envvar="SITEMAP_AUDIT_HOME",
        metavar="DIR",
        help="Where audits and the warehouse are kept: a folder, or a bucket such as s3://bucket/prefix.",
    ),
]
ConfigOption = Annotated[
    Path, typer.Option("--config", envvar="SITEMAP_AUDIT_CONFIG", metavar="FILE", help="The list of sites.")
]


def home_argument(home: str) -> str:
    """Return ` --home DIR` for a command that is suggested to the user, or nothing for the default home."""
    return "" if home == DEFAULT_HOME else f" --home {shlex.quote(home)}"


def in_home(home: str, name: str) -> str:
    """Return a file of the home, spelt as the user has named that."""
    return f"{home.rstrip('/')}/{name}" if "://" in home else str(Path(home, name))


def choose_site(settings: Config, path: Path, name: str | None) -> Site:
    """Return the site that `--site` names. The option may be left out if the file at `path` has only one site."""
    first, *others = settings.listed
    if name is None and others:
        raise SettingsError(f"{path} has several sites. Name one, as in --site {first.name}.")
    return settings.site(first.name if name is None else name)
