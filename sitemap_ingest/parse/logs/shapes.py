"""Describe the lines that are written like a given one, so that their fields can be cut out as columns."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import NamedTuple


class Roles(NamedTuple):
    """What a layout does with a line's values, by their keys."""

    time: tuple[str, ...]  # one key, or those of a date and a time
    address: Collection[str]
    deciding: Collection[str]  # the others that decide whether a line counts, and whose it is


class Shape(NamedTuple):
    """A line that matches `pattern` has its values at fixed places, once it is split at `separator`."""

    pattern: str
    separator: str
    time: list[int]
    deciding: list[int]


# Without a host in its address, a line's host is in one of the deciding values.
_PATH = "(?:[A-Z]+ )?/"
_JSON_TEXT = r'[^"\\\x00]*'
_JSON_NUMBER = r"(?:0|[1-9]\d{0,30})(?:\.\d+)?"
_JSON_MEMBER = re.compile(r'([{,] ?"([\w.@()-]+)": ?)(?:"([^"\\]*)"|([\d.]+|true|false|null))', re.ASCII)
# Printable ASCII but for the signs that begin a comment, a quoted value or JSON.
_W3C_TEXT = "[!$-z|-~]"
# Arrow refuses a pattern that is too large. This is enough for a line of over 100 fields.
_LONGEST_PATTERN = 10_000


def json_shape(line: str, roles: Roles) -> Shape | None:
    """Return the shape of a JSON object that has no nested value and no escape."""
    members = list(_JSON_MEMBER.finditer(line))
    if "".join(member[0] for member in members) + "}" != line:
        return None
    pattern, places = "", {}
    for member in members:
        key, is_text = member[2].lower(), member[3] is not None
        if key in roles.time:
            value = _same_digits(member[3] if is_text else member[4])
        elif is_text:
            value = _PATH + _JSON_TEXT if key in roles.address else _JSON_TEXT
        else:
            value = _JSON_NUMBER if member[4][0].isdigit() else member[4]
        pattern += re.escape(member[1]) + (f'"{value}"' if is_text else value)
        places[key] = line.count('"', 0, member.end(1)) + is_text
    return _shape(pattern + r"\}", '"', places, roles)


def w3c_shape(line: str, columns: tuple[str, ...], roles: Roles) -> Shape | None:
    """Return the shape of a W3C line that has a value for each column."""
    separator = "\t" if "\t" in line else " "
    if len(values := line.split(separator)) != len(columns):
        return None
    patterns = (
        _same_digits(value) if key in roles.time else f"/{_W3C_TEXT}*" if key in roles.address else f"{_W3C_TEXT}+"
        for key, value in zip(columns, values, strict=True)
    )
    return _shape(separator.join(patterns), separator, {key: place for place, key in enumerate(columns)}, roles)


def _same_digits(text: str) -> str:
    """Return a pattern for the texts that differ from this one only in their digits."""
    return re.sub(r"\d", r"\\d", re.escape(text))


def _shape(pattern: str, separator: str, places: dict[str, int], roles: Roles) -> Shape | None:
    if len(pattern) > _LONGEST_PATTERN or not (pattern.isascii() and roles.time and places.keys() >= {*roles.time}):
        return None
    deciding = [place for key, place in places.items() if key in roles.deciding]
    return Shape(rf"^{pattern}\r?$", separator, [places[key] for key in roles.time], deciding)
