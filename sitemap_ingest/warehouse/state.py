"""What was published last, and how far this machine's build got. Both may be read without the writer's lock."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from sitemap_ingest.settings.places import Place, bucket_address
from sitemap_ingest.sources.source import Batch
from sitemap_ingest.storage.backend import Version
from sitemap_ingest.storage.files import write_text
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.stamp import Stamp

# loaded: a batch waits in the raw tables, and the private marts are untouched.
# changing: dbt has begun on the batch, and has not run all the models that it needs.
# modelled: dbt has run all those models, and the marts are not checked yet.
# sound: the private marts are complete and checked.
Phase = Literal["loaded", "changing", "modelled", "sound"]


@dataclass(frozen=True)
class Publication:
    """The last publish. All machines share it, so that they need not download the warehouse to see what is new."""

    published: Stamp = field(default_factory=Stamp)
    folders: Sequence[str | None] = ()  # its `rules_dir` and `export_parquet`
    exported: Sequence[str] = ()  # the kinds of export that have been written since
    ever_exported: Sequence[str] = ()  # and at any time

    @property
    def digest(self) -> str:
        """A hash of its stamp."""
        return hashlib.sha256(json.dumps(asdict(self.published), sort_keys=True).encode()).hexdigest()

    @property
    def last_folders(self) -> tuple[Path | None, Place | None]:
        """Its `rules_dir` and its `export_parquet`."""
        rules_dir, export_to = self.folders or (None, None)
        return Path(rules_dir) if rules_dir else None, export_to and (bucket_address(export_to) or Path(export_to))


@dataclass(frozen=True)
class BuildState:
    """The state of the writer's private files. The defaults describe a disk that has none."""

    phase: Phase = "changing"
    batch: Batch = field(default_factory=Batch)
    is_loaded: bool = False  # whether the raw tables hold that batch, and models may run on it
    modelled: Sequence[str] = ()  # the models that have run on it
    scratch_for: str | None = None  # the `Project.fingerprint` for which the work files were made
    lasting: Sequence[str] = ()  # its views and seeds, once all are made. They hold for later batches too
    is_replay: bool = False  # whether the private marts began at the checkpoint, and are not published yet
    base: Version = None  # the version of the warehouse that the private marts may replace
    base_checkpoint: Version = None  # and of the checkpoint. If that changes, the audits of a replay may be gone
    base_digest: str | None = None  # and of its `Publication`, since private files may have come with a copied home


def read_publication(home: Home) -> Publication:
    """Return the last publish. If the file is damaged or in an earlier format, only `folders` is kept."""
    stored = {}
    try:
        stored = dict(json.loads(home.backend.read_text(home.work / "state.json")))
        exports = stored.get("exported", ()), stored.get("ever_exported", ())
        return Publication(Stamp(**stored["published"]), stored["folders"], *exports)
    except (FileNotFoundError, ValueError, TypeError, KeyError):
        return Publication(folders=stored.get("folders", ()))


def write_publication(home: Home, publication: Publication) -> None:
    """Record a publish."""
    home.backend.write_text(home.work / "state.json", json.dumps(asdict(publication)))


def read_state(home: Home) -> BuildState:
    """Return the state of the private files, or the default if it is damaged."""
    try:
        stored = dict(json.loads((home.work / "build.json").read_text(encoding="utf-8")))
        return BuildState(**stored | {"batch": Batch(**stored["batch"])})
    except (FileNotFoundError, ValueError, TypeError, KeyError):
        return BuildState()


def change_state(home: Home, **changes: Any) -> None:
    """Change fields of that state, in one step."""
    write_text(home.work / "build.json", json.dumps(asdict(replace(read_state(home), **changes))))
