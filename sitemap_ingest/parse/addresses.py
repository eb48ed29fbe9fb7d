"""The identity of addresses: which spellings name the same page.

A key is the address as a browser would request it (WHATWG URL Standard), less its password and fragment. Escapes stay
as written, except that those of non-ASCII bytes are put in upper case, as they are when such a character is encoded.
"""

from __future__ import annotations

import re
from functools import lru_cache

from ada_url import join_url

from sitemap_ingest.normal_form import normal_form

# WHATWG would skip further slashes and take the `x` of `https:///x` for a host.
_HAS_AUTHORITY = re.compile(r"https?://[^/\\?#\s]", re.IGNORECASE | re.ASCII)
_NON_ASCII_ESCAPE = re.compile(r"%[89a-fA-F][0-9a-fA-F]")


def identity_key(url: str) -> str | None:
    """Return the key by which addresses are compared, or None unless this is an http(s) address with a host."""
    if not _HAS_AUTHORITY.match(url):
        return None
    try:
        normal = normal_form(url).partition("#")[0]
    except ValueError:
        return None
    if "@" in normal:
        scheme, _, authority, rest = normal.split("/", 3)
        credentials, _, host = authority.rpartition("@")
        user = credentials.partition(":")[0]
        normal = f"{scheme}//{user}@{host}/{rest}" if user else f"{scheme}//{host}/{rest}"
    return _NON_ASCII_ESCAPE.sub(lambda escape: escape[0].upper(), normal)


def origin_of(key: str) -> str:
    """Return the `scheme://host[:port]` of an identity key."""
    scheme, _, authority = key.split("/", 3)[:3]
    return f"{scheme}//{authority.rpartition('@')[2]}"


def host_of(url: str) -> str | None:
    """Return the host in lower-case ASCII, without a port. An IPv6 address keeps its brackets."""
    key = identity_key(url)
    return key and re.sub(r":\d+$", "", origin_of(key).partition("://")[2])


@lru_cache(maxsize=1024)
def host_of_origin(origin: str) -> str:
    """Return the host of what `origin_of` gave. Most pages and links share their origin, so this is cached."""
    return host_of(origin) or ""


def resolve(base: str, href: str) -> str | None:
    """Return the absolute http(s) address, without a fragment, to which a browser would follow this link."""
    try:
        url = join_url(base, href)
    except ValueError:
        return None
    return url.partition("#")[0] if url.startswith(("http://", "https://")) else None
