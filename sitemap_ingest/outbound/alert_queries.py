"""What alerts read from the published warehouse: the state of the rules, and changes in causes and URL counts."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple
from urllib.parse import unquote

from sitemap_ingest.judge.project import Project
from sitemap_ingest.judge.templates import Templates
from sitemap_ingest.outbound.audience import Audience
from sitemap_ingest.outbound.items import MAX_EXAMPLES
from sitemap_ingest.outbound.latest_audit import LOOK_BACK, LatestAudit
from sitemap_ingest.settings.sites import Site

# A cause that doubles, or a file or segment that halves, is reported only if the change is at least this many URLs.
MIN_CHANGED_URLS = 10
# A loss of URLs that has lasted this long (13 weeks) is taken to be intended, and its end is no longer reported.
LOSS_MEMORY = 13 * LOOK_BACK

Row = dict[str, Any]

# These rules can pass merely because the file or page that failed them was not requested in the latest audit.
_RULES_OF_REQUESTED_SUBJECTS = ("sitemap_unreachable", "noindex", "canonical_mismatch")


class Verdict(NamedTuple):
    """The status of one of the ten rules, with a few of the subjects that fail it, and its causes, worst first."""

    rule_id: int
    rule_name: str
    severity: str
    status: str
    message: str
    subject_count: int
    examples: list[str]
    causes: list[Row]

    @property
    def level(self) -> str:
        """Its severity on the scale of findings."""
        return {"critical": "error", "suggestion": "info"}.get(self.severity, self.severity)


class Drop(NamedTuple):
    """A finding that the URL count dropped."""

    seen_at: int
    code: str
    severity: str
    message: str
    cause_id: str | None
    has_recovered: bool

    @property
    def topic(self) -> str:
        return f"drop {self.seen_at}"


def rule_verdicts(audit: LatestAudit) -> list[Verdict]:
    """Return the status of each of the ten rules."""
    query = f"""
        with subjects as (
            select rule_id, count(*) as subject_count, min(subject, {MAX_EXAMPLES}) as examples
            from (select distinct rule_id, subject from trigger_findings where site_id = $site)
            group by rule_id
        ),
        explained as (
            select rule_id, list(struct_pack(cause_id, code, title) order by rank) as causes
            from trigger_causes inner join causes using (site_id, cause_id)
            where site_id = $site group by rule_id
        )
        select rule_id, rule_name, lower(severity), status, message,
            coalesce(subject_count, 0), coalesce(examples, []), coalesce(causes, [])
        from trigger_summary left join subjects using (rule_id) left join explained using (rule_id)
        where site_id = $site order by rule_id
    """
    return [Verdict(*row) for row in audit.rows(query)]


def unconfirmed_rules(audit: LatestAudit) -> set[str]:
    """Return the rules that failed recently, and may pass now only because their subjects were not checked again.

    That is so if a rule still has findings that are `not_rechecked`, or if the latest audit is incomplete and read
    fewer URLs than the audit in which the rule last failed.
    """
    since = audit.started_at - LOOK_BACK
    not_rechecked = """
        select distinct code from finding_history
        where site_id = $site and state = 'not_rechecked' and not is_ignored and epoch_us(last_seen_at) > $since
    """
    codes = {code for (code,) in audit.rows(not_rechecked, since=since)}
    with_unread_urls = """
        select rule_name from trigger_history inner join audits using (site_id, audit_id)
        where site_id = $site and status = 'fail' and epoch_us(audits.started_at) > $since
            and rule_name not in ('sitemap_unreachable', 'sitemap_absent', 'not_in_robots')
        group by rule_name
        having arg_max(url_count, audits.started_at)
            > (select url_count from audits where audit_id = $audit and not is_complete)
    """
    rules = {rule for (rule,) in audit.rows(with_unread_urls, since=since, audit=audit.audit_id)}
    return rules | {rule for rule in _RULES_OF_REQUESTED_SUBJECTS if codes & _codes_by_rule("codes")[rule]}


def was_repaired(audit: LatestAudit, verdict: Verdict) -> bool:
    """Return whether a rule stopped failing because the site changed, rather than the settings or the rule itself.

    A setting that can change the rule's status gets the blame, unless findings of the rule were fixed meanwhile.
    """
    query = """
        select audit_id <> $audit
            and coalesce(ignored, 0)
                >= (select coalesce(ignored, 0) from trigger_summary where site_id = $site and rule_id = $rule)
            and (
                not exists (
                    from setting_changes
                    where site_id = $site and changed_at > failed.started_at and list_contains(rule_ids, $rule)
                )
                or exists (
                    from finding_history
                    where site_id = $site and resolved_at > failed.started_at and resolution = 'fixed'
                        and list_contains($codes, code)
                )
            )
        from trigger_history as failed
        where site_id = $site and rule_id = $rule and status = 'fail'
        order by started_at desc limit 1
    """
    codes = sorted(_codes_by_rule("codes")[verdict.rule_name] | _codes_by_rule("page_codes")[verdict.rule_name])
    return any(value for (value,) in audit.rows(query, audit=audit.audit_id, rule=verdict.rule_id, codes=codes))


def narrowed_causes(audit: LatestAudit, site: Site, audience: Audience) -> dict[str, list[Row]]:
    """Return the causes that concern a receiver, for each severity that it hears only in some segments."""
    wide_codes = _codes_with("subject_type", "report") + _codes_with("subject_type", "source")

    @cache
    def causes_in(*wanted: str) -> list[Row]:
        return _run(audit, "causes_in_segments", segments=_segments(site), wanted=wanted, wide_codes=wide_codes)

    return {severity: causes_in(*wanted) for severity, wanted in audience.items() if wanted}


def unknown_segments(audit: LatestAudit, site: Site, audience: Audience) -> list[str]:
    """Return the folders that a receiver is limited to, and that have never had a listed page."""
    if site.segments or not any(audience.values()):
        return []
    known = _run(audit, "listed_folders")
    wanted = {name for names in audience.values() for name in names}
    return sorted(wanted - {row["folder"] for row in known}) if known else []


def cause_changes(
    audit: LatestAudit, told: Sequence[Row], audience: Audience, narrowed: dict[str, list[Row]], **state: object
) -> list[Row]:
    """Compare the site's causes with `told`, the causes that a receiver already knows.

    `state` has `is_new_receiver`, `is_upgrade`, and `looked_at`, the time of the last audit that it knows of.
    """
    return _run(
        audit,
        "cause_changes",
        audit=audit.audit_id,
        told=[{"severity": None} | cause for cause in told],
        severities=list(audience),
        narrowed=[cause | {"severity": severity} for severity, causes in narrowed.items() for cause in causes],
        narrowed_severities=list(narrowed),
        min_urls=MIN_CHANGED_URLS,
        event_codes=_codes_with("is_event"),
        drop_codes=_codes_with("is_url_drop"),
        site_codes=_codes_with("subject_type", "report"),
        keyword_codes=_codes_with("subject_type", "report") + _codes_with("is_incident"),
        **state,
    )


def loss_changes(audit: LatestAudit, site: Site, wanted: list[str], told: Sequence[Row], after: int) -> list[Row]:
    """Return the files and segments that lost half their URLs after this time, and the state of those in `told`."""
    # Every build asks this for every receiver, and most have no loss. Planning the full query costs far more.
    removed = "select 1 from url_changes where site_id = $site and change = 'removed' and epoch_us(changed_at) > $after"
    if not told and not audit.rows(f"{removed} limit 1", after=after):
        return []
    limits = {"after": after, "forget_before": audit.started_at - LOSS_MEMORY, "min_urls": MIN_CHANGED_URLS}
    return _run(audit, "loss_changes", segments=_segments(site), wanted=wanted, told=told, **limits)


def removal(audit: LatestAudit, site: Site, wanted: list[str], seen_at: int) -> Row:
    """Return what became of the URLs that the audit of this time removed. It is empty if that removed none."""
    rows = _run(audit, "removal", segments=_segments(site), wanted=wanted, seen_at=seen_at)
    return rows[0] if rows else {}


def site_status(audit: LatestAudit) -> Row:
    """Return the site's row of `site_status`."""
    rows = audit.connection.sql("from site_status where site_id = ?", params=[audit.site_id])
    return dict(rows.to_arrow_table().to_pylist()[0])


