"""What alerts and submissions read from the published warehouse.

Times are microseconds since 1970, which the ledger can hold exactly. A rebuild gives an audit the same times again.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

# How far before the latest audit a newly configured receiver begins, and how long a recovery is doubted.
LOOK_BACK = 7 * 24 * 3600 * 1_000_000
MAX_EXAMPLES = 3
# A cause that doubles, or a file or segment that halves, is news only when this many URLs are concerned.
MIN_CHANGED_URLS = 10
# A loss that has not been made good in this time is taken to be meant.
LOSS_MEMORY = 13 * LOOK_BACK

Row = dict[str, Any]

# The findings that say whether a rule's failing subjects were looked at again.
_CODES_OF_RULE = {
    "sitemap_unreachable": {"FETCH_FAILED", "FETCH_TIMEOUT"},
    "noindex": {"PAGE_META_ROBOTS_NOINDEX", "PAGE_XROBOTSTAG_NOINDEX"},
    "canonical_mismatch": {"PAGE_CANONICAL_MISMATCH"},
}


class Position(NamedTuple):
    """A place in the order in which changes are sent: by audit, then by the hash of the URL."""

    audited_at: int
    url_hash: str

    @classmethod
    def after_audit(cls, audited_at: int) -> Position:
        return cls(audited_at, "~")  # sorts after every hexadecimal digit


class Verdict(NamedTuple):
    """How one trigger rule stands, with a few of the subjects that fail it."""

    rule_id: int
    rule_name: str
    severity: str
    status: str
    message: str
    subject_count: int
    examples: list[str]


class Drop(NamedTuple):
    """A fall in the number of listed URLs."""

    seen_at: int
    message: str


@dataclass(frozen=True)
class LatestAudit:
    """A site's latest published audit, and the site's history up to it."""

    connection: DuckDBPyConnection
    site_id: str
    audit_id: str
    started_at: int
    finished_at: int
    own_hosts: Sequence[str]

    @classmethod
    def find(cls, connection: DuckDBPyConnection, site_id: str) -> LatestAudit | None:
        """Return None for a site that has not been published yet."""
        query = """
            select audit_id, epoch_us(started_at), epoch_us(finished_at), coalesce(own_hosts, [])
            from audits where site_id = ? order by started_at desc, audit_id desc limit 1
        """
        rows = connection.execute(query, [site_id]).fetchall()
        return cls(connection, site_id, *rows[0]) if rows else None

    def verdicts(self) -> list[Verdict]:
        query = f"""
            with subjects as (
                select rule_id, count(*) as subject_count, min(subject, {MAX_EXAMPLES}) as examples
                from (select distinct rule_id, subject from trigger_findings where site_id = $site)
                group by rule_id
            )
            select rule_id, rule_name, lower(severity), status, message,
                coalesce(subject_count, 0), coalesce(examples, [])
            from trigger_summary left join subjects using (rule_id)
            where site_id = $site order by rule_id
        """
        return [Verdict(*row) for row in self.connection.execute(query, {"site": self.site_id}).fetchall()]

    def unconfirmed_rules(self) -> set[str]:
        """Return the rules that failed lately, and may pass now only because what failed them was not seen again."""
        recently = {"site": self.site_id, "since": self.started_at - LOOK_BACK}
        unseen_codes = """
            select distinct code from finding_history
            where site_id = $site and state = 'not_rechecked' and not is_ignored and epoch_us(last_seen_at) > $since
        """
        codes = {code for (code,) in self.connection.execute(unseen_codes, recently).fetchall()}
        with_unread_urls = """
            select rule_name from trigger_history inner join audits using (site_id, audit_id)
            where site_id = $site and status = 'fail' and epoch_us(audits.started_at) > $since
                and rule_name not in ('sitemap_unreachable', 'sitemap_absent', 'not_in_robots')
            group by rule_name
            having arg_max(url_count, audits.started_at)
                > (select url_count from audits where audit_id = $audit and not is_complete)
        """
        rows = self.connection.execute(with_unread_urls, recently | {"audit": self.audit_id}).fetchall()
        return {rule for (rule,) in rows} | {rule for rule, own in _CODES_OF_RULE.items() if own & codes}

    def was_repaired(self, rule_id: int) -> bool:
        """Return whether a rule stopped failing because the site changed, and not the settings or the rule."""
        query = """
            select audit_id <> $audit
                and coalesce(settings_hash = (select settings_hash from audits where audit_id = $audit), true)
                and coalesce(ignored, 0)
                    >= (select coalesce(ignored, 0) from trigger_summary where site_id = $site and rule_id = $rule)
            from trigger_history inner join audits using (site_id, audit_id)
            where site_id = $site and rule_id = $rule and status = 'fail'
            order by audits.started_at desc limit 1
        """
        values = {"site": self.site_id, "audit": self.audit_id, "rule": rule_id}
        return any(value for (value,) in self.connection.execute(query, values).fetchall())

    def cause_changes(
        self, told: Sequence[Row], severities: Sequence[str], *, is_new_webhook: bool, is_upgrade: bool
    ) -> list[Row]:
        """Compare the causes of these severities with those that a webhook knows."""
        modes = {"is_new_webhook": is_new_webhook, "is_upgrade": is_upgrade}
        return self._changes("cause_changes", told, severities=list(severities), **modes)

    def loss_changes(self, told: Sequence[Row], after: int) -> list[Row]:
        """Return the files and segments that halved after this time, and what became of the losses in `told`."""
        return self._changes("loss_changes", told, after=after, forget_before=self.started_at - LOSS_MEMORY)

    def _changes(self, name: str, told: Sequence[Row], **values: object) -> list[Row]:
        query = (files(__package__) / "sql" / f"{name}.sql").read_text(encoding="utf-8")
        values |= {"site": self.site_id, "audit": self.audit_id, "min_urls": MIN_CHANGED_URLS}
        return list(self.connection.sql(query, params=values | {"told": told}).to_arrow_table().to_pylist())

    def outage(self) -> str | None:
        """Return why nothing could be audited. None if a sitemap was read, or the site is known to have none."""
        query = """
            select coalesce((select min(error) from sitemaps where site_id = $site and status = 'failed'), message)
            from trigger_summary
            where site_id = $site and rule_name = 'sitemap_absent' and status != 'fail'
                and not exists (select 1 from sitemaps where site_id = $site and status = 'generated')
        """
        rows = self.connection.execute(query, {"site": self.site_id}).fetchall()
        return str(rows[0][0]) if rows else None

    def drops(self, after: int) -> list[Drop]:
        """Return the drops that were seen after this time and are not ignored, oldest first."""
        query = """
            select epoch_us(last_seen_at), message from finding_history
            where site_id = ? and code = 'URL_COUNT_DROPPED' and not is_ignored and epoch_us(last_seen_at) > ?
            order by last_seen_at
        """
        return [Drop(*row) for row in self.connection.execute(query, [self.site_id, after]).fetchall()]

    def top_sitemaps(self) -> list[str]:
        """Return the sitemaps that were read and that no index lists."""
        query = """
            select distinct url from sitemaps
            where site_id = $site and status = 'generated'
                and sitemap_id in (select sitemap_id from tree where site_id = $site and depth = 0)
            order by url
        """
        return [url for (url,) in self.connection.execute(query, {"site": self.site_id}).fetchall()]

    def has_changes(self, after: int) -> bool:
        """Return whether an audit that began after this time found a change."""
        query = "select 1 from url_changes where site_id = ? and changed_at > make_timestamptz(?) limit 1"
        return bool(self.connection.execute(query, [self.site_id, after]).fetchall())

    def changed_authorities(self, after: int) -> list[str]:
        """Return each `[user@]host[:port]` on which a URL changed after this time."""
        query = """
            select distinct split_part(url_key, '/', 3) as authority from url_changes
            where site_id = ? and changed_at > make_timestamptz(?) order by authority
        """
        return [authority for (authority,) in self.connection.execute(query, [self.site_id, after]).fetchall()]

    def changed_urls(self, authority: str, after: Position) -> Iterator[tuple[str, Position]]:
        """Yield the key of each URL that changed after this position, once, at the position of its last change."""
        query = """
            select url_key, epoch_us(max(changed_at)) as audited_at, md5(url_key) as url_hash from url_changes
            where site_id = $site and split_part(url_key, '/', 3) = $authority
                and changed_at >= make_timestamptz($audited_at)
                and (changed_at > make_timestamptz($audited_at) or md5(url_key) > $url_hash)
            group by url_key order by audited_at, url_hash
        """
        with self.connection.cursor() as cursor:
            cursor.execute(query, {"site": self.site_id, "authority": authority, **after._asdict()})
            while rows := cursor.fetchmany(10_000):
                yield from ((key, Position(audited_at, url_hash)) for key, audited_at, url_hash in rows)
