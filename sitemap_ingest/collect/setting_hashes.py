"""Hash the settings that can change what an audit reports, so that history can tell which of them changed."""

from __future__ import annotations

import hashlib
import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sitemap_ingest.settings.sites import Site

# The seed `setting_effects` says what a change of each can explain.
DECIDING_SETTINGS: dict[str, Any] = {
    **dict.fromkeys(("url", "sitemaps", "hosts", "allow_hosts", "discovery", "segments", "key_pages"), True),
    **dict.fromkeys(("mode", "ruleset", "context", "robots"), True),
    "pages": {
        "max_pages",
        "follow_links",
        "include",
        "exclude",
        "respect_robots",
        "render",
        "content",
        "max_body_bytes",
        "user_agent",
        "ignore_selectors",
    },
}


def hash_settings(site: Site) -> dict[str, Any]:
    """Return the hash columns of an audit. Defaults are left out, so a setting added by a release changes no hash."""
    values = site.model_dump(mode="json", include=DECIDING_SETTINGS, exclude_defaults=True)
    pages = values.pop("pages", {})
    named = values | {f"pages.{key}": value for key, value in pages.items()}
    # To check no pages at all explains much more than a smaller budget does.
    named |= {"pages": False} if site.pages.max_pages == 0 else {}
    return {
        "settings_hash": _hash(values | {"pages": pages} if pages else values),
        "former_settings_hash": _hash(values | {"pages": pages}),
        "setting_hashes": [{"name": name, "hash": _hash(named[name])} for name in sorted(named)],
    }


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
