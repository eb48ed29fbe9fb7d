"""Look at a site, and decide whether to audit it. What is wrong with it is for that audit to say."""

from __future__ import annotations

from dataclasses import dataclass, replace

from sitemap_ingest.collect.audit import settings_row
from sitemap_ingest.collect.key_pages import demands_of
from sitemap_ingest.collect.memory import Row
from sitemap_ingest.collect.plan import Plan, plan_for
from sitemap_ingest.collect.watch.asking import open_asker
from sitemap_ingest.collect.watch.comparing import lasting_difference
from sitemap_ingest.collect.watch.starts import MAX_AUDITS_AN_HOUR, Starts
from sitemap_ingest.collect.watch.statements import TITLE
from sitemap_ingest.collect.watch.subjects import subjects_of
from sitemap_ingest.contracts.sitemaps import AUDITS
from sitemap_ingest.errors import SitemapError
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.storage.home import Home

# A look mostly waits, and a site that hangs holds its thread for two timeouts.
LOOKS_AT_ONCE = 32


@dataclass(frozen=True)
class Look:
    """What came of looking at a site.

    Attributes:
        site_id: The site's name.
        audit_id: The audit that it was compared with.
        reason: Why it needs an audit, as a sentence. None if nothing has changed.
        first_pages: The pages that this audit must fetch, so that the next look can be compared with it.
        is_for_title: Whether the reason is a title.
        warning: Why it could not be seen in full, or is not audited although it has changed.
    """

    site_id: str
    audit_id: str | None
    reason: str | None = None
    first_pages: tuple[str, ...] = ()
    is_for_title: bool = False
    warning: str | None = None


def look_at(home: Home, site: Site) -> Look:
    """Compare a site with its last landed audit, built or not. Nothing is stored."""
    audit_id = _last_audit(home, site.name)
    if audit_id is None:
        return Look(site.name, None, "It has no audit yet.")
    try:
        return _compare(home, site, audit_id)
    except Exception as error:
        # One site must not keep the others from being watched. Its audit either replaces what is damaged, or fails and
        # is alerted.
        cause = str(error) if isinstance(error, SitemapError) else f"{type(error).__name__}: {error}"
        return Look(site.name, audit_id, f"It cannot be compared with its last audit. {cause}")


def admit(home: Home, look: Look) -> Look:
    """Count the audit that a look asks for, or return the look without its reason if that audit is not to start."""
    if look.reason is None:
        return look
    with storage_errors(home.path):
        if home.backend.is_locked(home.landing.lock(look.site_id)) or _last_audit(home, look.site_id) != look.audit_id:
            held = "Another run is auditing it, or just has."
        elif Starts(home, look.site_id).claim(is_for_title=look.is_for_title):
            return look
        else:
            held = f"Its audit has to wait, because changes have started {MAX_AUDITS_AN_HOUR} in the last hour."
    return replace(look, reason=None, warning=f"{look.reason} {held}")


def _compare(home: Home, site: Site, audit_id: str) -> Look:
    audit, plan = home.landing.open(audit_id), plan_for(site)
    (facts,) = audit.read(AUDITS).to_pylist()
    if _has_other_settings(plan, facts):
        return Look(site.name, audit_id, "Its settings have changed.")
    subjects = subjects_of(site, audit, facts)
    are_titles_restless = Starts(home, site.name).are_titles_restless()
    with open_asker(plan, site.pages, facts) as asker:
        difference = lasting_difference(asker, subjects, are_titles_restless=are_titles_restless)
    if difference is None:
        return Look(site.name, audit_id, warning=asker.refusal and f"It could not be seen in full. {asker.refusal}")
    pages = sorted((subject.url for subject in subjects if subject.kind == "page"), key=difference.url.__ne__)
    reason = f"The {difference.part} of {difference.url} has changed."
    return Look(site.name, audit_id, reason, tuple(pages), is_for_title=difference.part == TITLE)


def _has_other_settings(plan: Plan, facts: Row) -> bool:
    """Whether a setting has changed that decides what is fetched or how it is judged."""
    key_pages = {page["url_key"] for page in facts["key_pages"] or () if page["is_named"]}
    now = settings_row(plan)
    return key_pages != set(demands_of(plan, ()).key_pages) or any(
        (facts[column] or []) != now[column] for column in ("settings_hash", "ignore", "severity")
    )


def _last_audit(home: Home, site_id: str) -> str | None:
    return next(reversed(home.landing.ids(site_id)), None)
