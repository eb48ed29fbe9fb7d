"""A working copy of the dbt project in the home, so that dbt writes nothing into the installation."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import threading
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import yaml
from filelock import FileLock

from sitemap_ingest.errors import SitemapError, StorageError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.files import replacing, storage_errors
from sitemap_ingest.storage.home import Home
from sitemap_orchestration.programs import program

DBT_PROGRAM = "sitemap-audit-dbt"
_WORK_FOLDER = "env_var('SITEMAP_AUDIT_WORK', '.')"
_OLD_COPIES_KEPT = 3


class ModelError(SitemapError):
    """dbt could not parse or build the models."""


@dataclass(frozen=True)
class StagedProject:
    """A parsed copy of the project, under a hash of its source files."""

    folder: Path

    @property
    def manifest(self) -> Path:
        """The graph of the models. It is kept apart from dbt's output, which every run of dbt rewrites."""
        return self.folder / "manifest.json"

    @property
    def target(self) -> Path:
        """Where dbt keeps what it has parsed and compiled, and its log.

        It is not dbt's default folder, from which `DbtCliResource` would needlessly load the parsed project.
        """
        return self.folder / "output"

    @property
    def lineage(self) -> Path:
        """The column lineage of the models that have been traced so far."""
        return self.folder / "lineage.json"

    @property
    def parsed(self) -> list[Path]:
        """The files that take seconds to make. The manifest marks a whole copy, so it comes last."""
        return [self.target / "partial_parse.msgpack", self.lineage, self.manifest]

    def failure(self, output: str) -> ModelError:
        """Return an error that quotes dbt's output and names the next step."""
        said = output.partition("Traceback")[0].strip()[:2000]
        if re.search("No space left|quota exceeded|File too large", output):
            step = f"Check the free space in {self.folder.parents[2]}, and run again."
        else:
            step = "If a model in rules_dir is named, correct it."
        return ModelError(
            f"dbt failed, and the published warehouse is unchanged.\n{said or 'It ended without a message.'}\n"
            f"{step} The log is {self.target / 'dbt.log'}."
        )


def stage(home: Home, project: Project) -> StagedProject:
    """Return the home's copy of the project, and make it if need be."""
    staged = _copy_of(home, project)
    copies = staged.folder.parent
    if staged.manifest.exists():
        return staged
    with storage_errors(home.path):
        copies.mkdir(parents=True, exist_ok=True)
        with FileLock(home.work / "dbt.lock"):
            if not staged.manifest.exists():
                for old in sorted(copies.iterdir(), key=lambda path: path.stat().st_mtime)[:-_OLD_COPIES_KEPT]:
                    shutil.rmtree(old, ignore_errors=True)
                _write(staged.folder, project)
                if not _download(home, staged):
                    _parse(staged)
    return staged


def stage_in_background(home: Home, project: Project) -> None:
    """Let dbt parse a changed project while the sites are collected. `stage` waits for that, or repeats its error."""

    def attempt() -> None:
        with suppress(SitemapError):
            stage(home, project)

    if not _copy_of(home, project).manifest.exists():
        threading.Thread(target=attempt, daemon=True).start()


def share(home: Home, staged: StagedProject) -> None:
    """Store what dbt has parsed in a bucket, once, so that a run on an empty disk need not parse it again."""
    archive = _archive(home, staged)
    if not home.backend.is_remote or archive.name in (names := home.backend.listing(archive.parent).files):
        return
    with home.backend.replacing(archive) as partial, ZipFile(partial, "w", ZIP_DEFLATED) as packed:
        for path in staged.parsed:
            packed.write(path, path.name)
    by_age = sorted((archive.with_name(name) for name in names), key=lambda path: _changed_at(home, path))
    home.backend.delete(by_age[:-_OLD_COPIES_KEPT])


def _download(home: Home, staged: StagedProject) -> bool:
    """Return whether the bucket had the parsed project. Definitions must also load while the bucket is down."""
    with (
        suppress(StorageError, FileNotFoundError, BadZipFile, KeyError),
        ZipFile(home.backend.fetch(_archive(home, staged))) as packed,
    ):
        for path in staged.parsed:
            with replacing(path) as partial:
                partial.write_bytes(packed.read(path.name))
        return True
    return False


def _archive(home: Home, staged: StagedProject) -> Path:
    return home.work / "parsed" / f"{staged.folder.name}-{version('dbt-core')}.zip"


def _changed_at(home: Home, path: Path) -> float:
    return entry.changed_at if (entry := home.backend.entry(path)) else 0


def _copy_of(home: Home, project: Project) -> StagedProject:
    return StagedProject(home.work / "dbt" / project.fingerprint)


def _parse(staged: StagedProject) -> None:
    output = staged.target.name
    paths = ["--project-dir", ".", "--profiles-dir", ".", "--target-path", output, "--log-path", output]
    command = [program(DBT_PROGRAM), "parse", "--quiet", "--no-use-colors", "--log-level-file", "error", *paths]
    environment = os.environ | {"DBT_SEND_ANONYMOUS_USAGE_STATS": "false", "DBT_LOG_FORMAT": "text"}
    done = subprocess.run(command, cwd=staged.folder, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        raise staged.failure(done.stdout + done.stderr)
    (staged.target / "manifest.json").replace(staged.manifest)


def _write(folder: Path, project: Project) -> None:
    for name, text in files_to_build(project).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        text = text.replace(_WORK_FOLDER, "'../..'") if name == "profiles.yml" else text
        (folder / name).write_text(text, encoding="utf-8")


def files_to_build(project: Project) -> dict[str, str]:
    """Return the project's files without dbt's tests and contracts.

    Those take seconds to parse and to run, and a build checks the same keys and types with pandera.
    """
    described = {name: text for name, text in project.files.items() if re.fullmatch(r"models/.*\.yml", name)}
    return project.files | {name: _without_tests(text) for name, text in described.items() if "_tests:" in text}


def _without_tests(text: str) -> str:
    document = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    document.pop("unit_tests", None)
    for model in document.get("models", ()):
        model.get("config", {}).pop("contract", None)
        for tested in (model, *model.get("columns", ())):
            tested.pop("data_tests", None)
    return yaml.dump({"version": 2, **document}, Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper), sort_keys=False)
