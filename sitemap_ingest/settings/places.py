"""A place for files: a folder, or an address in a bucket such as s3://bucket/prefix."""

from __future__ import annotations

import re
from pathlib import Path

Place = Path | str

_SCHEMES = ("s3", "s3a", "gs", "az", "azure", "abfs", "abfss")
# Two letters at least, so that a Windows drive is no scheme. A `Path` has dropped the second slash.
_ADDRESS = re.compile(rf"(?i)([a-z][a-z0-9+.-]+)://(.*)|({'|'.join(_SCHEMES)}):/(.*)", re.DOTALL)


def bucket_address(text: str) -> str | None:
    """Return the address in its normal form, or None for a path. A ValueError never quotes it: it may hold a key."""
    if not (found := _ADDRESS.fullmatch(text.strip())):
        return None
    scheme, rest = (found[1] or found[3]).lower(), found[2] or found[4] or ""
    if scheme not in _SCHEMES:
        raise ValueError("must be a folder, or an address that starts with s3://, gs:// or az://")
    if re.search(r"[?#]|:.*@", rest):
        raise ValueError("must hold no key, `?` or `#`. Pass credentials in the store's environment variables")
    steps = [step.strip() for step in rest.split("/")]
    if not steps[0] or {".", ".."} & {*steps}:
        raise ValueError(f"must name a bucket and a folder in it, as in {scheme}://bucket/prefix")
    return f"{scheme}://{'/'.join(filter(None, steps))}"
