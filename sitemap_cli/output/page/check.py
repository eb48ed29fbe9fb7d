"""What a page answers now, and its findings, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sitemap_cli.output.page.fields import field, shortened
from sitemap_cli.output.terminal import counted
from sitemap_ingest.collect.memory import Row


def check_lines(page: Row, site_id: str | None) -> Iterator[str]:
    """Yield the lines about a row of `one_page`."""
    is_read = page["is_requested"] and not page["error_class"]
    end = f", and ends in {page['final_state']}" if page["page_state"] == "redirected" else ""
    yield from field("URL", page["url"])
    yield from field("Settings", site_id and f"those of the site {site_id}")
    yield from field("State", page["page_state"] + end)
    if page["redirects"]:
        yield from field("Redirects", *_hops(page))
    else:
        yield from field("Status", page["http_status"] or ("no response" if page["is_requested"] else "not fetched"))
    if is_read:
        own = " (the page itself)" if page["is_canonical"] else ""
        yield from field("Title", shortened(page["head_title"] or ""))
        yield from field("Canonical", f"{page['canonical_url'] or 'none found'}{own}")
        directives = dict.fromkeys(f"{each['value']} ({each['source']})" for each in page["directives"])
        yield from field("Directives", shortened(", ".join(directives)))
    if page["alternate_count"]:
        yield from field("Alternates", f"{page['checked_alternate_count']:,} of {page['alternate_count']:,} checked")
    yield from field("robots.txt", _robots_verdict(page["robots"], page["url_key"]))


def finding_lines(page: Row, findings: Sequence[Row]) -> Iterator[str]:
    """Yield the findings that are not ignored, each with its fix."""
    shown = [finding for finding in findings if not finding["is_ignored"]]
    for finding in shown:
        yield from ("", f"{finding['severity']}  {finding['code']}  {finding['message']}")
        if finding["remediation_hint"]:
            yield f"  Fix: {finding['remediation_hint']}"
    if ignored := len(findings) - len(shown):
        yield from ("", f"Ignored: {counted(ignored, 'finding')}.")
    elif not shown and page["is_judged"]:
        yield from ("", "No findings.")


def _hops(page: Row) -> Iterator[str]:
    """A loop is followed several times, and shown once."""
    seen = set()
    for hop in page["redirects"]:
        if hop["url"] in seen and page["page_state"] == "looping":
            yield f"back to {hop['url']}"
            return
        seen.add(hop["url"])
        yield _hop(hop)


def _hop(hop: Row) -> str:
    refresh = "" if hop["refresh_delay"] is None else f" (refreshes after {hop['refresh_delay']} s)"
    return f"{hop['status'] or '---'} {hop['url']}{refresh}"


def _robots_verdict(robots: Row, url_key: str) -> str:
    subject = f"{'it' if robots['url'] == url_key else robots['url']} for {robots['user_agent']}"
    if robots["rule"]:
        return f'disallows {subject}, by "{shortened(robots["rule"])}" on line {robots["line"]}'
    if not robots["is_allowed"]:
        return "could not be read"
    return f"answers {robots['status']}, which allows {subject}" if robots["error"] else f"allows {subject}"
