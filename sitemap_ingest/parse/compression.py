"""Undoes gzip, within a bound, and keeps what a damaged stream still holds."""

from __future__ import annotations

import io
import re
import zlib
from contextlib import suppress
from dataclasses import dataclass

GZIP_MAGIC = b"\x1f\x8b"
MAX_LAYERS = 3
# Deflate packs at most 1,032 bytes into one, so a step overshoots the bound by 34 MB at worst.
STEP = 32 * 1024
# Enough content to tell how tightly a stream is packed.
SAMPLE_BYTES = 16 * 1024 * 1024
_PADDING = re.compile(rb"\0*")


@dataclass
class Inflated:
    """The content of a file, and what was met on the way to it."""

    data: bytes
    layers: int = 0
    is_too_large: bool = False
    is_corrupt: bool = False
    trailing_data: bytes = b""


def inflate(data: bytes, max_bytes: int) -> Inflated:
    """Undo every layer of gzip. Other data comes back as it is, and content past `max_bytes` is dropped whole."""
    result = Inflated(data)
    while result.data.startswith(GZIP_MAGIC) and result.layers < MAX_LAYERS and len(result.data) <= max_bytes:
        result.layers += 1
        _inflate_layer(result, max_bytes)
    if result.is_too_large or len(result.data) > max_bytes:
        return Inflated(b"", result.layers, is_too_large=True)
    return result


def _inflate_layer(result: Inflated, max_bytes: int) -> None:
    packed, offset = result.data, 0
    content = io.BytesIO()
    member = zlib.decompressobj(wbits=31)
    while offset < len(packed):
        if member.eof:
            if not packed.startswith(GZIP_MAGIC, offset):
                if not _PADDING.fullmatch(packed, offset):
                    result.trailing_data = packed[offset : offset + STEP]
                break
            member = zlib.decompressobj(wbits=31)
        step, checkpoint = packed[offset : offset + STEP], member.copy()
        try:
            content.write(member.decompress(step))
        except zlib.error:
            # zlib withholds all output of a call that fails, so go over the step again up to the very byte.
            with suppress(zlib.error):
                for index in range(len(step)):
                    content.write(checkpoint.decompress(step[index : index + 1]))
            break
        offset += len(step) - len(member.unused_data)
        if _passes(max_bytes, packed, offset, content.tell()):
            result.is_too_large, result.data = True, b""
            return
    result.is_corrupt |= not member.eof
    result.data = content.getvalue()


def _passes(max_bytes: int, packed: bytes, offset: int, size: int) -> bool:
    """Whether content that has reached `size` at `offset` is too large, or is sure to become so.

    A stream's last four bytes state its size (RFC 1952), but are noise in one that is cut short. So they count only
    where the packing so far bears them out.
    """
    stated = int.from_bytes(packed[-4:], "little")
    return size > max_bytes or (size >= SAMPLE_BYTES and min(stated, size * len(packed) // offset) > max_bytes)
