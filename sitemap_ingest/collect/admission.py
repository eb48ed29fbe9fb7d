"""Which of the known search and AI crawlers a robots.txt shuts out of the whole site."""

from __future__ import annotations

import re
from collections.abc import Sequence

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


def admission(content: Robots, *, is_read: bool, is_missing: bool, admitted_before: Sequence[str] | None) -> Row:
    """Return the columns `shut_out` and `admitted` of a robots.txt."""
    if is_missing and admitted_before is None:
        return {"shut_out": [], "admitted": sorted(_TOKENS)}
    # A file that goes missing for a day has not lifted its blocks, so they are not new when it returns.
    if not is_read:
        return {"shut_out": [], "admitted": admitted_before}
    groups = {content.closest_agent(token): token for token in _TOKENS}
    closed = {agent for agent, token in groups.items() if _shuts_out(content, token)}
    shut_out = {token for token in _TOKENS if content.closest_agent(token) in closed}
    return {"shut_out": sorted(shut_out), "admitted": sorted({*(admitted_before or ()), *set(_TOKENS) - shut_out})}


def _shuts_out(content: Robots, token: str) -> bool:
    rules = content.rules_for(token)
    if not rules or any(rule.allows and not _NO_PAGE.search(rule.pattern) for rule in rules):
        return False
    return not Matcher(rules).disallowing(_ANY_PAGE)[0].null_count
