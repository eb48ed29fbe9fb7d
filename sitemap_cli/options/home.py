"""The options of commands that use the home or sites.yml."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_HOME = Path("sitemap_audit_home")
DEFAULT_CONFIG = Path("sites.yml")

HomeOption = Annotated[
    Path,
    typer.Option("--home", envvar="SITEMAP_AUDIT_HOME", metavar="DIR", help="Where audits and the warehouse are kept."),
]
ConfigOption = Annotated[
    Path, typer.Option("--config", envvar="SITEMAP_AUDIT_CONFIG", metavar="FILE", help="The list of sites.")
]
