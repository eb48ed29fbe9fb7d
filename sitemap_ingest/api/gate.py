"""What a gate reports: the findings of an audit that are neither ignored nor in its baseline, by cause.

Every format and the exit status take their numbers from here.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pyarrow as pa

from sitemap_ingest.api.baseline import write_baseline
from sitemap_ingest.api.batches import BATCH_ROWS
from sitemap_ingest.api.open_audit import OpenAudit
from sitemap_ingest.api.tables import PUBLIC_TABLES, findings_columns
from sitemap_ingest.collect.memory import Row
from sitemap_ingest.contracts.bundled import project_var
from sitemap_ingest.contracts.findings import SEVERITIES

# The models that each script of `queries/` reads.
_MODELS = {
    "gate": ("findings", "stg_sources"),
    "faults": ("stg_faults", "stg_entries", "stg_finding_codes", "int_page_checks", "int_findings"),
    "baseline": ("stg_audits", "int_listed_urls", "int_met_needs", "int_robots_origins", "stg_media_checks"),
}
_REPORTED_CAUSES = "(from causes where is_ignored or cause_id in (select cause_id from reported))"


@dataclass(frozen=True)
class BaselineCounts:
    """How an audit compares with its baseline."""

    known: int  # findings that the baseline accepts
    gone: int  # its lines whose finding is no longer there
    unchecked: int  # its lines whose subject this audit did not check, which may or may not be fixed
    uncounted: int  # its lines that accept any number of faults in a file, since they lack a reason and a count


class Gate:
    """An open audit as a gate sees it. `baseline` holds the lines of a baseline file."""

    def __init__(self, audit: OpenAudit, baseline: pa.Table | None = None) -> None:
        self.audit = audit
        self._has_baseline = baseline is not None
        self._scripts_run: set[str] = set()
        audit.models.create("causes")
        audit.connection.execute("set variable password_pattern = ?", [project_var("password_pattern")])
        if baseline is not None:
            audit.connection.register("baseline", baseline)
            for script in ("gate", "faults", "baseline"):
                self._run(script)

    @cached_property
    def causes(self) -> list[Row]:
        """The causes of the reported findings, worst first.

        `counts` has a cause's reported findings by severity, and `severity` is the gravest of them.
        """
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        rows = "reported" if self._has_baseline else f"{self.audit.models.create('findings')} where not is_ignored"
        for row in self.audit.rows(f"select cause_id, severity, count(*) as count from {rows} group by all"):
            counts[row["cause_id"]][row["severity"]] = row["count"]
        causes = [
            cause | {"counts": found, "severity": min(found, key=SEVERITIES.index)}
            for cause in self.audit.rows("select * exclude (first_seen_at) from causes order by rank")
            if (found := counts.get(cause["cause_id"]))
        ]
        # A baseline may accept a cause's gravest findings, which moves the cause down.
        return sorted(causes, key=lambda cause: SEVERITIES.index(cause["severity"])) if self._has_baseline else causes

    @cached_property
    def counts(self) -> Counter[str]:
        """The reported findings by severity."""
        return sum((cause["counts"] for cause in self.causes), Counter())

    @cached_property
    def ignored(self) -> int:
        """The number of findings that an ignore entry accepts."""
        return self._count(f"{self.audit.models.create('findings')} where is_ignored") if self.audit.plan.ignore else 0

    @cached_property
    def baseline(self) -> BaselineCounts | None:
        """None without a baseline."""
        if not self._has_baseline:
            return None
        known = self._count("found where not is_ignored") - self.counts.total()
        gone, unchecked = self._count("missed where is_gone"), self._count("missed where not is_gone")
        uncounted = self._count("baseline semi join (from faults where layer = 'schema') using (line)")
        return BaselineCounts(known, gone, unchecked, uncounted)

    @property
    def outages(self) -> int:
        """The number of sitemaps and sites that were only down. It needs a baseline."""
        down = "faults where is_outage and not is_ignored and layer <> 'robots'"
        return self._count(f"(select distinct split_part(line, ' ', 2) from {down})")

    @property
    def has_blanket(self) -> bool:
        """Whether the site gave a blanket answer that no ignore entry accepts."""
        return bool(self._count(f"{self.audit.models.create('site_status')} where is_blanket"))

    def update_baseline(self, path: Path) -> int:
        """Write the findings, except ignored ones and outages, and the old lines that were not checked. Count them."""
        query = """
            select line from identified anti join faults using (line) where not is_ignored
            union all select concat(line, nullif(format(' {} x{}', reason, fault_count), ' items x1'))
                from faults where not (is_ignored or is_outage)
            union all select line from baseline semi join (from faults where reason = 'down') using (line)
            union all select line from missed where not is_gone
            order by line
        """
        write_baseline(path, self.audit.connection.sql(query).arrow(BATCH_ROWS))
        written = "identified anti join (from faults where is_outage) using (line) where not is_ignored"
        return self._count(written) + self._count("missed where not is_gone")

    def batches(self, attribute: str, *further: str) -> pa.RecordBatchReader:
        """Stream the `Audit` table of this name, without the findings that are not reported and their causes."""
        contract = PUBLIC_TABLES[attribute]
        columns = findings_columns(self.audit.has_engine) if attribute == "findings" else contract.schema.names
        self._run("gate")
        source = {"findings": "reported", "causes": _REPORTED_CAUSES}.get(attribute)
        return self.audit.batches(contract.name, [*columns, *further], source=source)

    def examples(self, quotas: Mapping[str, int]) -> dict[str, list[Row]]:
        """Return each cause's first reported findings, with `file` and `line`.

        `quotas` says how many, by `cause_id`.
        """
        examples: dict[str, list[Row]] = defaultdict(list)
        if quotas:
            self._run("gate")
            self.audit.connection.register("quotas", pa.table({"cause_id": [*quotas], "quota": [*quotas.values()]}))
            for finding in self.audit.rows(_script("examples")):
                examples[finding["cause_id"]].append(finding)
        return examples

    def _run(self, script: str) -> None:
        """Run a script of `queries/` once. Most summaries need none, and planning their views takes time."""
        if script not in self._scripts_run:
            self._scripts_run.add(script)
            for name in _MODELS[script]:
                self.audit.models.create(name)
            self.audit.connection.execute(_script(script))

    def _count(self, rows: str) -> int:
        return int(self.audit.rows(f"select count(*) as count from {rows}")[0]["count"])


def _script(name: str) -> str:
    return (Path(__file__).parent / "queries" / f"{name}.sql").read_text(encoding="utf-8")
