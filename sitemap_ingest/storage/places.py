"""Choose the backend for a place."""

from __future__ import annotations

import os
from importlib.util import find_spec
from pathlib import Path

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.settings.places import bucket_address
from sitemap_ingest.storage.backend import DISK, Backend


def open_place(place: str | os.PathLike[str], name: str = "The home") -> tuple[Path, Backend]:
    """Return the local folder of a path or of a bucket's address, and its backend. Nothing is requested yet."""
    try:
        address = bucket_address(os.fspath(place))
    except ValueError as error:
        raise SettingsError(f"{name} {error}.") from None
    if address is None:
        return Path(place).absolute(), DISK
    if not (find_spec("obstore") and find_spec("platformdirs")):
        raise SettingsError(f"{address} needs the `cloud` extra. Install sitemap-audit again with `[cloud]`.")
    from sitemap_ingest.storage.bucket.backend import open_bucket

    bucket = open_bucket(address)
    return bucket.root, bucket
