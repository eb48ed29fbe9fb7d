"""Turns sites.yml, or a single address, into a Config."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.settings.document import Value, error_at, read_document
from sitemap_ingest.settings.model import (
    UNKNOWN_KEY,
    KeyPath,
    Mistake,
    MistakesError,
    Settings,
    conceal,
    dotted,
    nearest_key,
)
from sitemap_ingest.settings.sites import MAX_NAME_BYTES, BrokenSite, Config, Site, clashes, name_by_position
from sitemap_ingest.settings.values import BASE_FOLDER, parse_address

MAX_REPORTED_MISTAKES = 10

# `${NAME}`, `${NAME:-fallback}`, or `$${` for a literal `${`.
_VARIABLE = re.compile(r"\$\$\{|\$\{\s*(?:(?P<name>[A-Za-z_]\w*)\s*(?::-(?P<fallback>[^}]*))?\})?")
# A site's value for these replaces the default and is not merged with it, so that two logins are never mixed.
_INDIVISIBLE_KEYS = ("auth", "proxy", "throttle")
_TOP_KEYS = [*Config.model_fields, "defaults"]
_UNKNOWN_URL = "https://unknown.invalid"

_Group = TypeVar("_Group", bound=Settings)


class _Fault(NamedTuple):
    """A value that is wrong, and the message that says so."""

    value: Value
    message: str


def load_config(
    path: str | os.PathLike[str], *, site_keys: Collection[str] | None = None, needs_sites: bool = True
) -> Config:
    """Read a settings file. A site with a mistake is listed as broken, and any other mistake raises a SettingsError.

    With `site_keys`, a site's other known settings are left unread, and so need no environment variable.
    """
    path = Path(path)
    top, entries = _split(path, read_document(path), needs_sites=needs_sites)
    if site_keys is not None:
        unread = {*Site.model_fields, "export_parquet", "export_postgres", "retention"} - {*site_keys}
        top, *entries = (_without_keys(value, unread) for value in (top, *entries))
    folder = BASE_FOLDER.set(path.absolute().parent)
    try:
        config = _read(Config, top, sites=())
        if not isinstance(config, Config):
            raise _error(path, config)
        return config.with_sites(_read_sites(path, entries))
    finally:
        BASE_FOLDER.reset(folder)


def config_for_url(url: str, *, name: str | None = None, allow_hosts: Iterable[str] = ()) -> Config:
    """Return the settings for one site with every default. Without a name it takes its host and any port."""
    try:
        host = parse_address(url).host
    except ValueError as error:
        raise SettingsError(Mistake((), str(error)).describe("The site's address", url)) from None
    name = name or re.sub(r"\.+", ".", re.sub(r"[^\w.-]+", "-", host))[:MAX_NAME_BYTES].strip(".-") or "site"
    return Config(sites=(Site(name=name, url=url, allow_hosts=tuple(allow_hosts)),))


def _split(path: Path, document: Value, *, needs_sites: bool) -> tuple[Value, list[Value]]:
    """Return the settings that hold for all sites, and each site with `defaults` merged into it."""
    if document.content is None:
        raise error_at(path, 1, "The file is empty. Add `sites:`, or start again with `sitemap-audit init`.")
    if not isinstance(document.content, dict):
        raise error_at(path, document.line, "The file must hold `sites:`, followed by a list of sites. Add that key.")
    # As in Docker Compose, a key that starts with `x-` only holds anchors.
    top = {key: value for key, value in document.content.items() if not key.startswith("x-")}
    for key, value in top.items():
        if value.fault:
            raise error_at(path, value.line, value.fault)
        if key in Site.model_fields:
            raise error_at(path, value.line, f"`{key}` is a setting of a site. Move it under `sites` or `defaults`.")
        if key not in _TOP_KEYS:
            raise _error(path, [_locate(document, Mistake((key,), f"{UNKNOWN_KEY}. {nearest_key(key, _TOP_KEYS)}"))])
    defaults = top.pop("defaults", Value(None, 1))
    if not isinstance(defaults.content, dict | None):
        raise error_at(path, defaults.line, "`defaults` must be a set of `key: value` pairs. Indent them below it.")
    sites = top.pop("sites", Value(None, document.line))
    listed = sites.content if isinstance(sites.content, list) else [sites]
    entries = [_merge(defaults, site) for site in listed if site.content is not None]
    if needs_sites and not entries:
        raise error_at(path, sites.line, "`sites` is empty. Add a site with a `name` and a `url`.")
    for key, entry in product(("defaults", "rules_dir"), entries):
        # Without these, the other sites would be audited by the wrong settings or rules.
        if isinstance(entry.content, dict) and key in entry.content:
            raise error_at(path, entry.content[key].line, f"`{key}` holds for all sites. Move it to the top level.")
    return Value(top, document.line), entries


def _read_sites(path: Path, entries: list[Value]) -> list[Site | BrokenSite]:
    sites: list[Site] = []
    faults: list[list[_Fault]] = []
    for position, entry in enumerate(entries):
        result = _read(Site, entry)
        sites.append(result if isinstance(result, Site) else _readable_part(entry, position))
        faults.append([] if isinstance(result, Site) else result)
    for mistake in clashes(sites):
        position = int(mistake.path[0])
        faults[position].append(_locate(entries[position], Mistake(mistake.path[1:], mistake.requirement)))
    return [
        BrokenSite(site, position, path, _sentences(own)) if own else site
        for position, (site, own) in enumerate(zip(sites, faults, strict=True))
    ]


def _readable_part(entry: Value, position: int) -> Site:
    """Return a broken site less its wrong values."""
    if isinstance(entry.content, dict):
        # `nmae` and `alert` still say which site this is and whom to tell.
        absent = [key for key in Site.model_fields if key not in entry.content]
        near = {key: get_close_matches(key, absent, cutoff=0.75) for key in entry.content.keys() - Site.model_fields}
        entry = Value({(near.get(key) or [key])[0]: inner for key, inner in entry.content.items()}, entry.line)
    # Leaving a value out can make its group incomplete, which the next round leaves out in turn.
    while not isinstance(site := _read(Site, entry, name=name_by_position(position), url=_UNKNOWN_URL), Site):
        entry = _without_values(entry, {id(fault.value) for fault in site})
    return site


def _read(group: type[_Group], value: Value, **fallbacks: Any) -> _Group | list[_Fault]:
    """Return the settings that a mapping holds, or else what is wrong with it."""
    leaves = list(_leaves(value, ()))
    if faults := [_Fault(leaf, message) for _, leaf in leaves for message in _why_unusable(leaf)]:
        return faults
    if not isinstance(value.content, dict):
        # The text is not quoted. It may be a webhook with too little indent.
        return [_Fault(value, "Each site must be a set of `key: value` pairs.")]
    try:
        values = _resolve(value)
        settings = group(**values | {key: given for key, given in fallbacks.items() if values.get(key) is None})
    except MistakesError as error:
        # The error itself is dropped, because it may quote a value from the environment.
        return [_locate(value, mistake) for mistake in error.mistakes]
    for key_path, leaf in leaves:
        if variables := [found["name"] for found in _VARIABLE.finditer(str(leaf.content)) if found["name"]]:
            conceal(settings, key_path, " ".join(f"${{{name}}}" for name in variables))
    return settings


def _without_keys(value: Value, keys: Collection[str]) -> Value:
    if not isinstance(value.content, dict):
        return value
    return Value({key: inner for key, inner in value.content.items() if key not in keys}, value.line)


def _without_values(value: Value, ids: Collection[int]) -> Value:
    """Return a value less those inside it that have these identities. If it has one itself, nothing is left."""
    if id(value) in ids:
        return Value({}, value.line)
    if isinstance(value.content, dict):
        kept = {key: _without_values(inner, ids) for key, inner in value.content.items() if id(inner) not in ids}
        return Value(kept, value.line)
    if isinstance(value.content, list):
        return Value([_without_values(item, ids) for item in value.content if id(item) not in ids], value.line)
    return value


def _merge(default: Value, own: Value) -> Value:
    if own.content is None:
        return own if default.content is None else default
    if not isinstance(default.content, dict) or not isinstance(own.content, dict):
        return own
    merged = dict(default.content)
    for key, value in own.content.items():
        is_whole = key not in merged or (key in _INDIVISIBLE_KEYS and value.content is not None)
        merged[key] = value if is_whole else _merge(merged[key], value)
    return Value(merged, own.line)


def _resolve(value: Value) -> Any:
    """Return plain data with the variables filled in."""
    if isinstance(value.content, dict):
        return {key: _resolve(inner) for key, inner in value.content.items()}
    if isinstance(value.content, list):
        return [_resolve(item) for item in value.content]
    return value.content and _VARIABLE.sub(lambda variable: _look_up(variable) or "", value.content)


def _look_up(variable: re.Match[str]) -> str | None:
    # CI systems pass a secret that they lack as an empty value.
    return "${" if variable[0] == "$${" else os.environ.get(variable["name"] or "") or variable["fallback"]


def _why_unusable(leaf: Value) -> Iterator[str]:
    if leaf.fault:
        yield leaf.fault
    for variable in _VARIABLE.finditer(str(leaf.content)):
        if _look_up(variable) is not None:
            continue
        if name := variable["name"]:
            yield f"The environment variable {name} is not set, or is empty. Set it and run again."
        else:
            yield "`${` starts no variable. Write `${NAME}`, or `$${` for the signs themselves."


def _leaves(value: Value, key_path: KeyPath) -> Iterator[tuple[KeyPath, Value]]:
    if isinstance(value.content, str):
        yield key_path, value
    elif isinstance(value.content, dict):
        for key, inner in value.content.items():
            yield from _leaves(inner, (*key_path, key))
    elif value.content:
        for position, item in enumerate(value.content):
            yield from _leaves(item, (*key_path, position))


def _error(path: Path, faults: Iterable[_Fault]) -> SettingsError:
    return SettingsError("\n".join(f"{path}, {sentence}" for sentence in _sentences(faults)))


def _sentences(faults: Iterable[_Fault]) -> tuple[str, ...]:
    """List the faults by line."""
    found = sorted({(fault.value.line, fault.message) for fault in faults})
    sentences = [f"line {line}: {message}" for line, message in found[:MAX_REPORTED_MISTAKES]]
    if more := found[MAX_REPORTED_MISTAKES:]:
        sentences[-1] += f" There are {len(more)} more mistakes after this."
    return tuple(sentences)


def _locate(value: Value, mistake: Mistake) -> _Fault:
    """Blame the mistake's value, or the group that lacks it. It is quoted as written: a variable by its name."""
    for step in mistake.path:
        if isinstance(value.content, dict) and isinstance(step, str):
            if step not in value.content:
                break
            value = value.content[step]
        elif isinstance(value.content, list) and isinstance(step, int):
            value = value.content[step]
    key = dotted(mistake.path)
    if glued := re.match(r"[^:= ]*[:= ]", key) if UNKNOWN_KEY in mistake.requirement else None:
        # What follows in `{password:secret}` or `{token secret}` is a value, and is not to be shown.
        return _Fault(value, f"`{glued[0]}…` {UNKNOWN_KEY}. Write it as `key: value`, with the space.")
    if value.content is None and mistake.may_be_secret:
        # In `{password: ab,cd}`, YAML takes the end of the password for a key.
        advice = "Give it one, or put quotes around a value that holds a comma."
        return _Fault(value, f"`{dotted(mistake.path[:-1])}` has a key without a value. {advice}")
    return _Fault(value, mistake.describe(f"`{key}`" if key else "Each site", value.content))
