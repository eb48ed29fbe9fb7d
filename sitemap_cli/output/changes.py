"""What changed between two audits, as one table: `table`, `change`, `subject` and `detail`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import pyarrow as pa
import pyarrow.compute as pc

from sitemap_cli.output.cells import as_text, concatenate
from sitemap_ingest.api.comparison import KEYS, UNCOMPARED, compare_audits
from sitemap_ingest.api.mapping import mapped_audit
from sitemap_ingest.api.results import Audit
from sitemap_ingest.errors import SettingsError
from sitemap_ingest.net.origins import OriginMap
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.published import open_published
from sitemap_ingest.warehouse.site_names import published_site_id

_SCHEMA = pa.schema([(name, pa.string()) for name in ("table", "change", "subject", "detail")])
_SHOWN_PER_CHANGE = 20
# For each table, the column that names a row, and the columns that describe an added or removed row.
_TELLING = {
    "urls": ("loc", ()),
    "findings": ("subject_ref", ("severity", "code", "message")),
    "sources": ("requested_url", ("error_class",)),
    "problems": ("subject_ref", ("message",)),
    "tree": ("sitemap_url", ("status", "reason")),
    "triggers": ("rule_name", ("status",)),
}

# Read the history tables, in which an outage removes no URL and resolves no finding. A comparison of rows would.
_OF_A_SITE = """
    with changes as (
        select 1 as place, 'triggers' as "table", 'changed' as change, new.rule_name as subject,
            concat(old.status, ' → ', new.status, '. ', new.message) as detail
        from trigger_history as new
        inner join trigger_history as old on new.rule_id = old.rule_id and old.audit_id = $old
        where new.audit_id = $new and new.status <> old.status
        union all
        select 2, 'findings', if(resolved_at = latest.started_at, 'removed', 'added'), url,
            concat_ws(' ', severity, code, message)
        from finding_history
        inner join audits as latest on finding_history.site_id = latest.site_id and latest.audit_id = $new
        where latest.started_at in (first_seen_at, resolved_at) and not is_ignored
        union all
        select 3, 'urls', replace(change, 'lastmod_', ''), url,
            case when change = 'lastmod_changed' then concat(
                'lastmod: ', coalesce(strftime(previous_lastmod, $iso), 'none'),
                ' → ', coalesce(strftime(lastmod, $iso), 'none')
            ) end
        from url_changes
        where audit_id = $new
    )
    select * exclude (place) from changes order by place, change, subject, detail
"""


def between_audits(old: Audit, new: Audit, origin_map: Mapping[str, str]) -> pa.Table:
    """Return the changes from one saved audit to another."""
    difference = compare_audits(old, new, origin_map=origin_map)
    old = mapped_audit(old, OriginMap.of(origin_map))
    parts = [_SCHEMA.empty_table()]
    for name, (subject, telling) in _TELLING.items():
        for change, rows in vars(getattr(difference, name)).items():
            if not rows.num_rows:
                continue
            if change == "changed" and KEYS[name]:
                detail = _differences(getattr(old, name), rows, subject)
            else:
                detail = _joined([_text(rows, column) for column in telling], " ", rows.num_rows)
            labels = [pa.repeat(label, rows.num_rows) for label in (name, change)]
            parts.append(pa.Table.from_arrays([*labels, rows[subject], detail], schema=_SCHEMA))
    return pa.concat_tables(parts)


def of_site(home: Home, site: str) -> pa.Table:
    """Return the changes that a site's latest published audit found."""
    with open_published(home) as warehouse:
        site = published_site_id(warehouse, site)
        last_two = "select audit_id from audits where site_id = ? order by started_at desc limit 2"
        audit_ids = [audit_id for (audit_id,) in warehouse.execute(last_two, [site]).fetchall()]
        if len(audit_ids) == 1:
            raise SettingsError(f"{site} has only one audit, so there is nothing to compare. Run it again first.")
        parameters = {"new": audit_ids[0], "old": audit_ids[1], "iso": "%Y-%m-%dT%H:%M:%SZ"}
        return warehouse.sql(_OF_A_SITE, params=parameters).to_arrow_table()


def change_lines(changes: pa.Table) -> Iterator[str]:
    """Yield the changes as lines for a person: each kind with its count and its first rows."""
    kinds = pc.binary_join_element_wise(changes["table"], changes["change"], " ")
    for kind in kinds.unique():
        rows = changes.filter(pc.equal(kinds, kind))
        yield f"{kind} ({rows.num_rows:,})"
        for row in rows.slice(0, _SHOWN_PER_CHANGE).to_pylist():
            yield f"  {row['subject']}  {row['detail'] or ''}".rstrip()
        if rows.num_rows > _SHOWN_PER_CHANGE:
            yield f"  ... and {rows.num_rows - _SHOWN_PER_CHANGE:,} more. --format csv lists all."
    if not changes.num_rows:
        yield "Nothing changed."


def _differences(old: pa.Table, changed: pa.Table, subject: str) -> pa.Array:
    """Describe each changed row by its new values and those of the first old row with the same subject."""
    before = old.take(pc.index_in(changed[subject], old[subject].combine_chunks()))
    cells = []
    for name in changed.column_names:
        if name != UNCOMPARED:
            was, now = (_text(rows, name).fill_null("none") for rows in (before, changed))
            cells.append(pc.if_else(pc.equal(was, now), None, concatenate(f"{name}: ", was, " → ", now)))
    return _joined(cells, "; ", changed.num_rows).fill_null("It is listed more than once, and its listings changed.")


def _text(rows: pa.Table, name: str) -> pa.Array:
    return as_text(rows[name].combine_chunks())


def _joined(columns: list[pa.Array], separator: str, length: int) -> pa.Array:
    """Join the values that are not NULL, and give NULL where there is none."""
    text = pa.nulls(length, pa.string())
    for column in columns:
        text = pc.coalesce(concatenate(text, separator, column), text, column)
    return text
