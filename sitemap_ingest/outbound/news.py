"""Write the items of an alert. `alert_queries` decides what has changed since a receiver was last told."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from typing import Any

from sitemap_ingest.outbound import alert_queries
from sitemap_ingest.outbound.alert_queries import Drop, Row, Verdict
from sitemap_ingest.outbound.audience import Audience
from sitemap_ingest.outbound.items import OUTAGE, RUN_FAILED, Line, News
from sitemap_ingest.outbound.latest_audit import LatestAudit
from sitemap_ingest.settings.sites import Site

MAX_DROPS = 2

_LOSS_SEVERITY = "warning"
_RECORDED_LOSS_COLUMNS = ("kind", "subject", "lost_at", "count_before", "count_after")
_RECORDED_ITEM_FIELDS = ("code", "severity", "cause_id", "url_count")


@dataclass(frozen=True)
class Told:
    """What a receiver has been told about a site. The ledger stores it under these field names.

    Attributes:
        audited_at: The start of the last audit that it was told about.
        failing_rules: The rules that it knows to fail.
        has_outage: Whether it was told that the site cannot be audited.
        drops_until: Drops in the URL count up to this time need not be reported again.
        run_failed_at: When it was told that a run failed. None once a later run has succeeded.
        is_new: Whether it is a new receiver, which has not been sent the site's existing causes yet.
        causes: The causes that it knows. None in a record from a release that had no causes.
        losses: The files and segments that it knows to have lost URLs.
        explained: The ids of the causes of each failing rule, each loss and the outage, by its topic.
        missed: The faults in messages that it did not receive, each with its `topics`, `headline` and `seen_at`.
        audience: What it had asked to hear. None in a record from a release that did not store it.
    """

    audited_at: int | None = None
    failing_rules: list[int] = field(default_factory=list)
    has_outage: bool = False
    drops_until: int | None = None
    run_failed_at: int | None = None
    is_new: bool = False
    causes: list[Row] | None = None
    losses: list[Row] = field(default_factory=list)
    explained: dict[str, list[str]] = field(default_factory=dict)
    missed: list[Row] = field(default_factory=list)
    audience: Audience | None = None

    def missing(self, news: list[News], seen_at: int) -> Told:
        """Return the state to record if this news could not be delivered."""
        known = {topic for row in self.missed for topic in row["topics"]}
        fresh = [item for item in news if not known.issuperset(item.topics)]
        rows = [
            {"topics": list(item.topics), "headline": item.headline, "seen_at": seen_at}
            | {name: getattr(item, name) for name in _RECORDED_ITEM_FIELDS}
            for item in fresh
        ]
        return replace(self, missed=self.missed + rows)


def compare(told: Told, audit: LatestAudit, site: Site, audience: Audience) -> tuple[list[News], Told]:
    """Return the news, worst first, and the state to record once the receiver has it."""
    status, narrowed = alert_queries.site_status(audit), alert_queries.narrowed_causes(audit, site, audience)
    verdicts = _heard_rules(alert_queries.rule_verdicts(audit), audience, narrowed)
    was_failing = [verdict.rule_id for verdict in verdicts if verdict.rule_id in told.failing_rules]
    failing, outage = _failing_rules(told, audit, verdicts), status["outage_reason"]
    outage_lasts = outage is not None
    is_upgrade = told.causes is None and not told.is_new
    causes = alert_queries.cause_changes(
        audit,
        told.causes or [],
        audience,
        narrowed,
        # A receiver that has changed its filters hears the causes that they now let through.
        is_new_receiver=told.is_new or told.audience not in (None, audience),
        is_upgrade=is_upgrade,
        looked_at=told.audited_at or 0,
    )
    drops = alert_queries.url_count_drops(audit, after=told.drops_until or 0)
    losses_until = audit.started_at if is_upgrade else told.audited_at or told.drops_until or 0
    heard_drops, losses, explained = _shrinkage(told, audit, site, audience, drops, losses_until)
    if status["is_blanket"]:
        # The site is not serving its pages, so every recovery waits until it does.
        failing, outage_lasts = sorted({*failing, *was_failing}), told.has_outage
        causes, losses = ([_held_back(row) for row in rows] for rows in (causes, losses))
    has_run_again = told.run_failed_at is not None and audit.finished_at > told.run_failed_at

    explained |= {verdict.rule_name: [cause["cause_id"] for cause in verdict.causes] for verdict in verdicts}
    explained[OUTAGE] = [status["first_cause_id"]] if outage is not None and status["status"] == "critical" else []
    explained = told.explained | {name: cause_ids for name, cause_ids in explained.items() if cause_ids}
    effects = {}
    if outage is not None and not told.has_outage:
        headline = "The site could not be audited: no sitemap could be read."
        effects[OUTAGE] = News("new", OUTAGE, "error", headline, outage, topics=[OUTAGE])
    if told.has_outage and not outage_lasts:
        effects[OUTAGE] = News("resolved", OUTAGE, "error", "The site can be audited again.")
    effects.update([*_rule_news(audit, verdicts, was_failing, failing), *_drop_news(heard_drops), *_loss_news(losses)])

    news = [News("resolved", RUN_FAILED, "error", "The run has recovered.")] if has_run_again else []
    news += _with_effects(dict(_cause_news(causes)), effects, explained)
    news += [*_missed_news(told.missed, news, audit)]
    if all(item.kind == "dismissed" for item in news):
        news = []  # Whoever changed the settings needs no message to learn of it.
    losses = [loss for loss in losses if loss["change"] != "regained"]
    lasting = {verdict.rule_name for verdict in verdicts if verdict.rule_id in failing} | set(map(_topic, losses))
    lasting |= {OUTAGE} if outage_lasts else set()
    return sorted(news, key=lambda item: item.rank), Told(
        audited_at=audit.started_at,
        failing_rules=failing,
        has_outage=outage_lasts,
        drops_until=drops[-1].seen_at if drops else told.drops_until,
        run_failed_at=None if has_run_again else told.run_failed_at,
        is_new=told.is_new and outage is not None,
        causes=_known_causes(told, causes, audit.started_at),
        losses=[{name: loss[name] for name in _RECORDED_LOSS_COLUMNS} for loss in losses],
        explained={name: cause_ids for name, cause_ids in explained.items() if name in lasting},
        missed=[row for row in told.missed if row["seen_at"] > audit.started_at],
        audience=audience,
    )


def _heard_rules(verdicts: list[Verdict], audience: Audience, narrowed: dict[str, list[Row]]) -> list[Verdict]:
    """Leave out the rules that are too mild, and those that fail only for causes in other segments."""
    heard = []
    for verdict in verdicts:
        if verdict.level in narrowed and verdict.causes:
            own = {cause["cause_id"] for cause in narrowed[verdict.level]}
            if causes := [cause for cause in verdict.causes if cause["cause_id"] in own]:
                heard.append(verdict._replace(causes=causes, examples=[]))
        elif verdict.level in audience:
            heard.append(verdict)
    return heard


def _shrinkage(
    told: Told, audit: LatestAudit, site: Site, audience: Audience, drops: list[Drop], losses_until: int
) -> tuple[list[Drop], list[Row], dict[str, list[str]]]:
    """Return the drops and the losses that concern the receiver, and the cause of each new one, by its topic."""
    losses, heard, explained = [], [], {}

    def is_news(topic: str, seen_at: int, severity: str) -> bool:
        removal = alert_queries.removal(audit, site, audience[severity], seen_at)
        # A drop may be the echo of a cause, which then explains the losses of that audit too.
        causes = [removal.get("cause_id"), *(drop.cause_id for drop in drops if drop.seen_at == seen_at)]
        explained[topic] = list(filter(None, causes))
        is_elsewhere = audience[severity] and not removal.get("lost_count")
        return not is_elsewhere and not (told.is_new and removal.get("is_mended"))

    if _LOSS_SEVERITY in audience:
        for loss in alert_queries.loss_changes(audit, site, audience[_LOSS_SEVERITY], told.losses, losses_until):
            if loss["change"] != "lost" or is_news(_topic(loss), loss["lost_at"], _LOSS_SEVERITY):
                losses.append(loss)
    for drop in drops:
        is_wanted = drop.severity in audience and not (told.is_new and drop.has_recovered)
        if is_wanted and is_news(drop.topic, drop.seen_at, drop.severity):
            heard.append(drop)
    return heard, losses, explained


def _missed_news(missed: list[Row], news: list[News], audit: LatestAudit) -> Iterator[News]:
    """Yield the undelivered faults of earlier audits and runs that the news no longer has."""
    current = {topic for item in news for topic in item.topics}
    for row in missed:
        if row["seen_at"] < audit.started_at and current.isdisjoint(row["topics"]):
            headline = f"Not delivered on {_day(row['seen_at'])}, and no longer seen: {row['headline']}"
            recorded = {name: row[name] for name in _RECORDED_ITEM_FIELDS if name in row}
            yield replace(News("missed", "unknown", "warning", headline), **recorded)


def _day(microseconds: int) -> date:
    return datetime.fromtimestamp(microseconds / 1_000_000, UTC).date()


def _held_back(row: Row) -> Row:
    return row | {"change": "kept"} if row["change"] in ("resolved", "dismissed", "shrunk", "regained") else row


def _with_effects(causes: dict[str, News], effects: dict[str, News], explained: dict[str, list[str]]) -> list[News]:
    """Put each effect below the first of its causes that is news of the same kind, good or bad, or else by itself."""
    alone = []
    for name, effect in effects.items():
        for cause_id in explained.get(name, ()):
            if (cause := causes.get(cause_id)) and cause.is_bad == effect.is_bad and cause.kind != "dismissed":
                lines = [*cause.effects, Line(effect.headline, effect.pattern or "")]
                causes[cause_id] = replace(cause, effects=lines, topics=[*cause.topics, *effect.topics])
                break
        else:
            alone.append(effect)
    return [*causes.values(), *alone]


def _failing_rules(told: Told, audit: LatestAudit, verdicts: list[Verdict]) -> list[int]:
    """Return the rules that fail now, and those that failed before and are not yet known to have recovered."""
    undecided = {verdict.rule_name for verdict in verdicts if verdict.status == "unknown"}
    undecided |= alert_queries.unconfirmed_rules(audit) if told.failing_rules else set()
    return [
        verdict.rule_id
        for verdict in verdicts
        if verdict.status == "fail" or (verdict.rule_name in undecided and verdict.rule_id in told.failing_rules)
    ]


def _known_causes(told: Told, causes: list[Row], now: int) -> list[Row]:
    earlier = {cause["cause_id"]: cause for cause in told.causes or []}
    known: dict[str, dict[str, Any]] = {}
    for cause in causes:
        cause_id, change = cause["cause_id"], cause["change"]
        if change == "kept":
            known[cause_id] = earlier[cause_id] | {"severity": cause["severity"]}
        elif change not in ("resolved", "dismissed"):
            grew_from = cause["earlier_count"] if change == "grown" else None
            counts = {"told_count": cause["url_count"], "grew_from": grew_from}
            known[cause_id] = {"cause_id": cause_id, "told_at": now, "severity": cause["severity"], **counts}
    return [known[cause_id] for cause_id in sorted(known)]


def _cause_news(causes: list[Row]) -> Iterator[tuple[str, News]]:
    for cause in causes:
        name, severity, size = _name(cause), cause["severity"], _urls(cause["url_count"])
        resized = f"{name}, from {cause['earlier_count'] or 0:,} to {size}."
        headlines = {
            "new": f"New {severity}: {name}, {size}.",
            "worse": f"Now {'an error' if severity == 'error' else severity}: {name}, {size}.",
            "grown": f"Growing {severity}: {resized}",
            "shrunk": f"Shrunk: {resized}",
            "resolved": f"Ended: {name}, which had {size}.",
            "dismissed": f"No longer reported since {_setting(cause)} changed: {name}, which had {size}.",
        }
        if cause["change"] in headlines:
            facts = {field: cause[field] for field in ("cause_id", "title", "pattern", "url_count")}
            detail = cause["pattern"] or ""
            item = News(cause["change"], cause["code"], severity, headlines[cause["change"]], detail, **facts)
            if item.is_bad:
                # The pattern of an incident or a site-wide cause is a keyword, which says less than the explanation.
                if cause["has_keyword"] or not detail:
                    detail = cause["explanation"] or ""
                item = replace(item, detail=detail, examples=cause["examples"] or (), topics=[cause["cause_id"]])
            yield cause["cause_id"], item


def _loss_news(losses: list[Row]) -> Iterator[tuple[str, News]]:
    for loss in losses:
        noun, name = _noun(loss), loss["name"]
        item = News("new", f"{noun}_shrank", _LOSS_SEVERITY, "", name, pattern=name)
        item = replace(item, url_count=loss["count_before"] - loss["count_after"])
        if loss["change"] == "lost":
            headline = f"A {noun} fell from {loss['count_before']:,} to {_urls(loss['url_count'])}."
            yield _topic(loss), replace(item, headline=headline, topics=[_topic(loss)])
        elif loss["change"] == "regained":
            headline = f"A {noun} is back from {loss['count_after']:,} to {_urls(loss['url_count'])}."
            yield _topic(loss), replace(item, kind="resolved", headline=headline)


def _drop_news(drops: list[Drop]) -> Iterator[tuple[str, News]]:
    if earlier := drops[:-MAX_DROPS]:
        headline = f"Earlier drops of the URL count: {len(earlier):,}, the first on {_day(earlier[0].seen_at)}."
        yield "earlier drops", News("new", earlier[0].code, earlier[0].severity, headline)
    for drop in drops[-MAX_DROPS:]:
        headline = f"The URL count dropped on {_day(drop.seen_at)} ({drop.code})."
        yield drop.topic, News("new", drop.code, drop.severity, headline, drop.message, cause_id=drop.cause_id)


def _rule_news(
    audit: LatestAudit, verdicts: list[Verdict], was_failing: list[int], failing: list[int]
) -> Iterator[tuple[str, News]]:
    for verdict in verdicts:
        name, code = f"Rule {verdict.rule_id} {verdict.rule_name}", f"rule_{verdict.rule_id}"
        fails, failed_before = verdict.rule_id in failing, verdict.rule_id in was_failing
        if fails and not failed_before:
            headline = f"{name} ({verdict.severity}) now fails."
            because = [Line(f"Its cause: {_name(cause)}.") for cause in verdict.causes[:1]]
            item = News("new", code, verdict.level, headline, verdict.message, verdict.examples, verdict.subject_count)
            yield verdict.rule_name, replace(item, effects=because, topics=[verdict.rule_name])
        elif failed_before and not fails and alert_queries.was_repaired(audit, verdict):
            outcome = "passes again" if verdict.status == "pass" else "no longer applies"
            yield verdict.rule_name, News("resolved", code, verdict.level, f"{name} {outcome}.")


def _noun(loss: Row) -> str:
    return "sitemap" if loss["kind"] == "file" else "segment"


def _topic(loss: Row) -> str:
    return f"{_noun(loss)} {loss['subject']}"


def _setting(cause: Row) -> str:
    return "a setting" if cause["changed_setting"] == "unknown" else f"the setting `{cause['changed_setting']}`"


def _name(cause: Row) -> str:
    return f"{cause['title'].rstrip('.')} ({cause['code']})"


def _urls(count: int) -> str:
    return "1 URL" if count == 1 else f"{count:,} URLs"
