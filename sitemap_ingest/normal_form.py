"""Write an address as the WHATWG URL Standard does. Requests and the keys of pages both start from this form."""

import re
from functools import lru_cache

from ada_url import normalize_url

# An origin, and a path that the URL Standard leaves as it is: no segment starts with a dot, even an escaped one.
_WITH_PLAIN_PATH = re.compile(r"(https?://[\w.:-]{1,260})((?:/(?!\.|%2[eE])[\w.~%,+=&?-]*+)++)", re.ASCII)


def normal_form(url: str) -> str:
    """Return an address as the URL Standard writes it, or raise ValueError.

    Each call of the parser hands the interpreter's lock to another thread, so most addresses reuse their origin's.
    """
    plain = _WITH_PLAIN_PATH.fullmatch(url)
    return _normal_origin(plain[1]) + plain[2] if plain else normalize_url(url)


@lru_cache(maxsize=1024)
def _normal_origin(origin: str) -> str:
    return normalize_url(origin).removesuffix("/")
