"""Choose the audits that a build takes, and set aside those that cannot be loaded."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.parquet as pq

from sitemap_ingest.contracts.entries import ENTRIES
from sitemap_ingest.contracts.raw import AUDIT_TABLES, FILE_TABLES
from sitemap_ingest.contracts.sitemaps import AUDITS
from sitemap_ingest.errors import ContractError, StorageError
from sitemap_ingest.storage.audits import StoredAudit
from sitemap_ingest.storage.landing import Landing
from sitemap_ingest.storage.reader import read_rows
from sitemap_ingest.storage.shelf import UnknownFormatError, site_of

# A long backlog, as in a rebuild, is taken in several passes, so that the scratch file stays small.
MAX_ENTRIES = 10_000_000
MAX_AUDITS = 2_000


@dataclass
class Batch:
    """The audits of one pass. Each site's come oldest first."""

    audits: list[StoredAudit] = field(default_factory=list)
    already_built: set[str] = field(default_factory=set)  # they are only judged again
    has_more: bool = False


def waiting(landing: Landing, built: Mapping[str, str]) -> list[str]:
    """Return the audits that landed after each site's last built one."""
    return [
        audit_id
        for site_id in landing.site_ids()
        for audit_id in landing.ids(site_id)
        if audit_id > built.get(site_id, "")
    ]


def next_batch(landing: Landing, built: Mapping[str, str], judged: Mapping[str, str]) -> Batch:
    """Return the next audits to build. A site that is `built` and not `judged` has its latest audit judged again."""
    new = waiting(landing, built)
    has_new = {site_of(audit_id) for audit_id in new}
    again = [last for site_id in sorted(built.keys() - judged.keys() - has_new) for last in landing.ids(site_id)[-1:]]
    batch = Batch(already_built=set(again))
    entries = 0
    for audit_id in again + new:
        if entries >= MAX_ENTRIES or len(batch.audits) >= MAX_AUDITS:
            batch.has_more = True
            break
        try:
            audit = landing.open(audit_id)
            entries += sum(pq.read_metadata(path).num_rows for path in audit.file_parts(ENTRIES).values())
            if not audit.parts(AUDITS):
                raise ContractError("It has no table `audits`.")
        except (StorageError, ContractError, OSError, pa.ArrowException) as error:
            raise ContractError(set_aside(landing, audit_id, error)) from error
        batch.audits.append(audit)
    return batch


def set_aside_broken(landing: Landing, batch: Batch) -> list[str]:
    """Check the audits file by file, set aside those that break a contract, and return a message for each."""
    from sitemap_ingest.contracts.validation import validate

    messages = []
    for audit in batch.audits:
        files = [(contract, path) for contract in AUDIT_TABLES for path in audit.parts(contract)]
        files += [(contract, path) for contract in FILE_TABLES for path in audit.file_parts(contract).values()]
        try:
            for contract, path in files:
                validate(contract, read_rows([path], contract))
        except (ContractError, OSError, pa.ArrowException) as error:
            messages.append(set_aside(landing, audit.audit_id, error))
    return messages


def set_aside(landing: Landing, audit_id: str, error: Exception) -> str:
    """Keep an audit out of every build because of an error, and return what to tell the user."""
    # Neither a disk that fails for a moment nor a later version's audit makes the audit a broken one.
    is_passing = isinstance(error, OSError) and error.errno is not None and not isinstance(error, FileNotFoundError)
    if is_passing or isinstance(error, UnknownFormatError):
        raise error
    return (
        f"The audit {audit_id} cannot be built. {str(error).rstrip('.')}. It was set aside as "
        f"{landing.set_aside(audit_id)}, and the next build goes on without it."
    )
