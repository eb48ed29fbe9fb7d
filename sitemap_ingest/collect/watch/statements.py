"""What an address says, reduced to the parts whose change is worth an audit.

The same function reads an audit's stored row and a fresh answer. A part that is not known is left out, and so is never
compared.
"""

from __future__ import annotations

from sitemap_ingest.collect.memory import Row
from sitemap_ingest.collect.sitemaps.listing import is_down, is_withheld
from sitemap_ingest.net.reply import REDIRECT_STATUSES

# By the name under which a difference is shown to the user.
Statement = dict[str, object]

STATUS = "status"
TITLE = "title"
# The status of an answer that a rate limit, a bot challenge or the address guard kept from us.
WITHHELD = "withheld"


def of_robots(row: Row) -> Statement:
    """Read a row of `robots_files`. Comments, order and layout are not in it."""
    said: Statement = {STATUS: _status(row["status"], row["error_class"])}
    if row["error_class"]:
        return said
    declared = {_without_query(line["url"] or line["value"]) for line in row["sitemaps"]}
    return said | {"set of rules": row["rules"] or [], "list of sitemaps": declared}


def of_sitemap(row: Row) -> Statement:
    """Read a row of `sources`. A watch reads only a file's start, so a fault further down is no part of its status."""
    status, error_class = row["status"], row["error_class"]
    if error_class == "challenge" or not status or status >= 400:
        return {STATUS: _status(status, error_class)}
    if status in REDIRECT_STATUSES:
        return {STATUS: "redirect"}
    said: Statement = {STATUS: 200}
    if row.get("format") and error_class in (None, "not_sitemap"):
        said["format"] = row["format"]
    if not error_class and (row.get("entry_count") or row.get("is_whole")):
        said["emptiness"] = not row["entry_count"]
    return said


def of_page(row: Row, *, is_rendered: bool) -> Statement:
    """Read a row of `pages`. An audit takes a rendered page's title from the browser, which a watch does not start."""
    end = _status(row["final_status"], row["error_class"])
    # Redirects that lead back only set a cookie, and an audit that has the page's answer already does not repeat them.
    said: Statement = {STATUS: end if row["final_key"] == row["url_key"] else row["http_status"]}
    if row["error_class"] != "too_many_redirects":
        said["redirect"] = _without_query(row["final_key"] or "")
    if end != WITHHELD:
        said["final status"] = end
    if row["error_class"]:
        return said
    # The date of an `unavailable_after` often moves with the clock.
    said["robots directive"] = {
        (each["agent"], "unavailable_after" if each["expires_at"] else each["value"]) for each in row["directives"]
    }
    said["canonical"] = {each["url_key"] for each in row["canonicals"]}
    return said if is_rendered else said | {TITLE: row["head_title"]}


def differences(before: Statement, now: Statement) -> list[str]:
    """Return the parts that both statements know, and that differ."""
    if now[STATUS] == WITHHELD:
        return []
    return [part for part in now if part in before and now[part] != before[part]]


def _status(status: int | None, error_class: str | None) -> object:
    """A server that is down may take turns between 502, 503 and silence, and that is no news."""
    if is_withheld(status, error_class):
        return WITHHELD
    if is_down(status, error_class):
        return "down"
    return status if error_class in (None, "http_status") else error_class


def _without_query(url: str) -> str:
    """A query often holds a token or the time."""
    return url.partition("?")[0]