def url_count_drops(audit: LatestAudit, after: int) -> list[Drop]:
    """Return the drops that were seen after this time and are not ignored, oldest first."""
    query = """
        with counts as (
            select started_at, distinct_url_count as count_after, lag(count_after) over by_time as count_before,
                last(count_after) over (by_time rows between current row and unbounded following) as count_now
            from audits where site_id = $site and shows_removals
            window by_time as (order by started_at)
        )
        select epoch_us(last_seen_at), code, severity, message, cause_id,
            coalesce(count_now * 2 > count_before + count_after, false)
        from finding_history left join counts on last_seen_at = started_at
        where site_id = $site and list_contains($codes, code) and not is_ignored and epoch_us(last_seen_at) > $after
        order by last_seen_at
    """
    return [Drop(*row) for row in audit.rows(query, after=after, codes=_codes_with("is_url_drop"))]


def _run(latest: LatestAudit, name: str, **values: object) -> list[Row]:
    rows = latest.connection.sql(_query(name), params={"site": latest.site_id, **values})
    return list(rows.to_arrow_table().to_pylist())


@cache
def _query(name: str) -> str:
    """Return a query of the folder `sql`. It may use the models' macros, and so judges as they do."""
    text = (files(__package__) / "sql" / f"{name}.sql").read_text(encoding="utf-8")
    return Templates(Project().files).render(text, segments="$segments::struct(name varchar, prefix varchar)[]")


def _segments(site: Site) -> list[Row]:
    """The queries compare decoded paths, because a cause has its URLs as the site spelled them."""
    return [{"name": name, "prefix": unquote(prefix)} for name, prefix in site.segments.items()]


@cache
def _codes_with(column: str, value: str = "true") -> list[str]:
    return [code["code"] for code in Project().seed("finding_codes") if code[column] == value]


@cache
def _codes_by_rule(column: str) -> dict[str, set[str]]:
    return {rule["rule_name"]: set(rule[column].split(";")) for rule in Project().seed("trigger_rules")}
