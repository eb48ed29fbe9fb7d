"""Which rules this version has, for programs that pin them."""

from __future__ import annotations

import hashlib
from importlib.metadata import version
from typing import Any, get_args

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.judge.own_rules import CODES_SEED
from sitemap_ingest.judge.project import Project
from sitemap_ingest.settings.contexts import Ruleset

_CONTRACT_VERSION = "1"


def sitemap_rulesets() -> tuple[str, ...]:
    """Return the names of the rulesets, the default first."""
    return get_args(Ruleset)


def ruleset_revision(name: str = "sitemaps.org") -> str:
    """Return the date of the published rules that a ruleset follows."""
    if name not in sitemap_rulesets():
        raise SettingsError(f"There is no ruleset {name!r}. Use one of: {', '.join(sitemap_rulesets())}.")
    return str(Project().variables["ruleset_revision"])


def sitemap_contract() -> dict[str, Any]:
    """Return what identifies the findings that this version gives.

    `contract_id` and `contract_version` name the columns, `registry_revision` changes whenever the list of codes
    does, `ruleset_revisions` has the date of each ruleset, and `package_version` is this package's.
    """
    return {
        "contract_id": f"sitemap-audit.findings/v{_CONTRACT_VERSION}",
        "contract_version": _CONTRACT_VERSION,
        "registry_revision": hashlib.sha256(Project().files[CODES_SEED].encode()).hexdigest()[:12],
        "ruleset_revisions": {name: ruleset_revision(name) for name in sitemap_rulesets()},
        "package_version": version("sitemap-audit"),
    }
