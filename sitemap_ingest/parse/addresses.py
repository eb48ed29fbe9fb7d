"""The identity of addresses: which spellings name the same page.

A key is the address as a browser would request it (WHATWG URL Standard), less its password and fragment. Escapes stay
as written, except that those of non-ASCII bytes are put in upper case, as they are when such a character is encoded.
"""

from __future__ import annotations

import re

import pyarrow as pa
import pyarrow.compute as pc
from ada_url import join_url, normalize_url

# WHATWG would skip further slashes and take the `x` of `https:///x` for a host.
_HAS_AUTHORITY = re.compile(r"https?://[^/\\?#\s]", re.IGNORECASE | re.ASCII)
_NON_ASCII_ESCAPE = re.compile(r"%[89a-fA-F][0-9a-fA-F]")

# Addresses that are their own key, in RE2's syntax. What it leaves out is merely slower.
_OCTET = r"(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
_LABEL = r"[a-z0-9]+(?:-[a-z0-9]+)*"
_HOST = rf"(?:(?:{_LABEL}\.)*[a-z]+|{_OCTET}(?:\.{_OCTET}){{3}})"
_PORT = r"(?::(?:[1-9]\d{3}|[1-5]\d{4}|6[0-4]\d{3}))?"
_ESCAPE = r"%(?:[013-7][0-9A-Fa-f]|2[0-9A-DFa-df]|[89A-F][0-9A-F])"
_NO_DOT = rf"(?:[\w~!$&()*+,;=:@\[\]-]|{_ESCAPE})"
_SEGMENT = rf"/(?:\.*{_NO_DOT}(?:{_NO_DOT}|[.'])*)?"
_CANONICAL = rf"^https?://{_HOST}{_PORT}(?:{_SEGMENT})+(?:\?(?:{_NO_DOT}|[./?|])*)?$"


def identity_key(url: str) -> str | None:
    """Return the key by which addresses are compared, or None unless this is an http(s) address with a host."""
    if not _HAS_AUTHORITY.match(url):
        return None
    try:
        normal = normalize_url(url).partition("#")[0]
    except ValueError:
        return None
    if "@" in normal:
        scheme, _, authority, rest = normal.split("/", 3)
        credentials, _, host = authority.rpartition("@")
        user = credentials.partition(":")[0]
        normal = f"{scheme}//{user}@{host}/{rest}" if user else f"{scheme}//{host}/{rest}"
    return _NON_ASCII_ESCAPE.sub(lambda escape: escape[0].upper(), normal)


def identity_keys(urls: pa.Array | pa.ChunkedArray) -> pa.Array:
    """Return `identity_key` of each string. NULL stays NULL."""
    if isinstance(urls, pa.ChunkedArray):
        urls = urls.combine_chunks()
    is_odd = pc.invert(pc.match_substring_regex(urls, _CANONICAL)).fill_null(False)
    if not is_odd.true_count:
        return urls
    odd = urls.filter(is_odd).dictionary_encode()
    keys = pa.array([identity_key(url) for url in odd.dictionary.to_pylist()], urls.type)
    return pc.replace_with_mask(urls, is_odd, keys.take(odd.indices))


def origin_of(key: str) -> str:
    """Return the `scheme://host[:port]` of an identity key."""
    scheme, _, authority = key.split("/", 3)[:3]
    return f"{scheme}//{authority.rpartition('@')[2]}"


def origins_of(keys: pa.Array) -> pa.Array:
    """Return `origin_of` each key. NULL stays NULL."""
    usual = origin_of(keys[0].as_py()) if len(keys) and not keys.null_count else None
    if usual and not pc.starts_with(keys, f"{usual}/").false_count:
        return pa.repeat(pa.scalar(usual, keys.type), len(keys))
    authorities = pc.list_element(pc.split_pattern(keys, "/", max_splits=3), 2).dictionary_encode()
    hosts = pc.replace_substring_regex(authorities.dictionary, "^.*@", "").take(authorities.indices)
    schemes = pc.if_else(pc.starts_with(keys, "https"), "https", "http")
    return pc.binary_join_element_wise(schemes, hosts, "://")


def host_of(url: str) -> str | None:
    """Return the host in lower-case ASCII, without a port. An IPv6 address keeps its brackets."""
    key = identity_key(url)
    return key and re.sub(r":\d+$", "", origin_of(key).partition("://")[2])


def resolve(base: str, href: str) -> str | None:
    """Return the absolute http(s) address, without a fragment, to which a browser would follow this link."""
    try:
        url = join_url(base, href)
    except ValueError:
        return None
    return url.partition("#")[0] if url.startswith(("http://", "https://")) else None
