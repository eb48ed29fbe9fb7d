"""`sitemap-audit explain`."""

import re
import textwrap
from difflib import get_close_matches
from typing import Annotated

import typer

from sitemap_cli.options.auditing import RulesDirOption
from sitemap_cli.output.terminal import printable
from sitemap_ingest.errors import SettingsError

_WIDTH = 100


def explain(
    code: Annotated[
        str | None,
        typer.Argument(metavar="CODE", help="A finding code, or a rule's name or number. Default: list all."),
    ] = None,
    rules_dir: RulesDirOption = None,
) -> None:
    """Say what a finding code or trigger rule means, and how to fix it."""
    from sitemap_ingest.judge.project import Project

    project = Project(rules_dir)
    rules = project.seed("trigger_rules")
    known = {row["rule_name"]: row for row in rules} | {row["code"]: row for row in project.seed("finding_codes")}
    if code is None:
        width = max(map(len, known))
        lines = [f"{name:{width}}  {row['severity'].lower():10}  {row['title']}" for name, row in known.items()]
    else:
        numbered = {
            spelling: row["rule_name"] for row in rules for spelling in (row["rule_id"], f"rule_{row['rule_id']}")
        }
        name = _name_for(code, {name.lower(): name for name in known} | numbered)
        lines = _explained(name, known[name])
    typer.echo(printable("\n".join(lines)))


def _name_for(code: str, names: dict[str, str]) -> str:
    spelling = re.sub(r"[\s-]+", "_", code.strip().lower())
    if spelling in names:
        return names[spelling]
    near = [name for name in names if spelling and spelling in name][:5] or get_close_matches(spelling, names)
    advice = f"Did you mean {' or '.join(names[name] for name in near)}? " if near else ""
    raise SettingsError(f"There is no code or rule {code!r}. {advice}`sitemap-audit explain` lists all.")


def _explained(name: str, row: dict[str, str]) -> list[str]:
    facts = {
        "Trigger rule": row.get("rule_id"),
        "Severity": row["severity"].lower(),
        "In strict mode": row.get("strict_severity"),
        "Reported": "in strict mode only" if row.get("strict_only") == "true" else None,
        "Layer": row.get("layer"),
        "Rulesets": row.get("rulesets", "").replace(";", ", "),
    }
    paragraphs = [
        f"{name}: {row['title']}" if row["title"] else name,
        textwrap.fill(row["description"], _WIDTH),
        row["remediation_hint"] and textwrap.fill(f"Fix: {row['remediation_hint']}", _WIDTH),
        "\n".join(f"{label + ':':16}{value}" for label, value in facts.items() if value),
        "\n".join(f"See {source}" for source in row.get("sources", "").split()),
    ]
    return ["\n\n".join(filter(None, paragraphs))]
