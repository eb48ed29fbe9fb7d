"""The options that say which findings fail an audit."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from sitemap_cli.options.home import DEFAULT_CONFIG, choose_site
from sitemap_ingest.errors import SettingsError

if TYPE_CHECKING:
    import pyarrow as pa

    from sitemap_ingest.api.auditing import Options
    from sitemap_ingest.settings.sites import Site
    from sitemap_ingest.settings.weighing import Ignore

# Only these settings are read. The others may refer to secrets that are not set in the CI job that runs a gate.
_KEYS_OF_A_SITE = ("name", "url", "hosts", "key_pages", "ignore", "severity", "mode", "ruleset", "context")

# The severities of findings, highest first, and `never`.
FailOn = Literal["fatal", "error", "warning", "info", "never"]


@dataclass(frozen=True)
class GateSettings:
    """The settings of a gate, merged from the command line and sites.yml."""

    options: Options
    ignore: Sequence[Ignore]
    severity: Mapping[str, str] | None = None
    hosts: Sequence[str] = ()
    key_pages: Sequence[str] = ()
    live_url: str | None = None


@dataclass(frozen=True)
class Gating:
    """The options that decide which findings fail an audit."""

    fail_on: Annotated[
        FailOn, typer.Option(case_sensitive=False, help="Exit 1 on a finding of this severity or higher.")
    ] = "error"
    baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Report only findings that are not in this baseline file.")
    ] = None
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="Write the findings to the --baseline file, and exit 0.")
    ] = False
    ignore: Annotated[
        list[str] | None,
        typer.Option(metavar="CODE[:PATTERN]", help="Accept a code, or only where the URL matches. Repeatable."),
    ] = None
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take ignore, severity, key pages and rules from a sites.yml.")
    ] = None
    site: Annotated[str | None, typer.Option(metavar="NAME", help="The site in --config, if it has several.")] = None

    @property
    def failing(self) -> frozenset[str]:
        """The severities that fail the audit."""
        severities = get_args(FailOn)
        return frozenset(() if self.fail_on == "never" else severities[: severities.index(self.fail_on) + 1])

    @property
    def config_file(self) -> Path:
        """The file that `--site` refers to."""
        return self.config or Path(os.environ.get("SITEMAP_AUDIT_CONFIG") or DEFAULT_CONFIG)

    def read_baseline(self) -> pa.Table | None:
        """Return the baseline's lines, if there is one."""
        from sitemap_ingest.api.baseline import read_baseline

        if self.update_baseline and self.baseline is None:
            raise SettingsError("--update-baseline needs the file to write. Add --baseline sitemap-baseline.txt.")
        return None if self.baseline is None else read_baseline(self.baseline, is_replaced=self.update_baseline)

    def settings(self, given: Options) -> GateSettings:
        """Merge the options with the site's settings. The command line wins."""
        from sitemap_ingest.api.auditing import Options

        if self.config is None and self.site is None:
            return GateSettings(given, self._ignore_entries(given))
        site, rules_dir = self._site()
        options = Options(mode=site.mode, ruleset=site.ruleset, context=site.context, rules_dir=rules_dir) | given
        ignore = [*(_on_any_host(entry, site) for entry in site.ignore), *self._ignore_entries(options)]
        key_pages = [_as_path(page, site) for page in site.key_pages]
        return GateSettings(options, ignore, site.severity, site.hosts, key_pages, site.url)

    def _ignore_entries(self, options: Options) -> list[Ignore]:
        from sitemap_ingest.judge.project import Project

        folder = options.get("rules_dir")
        rows = Project(Path(folder) if folder else None).seed("finding_codes") if self.ignore else []
        return [_ignore_entry(text, [row["code"].upper() for row in rows]) for text in self.ignore or ()]

    def _site(self) -> tuple[Site, Path | None]:
        from sitemap_ingest.settings.load import load_config

        config = load_config(self.config_file, site_keys=_KEYS_OF_A_SITE)
        return choose_site(config, self.config_file, self.site), config.rules_dir


def _on_any_host(entry: Ignore, site: Site) -> Ignore:
    return entry.model_copy(update={"prefix": _as_path(entry.prefix, site)}) if entry.prefix else entry


def _as_path(address: str, site: Site) -> str:
    """Reduce an address on the site's own host to its path, so that it also applies on a preview host."""
    from sitemap_ingest.parse.addresses import origin_of

    origin = origin_of(site.url)
    return address.removeprefix(origin) if address.startswith(f"{origin}/") else address


def _ignore_entry(text: str, codes: list[str]) -> Ignore:
    from sitemap_ingest.settings.weighing import Ignore

    code, colon, pattern = (part.strip() for part in text.partition(":"))
    if code.upper() not in codes:
        nearest = get_close_matches(code.upper(), codes, n=1)
        advice = f"The nearest is {nearest[0]}." if nearest else "`sitemap-audit explain` lists the codes."
        raise SettingsError(f"--ignore takes one CODE or CODE:PATTERN, and there is no code {code!r}. {advice}")
    if colon and not pattern:
        raise SettingsError(f"--ignore {text} lacks its pattern. Add one, such as */print/*, or leave out the colon.")
    try:
        return Ignore(code=code, pattern=pattern or None)
    except SettingsError as error:
        raise SettingsError(f"--ignore {text}:{str(error).partition(':')[2]}") from None
