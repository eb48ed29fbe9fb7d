"""Sums over a page's words, by which one and the same edit can be recognised on different pages.

Each character adds its weight to a sum. So an edit changes the sum by an amount that does not depend on the rest of the
page: cutting " · 900 words" from one page and " · 75 words" from another takes the same from both.
"""

from __future__ import annotations

import hashlib
import re
import zlib

_NUMBER = re.compile(rb"[0-9]+")
# Numbers have a sum of their own. Their separators and a plural's s weigh nothing, as they vary with the number.
_WEIGHTLESS = b"0123456789.,s"
_WEIGHTS = [hashlib.shake_128(name).digest(256) for name in (b"first", b"second")]


def edit_sums(words: bytes) -> list[int]:
    """Return two sums over the letters of a text without white space, and one over its numbers."""
    return [
        *(sum(words.translate(weights, _WEIGHTLESS)) for weights in _WEIGHTS),
        sum(map(zlib.crc32, _NUMBER.findall(words))),
    ]
