"""The dbt project's source files: those that ship with the package, and a team's own rules."""

from __future__ import annotations

import csv
import hashlib
import io
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from sitemap_ingest.errors import SettingsError

_IN_WHEEL = Path(__file__).parent.parent / "_dbt"
BUNDLED = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[2] / "dbt_project"

CODES_SEED = "seeds/finding_codes.csv"
_PATTERNS = ("*.yml", "macros/**/*.sql", "models/**/*.sql", "models/**/*.yml", "models/**/*.md", "seeds/*")
_OWN_RULES_FOLDER = "models/rules/own"
_OWN_RULES_MARK = "own_rules: []"
_SEVERITIES = ("fatal", "error", "warning", "info")
_OWN_CODE_DEFAULTS = {"layer": "report", "subject_type": "page-url"}


@dataclass(frozen=True)
class Project:
    """The project as one build sees it."""

    rules_dir: Path | None = None

    @cached_property
    def files(self) -> dict[str, str]:
        """The text of every source file, by its path in the project."""
        files = {
            path.relative_to(BUNDLED).as_posix(): path.read_text(encoding="utf-8")
            for pattern in _PATTERNS
            for path in sorted(BUNDLED.glob(pattern))
            if not path.name.startswith(".")
        }
        return files | _own_files(self.rules_dir, files) if self.rules_dir else files

    @cached_property
    def fingerprint(self) -> str:
        """A hash that changes when any source file does."""
        return hashlib.sha256(repr(sorted(self.files.items())).encode()).hexdigest()[:16]

    @cached_property
    def models(self) -> dict[str, str]:
        """The path of every model, by its name."""
        return {Path(path).stem: path for path in self.files if path.startswith("models/") and path.endswith(".sql")}

    @cached_property
    def variables(self) -> dict[str, Any]:
        """The project's `vars`."""
        return dict(self._yaml("dbt_project.yml")["vars"])

    @cached_property
    def descriptions(self) -> dict[tuple[str, str | None], str]:
        """The description of each model and column, by model and column name."""
        described: dict[tuple[str, str | None], str] = {}
        for path in self.files:
            if path.startswith("models/") and path.endswith(".yml") and re.search("^models:", self.files[path], re.M):
                for model in self._yaml(path)["models"]:
                    described[model["name"], None] = model["description"].strip()
                    described |= {
                        (model["name"], each["name"]): each["description"].strip() for each in model["columns"]
                    }
        return described

    def models_in(self, folder: str) -> list[str]:
        """Return the names of the models below a folder, such as `marts`."""
        return [name for name, path in self.models.items() if path.startswith(f"models/{folder}/")]

    def seed(self, name: str) -> list[dict[str, str]]:
        """Return the rows of a seed."""
        return list(csv.DictReader(io.StringIO(self.files[f"seeds/{name}.csv"])))

    def _yaml(self, path: str) -> Any:
        import yaml

        return yaml.load(self.files[path], getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def _own_files(folder: Path, bundled: dict[str, str]) -> dict[str, str]:
    """Return the files that a team's rules add or replace."""
    if not folder.is_dir():
        raise SettingsError(f"The rules folder {folder} does not exist. Create it, or correct rules_dir.")
    taken = {Path(path).stem for path in bundled}
    rules = sorted(folder.glob("*.sql"))
    for rule in rules:
        if rule.stem in taken or not re.fullmatch(r"[a-z_][a-z0-9_]*", rule.stem):
            raise SettingsError(
                f"{rule} cannot name a model: the name is taken, or holds more than a-z, digits and _. Rename the file."
            )
    files = {f"{_OWN_RULES_FOLDER}/{rule.name}": _read(rule) for rule in rules}
    names = f"own_rules: {[rule.stem for rule in rules]}"
    files["dbt_project.yml"] = bundled["dbt_project.yml"].replace(_OWN_RULES_MARK, names)
    if rules:
        files[CODES_SEED] = _with_own_codes(bundled[CODES_SEED], folder / "codes.csv")
    return files


def _with_own_codes(seed: str, path: Path) -> str:
    if not path.is_file():
        raise SettingsError(f"{path} is missing. Give it the header code,severity,remediation_hint and a row per code.")
    bundled = csv.DictReader(io.StringIO(seed))
    codes = {row["code"] for row in bundled}
    columns = list(bundled.fieldnames or ())
    combined = io.StringIO(seed)
    combined.seek(0, io.SEEK_END)
    writer = csv.DictWriter(combined, columns, lineterminator="\n")
    text = _read(path)
    own = csv.DictReader(io.StringIO(text), delimiter=max(",;\t", key=text.partition("\n")[0].count))
    for cells in own:
        where = f"{path}, line {own.line_num}"
        if None in cells:
            raise SettingsError(f"{where} has more cells than the header. Put text with a comma in double quotes.")
        row = {name.strip().lower(): value.strip() for name, value in cells.items() if value and value.strip()}
        if not row:
            continue
        if unknown := sorted(row.keys() - columns):
            raise SettingsError(f"{path} has the unknown column {unknown[0]}. Use {', '.join(columns)}.")
        row["severity"] = row.get("severity", "").lower()
        if "code" not in row or row["code"] in codes:
            raise SettingsError(f"{where}: the code is missing or taken. Give the rule a code of its own.")
        if row["severity"] not in _SEVERITIES:
            raise SettingsError(f"{where}: {row['code']} needs a severity. Use one of {', '.join(_SEVERITIES)}.")
        codes.add(row["code"])
        writer.writerow(_OWN_CODE_DEFAULTS | row)
    return combined.getvalue()


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise SettingsError(f"{path} cannot be read: {error}. Save it as UTF-8.") from error
