"""A working copy of the dbt project in the home, so that dbt writes nothing into the installation."""

from __future__ import annotations

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import yaml
from filelock import FileLock

from sitemap_ingest.errors import SitemapError
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.checks import require
from sitemap_ingest.warehouse.files import storage_errors
from sitemap_ingest.warehouse.home import Home
from sitemap_ingest.warehouse.project import Project
from sitemap_orchestration.programs import program

_WORK_FOLDER = "env_var('SITEMAP_AUDIT_WORK', '.')"
_OLD_COPIES_KEPT = 3

# The artifacts and the debug log are megabytes that nothing reads.
BUILD = ("build", "--no-write-json", "--log-level-file", "info")


class ModelError(SitemapError):
    """dbt could not parse or build the models."""


@dataclass(frozen=True)
class StagedProject:
    """A parsed copy of the project, under a hash of its source files."""

    folder: Path

    @property
    def manifest(self) -> Path:
        """The graph of the models. It is kept apart from `target`, which every run of dbt rewrites."""
        return self.folder / "manifest.json"

    def dbt(self, *arguments: str) -> None:
        """Run dbt and wait for it."""
        paths = ["--project-dir", ".", "--profiles-dir", ".", "--target-path", "target", "--log-path", "target"]
        done = subprocess.run(
            [program("dbt"), *arguments, *paths, "--quiet", "--no-use-colors"],
            cwd=self.folder,
            env=os.environ | {"DBT_SEND_ANONYMOUS_USAGE_STATS": "false"},
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode:
            raise self.failure([(done.stdout + done.stderr).partition("Traceback")[0]])

    def failure(self, messages: list[str]) -> ModelError:
        """Return the error for what dbt said."""
        said = "\n".join(filter(None, map(str.strip, messages)))[:2000]
        return ModelError(
            f"dbt failed, and the published warehouse is unchanged.\n{said}\n"
            f"If a model in rules_dir is named, correct it. The log is {self.folder / 'target' / 'dbt.log'}."
        )


def stage(home: Home, project: Project) -> StagedProject:
    """Return the home's copy of the project, and make it if need be."""
    copies = home.work / "dbt"
    staged = StagedProject(copies / project.fingerprint)
    if staged.manifest.exists():
        return staged
    with storage_errors(home.path):
        copies.mkdir(parents=True, exist_ok=True)
        with FileLock(home.work / "dbt.lock"):
            if not staged.manifest.exists():
                for old in sorted(copies.iterdir(), key=lambda path: path.stat().st_mtime)[:-_OLD_COPIES_KEPT]:
                    shutil.rmtree(old, ignore_errors=True)
                _write(staged.folder, project)
                staged.dbt("parse")
                (staged.folder / "target" / "manifest.json").replace(staged.manifest)
    return staged


def catch_up(build: Build, staged: StagedProject) -> None:
    """Build a long backlog pass by pass, until its last batch is the one loaded."""
    while build.has_more:
        with build.modelling():
            staged.dbt(*BUILD)
        require(build.check_marts())
        build.load()
        require(build.check_raw())


def _write(folder: Path, project: Project) -> None:
    for name, text in project.files.items():
        if name == "profiles.yml":
            text = text.replace(_WORK_FOLDER, "'../..'")
        elif name.endswith(".yml") and "unit_tests:" in text:
            # They take seconds to parse, and a build does not run them.
            document = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
            del document["unit_tests"]
            text = yaml.dump(
                {"version": 2, **document}, Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper), sort_keys=False
            )
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
