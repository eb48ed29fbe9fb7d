"""A working copy of the dbt project in the home, so that dbt writes nothing into the installation."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import yaml
from filelock import FileLock

from sitemap_ingest.errors import SitemapError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.files import storage_errors
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.checks import require

_WORK_FOLDER = "env_var('SITEMAP_AUDIT_WORK', '.')"
_OLD_COPIES_KEPT = 3

# The artifacts are megabytes that nothing reads.
BUILD = ("build", "--no-write-json")


class ModelError(SitemapError):
    """dbt could not parse or build the models."""


class StagedProject:
    """A parsed copy of the project, under a hash of its source files."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._waiting: subprocess.Popen[bytes] | None = None

    @property
    def manifest(self) -> Path:
        """The graph of the models. It is kept apart from `target`, which every run of dbt rewrites."""
        return self.folder / "manifest.json"

    def compiled_sql(self) -> dict[str, str]:
        """Return the SQL that the last build ran, by model."""
        return {path.stem: path.read_text(encoding="utf-8") for path in self.folder.glob("target/compiled/**/*.sql")}

    def warm_up(self) -> None:
        """Let dbt load now, for the next command."""
        self._waiting = self._waiting or self._spawn()

    @contextmanager
    def running(self, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
        """Start a dbt command. Its stdout is a log in JSON lines, and it is stopped when the block ends."""
        process, self._waiting = self._waiting or self._spawn(), None
        with process:
            assert process.stdin
            # If dbt has failed already, its log says why.
            with suppress(BrokenPipeError):
                os.write(process.stdin.fileno(), f"{json.dumps(arguments)}\n".encode())
            yield process

    def dbt(self, *arguments: str) -> None:
        """Run a dbt command to its end."""
        with self.running(*arguments) as process:
            errors = [message for line in process.stdout or () if (message := _error_in(line))]
            if process.wait():
                raise self.failure(errors)

    def failure(self, messages: list[str]) -> ModelError:
        """Return the error for what dbt said."""
        said = "\n".join(filter(None, (message.partition("Traceback")[0].strip() for message in messages)))[:2000]
        if re.search("No space left|quota exceeded|File too large", said):
            step = f"Check the free space in {self.folder.parents[2]}, and run again."
        else:
            step = "If a model in rules_dir is named, correct it."
        return ModelError(
            f"dbt failed, and the published warehouse is unchanged.\n{said or 'It ended without a message.'}\n"
            f"{step} The log is {self.folder / 'target' / 'dbt.log'}."
        )

    def _spawn(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "sitemap_orchestration.dbt_process"],
            cwd=self.folder,
            # A team's settings for its own dbt project, such as DBT_TARGET, are not meant for this one.
            env={name: value for name, value in os.environ.items() if not name.startswith("DBT_")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )


def _error_in(line: bytes) -> str | None:
    try:
        info = json.loads(line)["info"]
    except (ValueError, LookupError, TypeError):
        return line.decode(errors="replace")
    return str(info["msg"]) if info["level"] == "error" else None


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
