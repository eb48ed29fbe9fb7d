"""Which of the known search and AI crawlers a robots.txt shuts out of the whole site."""

from __future__ import annotations

import re

import pyarrow as pa

from sitemap_ingest.collect.memory import Row
from sitemap_ingest.parse.robots import Robots
from sitemap_ingest.parse.robots_matcher import Matcher
from sitemap_ingest.settings.crawlers import CRAWLERS

# The last two fetch nothing. Google and Apple read their rules to learn whether pages may be used for AI.
_TOKENS = (*(name for name, each in CRAWLERS.items() if each.kind != "other"), "google-extended", "applebot-extended")
_ANY_PAGE = pa.array(["https://site.test/", "https://site.test/z9-any/page"])
# An Allow rule for files such as /ads.txt or /*.css$ lets the crawler at no page.
_NO_PAGE = re.compile(r"\.(?:txt|xml|css|js|json|ico|png|jpe?g|gif|svg|webp)\$?$|^/\.well-known/|/admin-ajax\.php$")


def admission(content: Robots, *, is_read: bool, is_missing: bool, before: Row | None) -> Row:
    """Return the columns `shut_out` and `admitted` of a robots.txt."""
    if is_missing:
        # The blocks of a file that goes missing for a day are not new when it returns.
        return {"shut_out": [], "admitted": before["admitted"] if before else sorted(_TOKENS)}
    if not is_read:
        return before or {}
    groups = {content.closest_agent(token): token for token in _TOKENS}
    closed = {agent for agent, token in groups.items() if _shuts_out(content, token)}
    shut_out = {token for token in _TOKENS if content.closest_agent(token) in closed}
    return {
        "shut_out": sorted(shut_out),
        "admitted": sorted({*(before["admitted"] if before else ()), *set(_TOKENS) - shut_out}),
    }


def _shuts_out(content: Robots, token: str) -> bool:
    rules = content.rules_for(token)
    if not rules or any(rule.allows and not _NO_PAGE.search(rule.pattern) for rule in rules):
        return False
    return not Matcher(rules).disallowing(_ANY_PAGE)[0].null_count
