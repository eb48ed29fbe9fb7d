"""Write the JSON Schema of sites.yml from the settings classes, with the descriptions in docs/settings.md.

Pydantic's own schema describes the values after they are read. An editor sees them as they are written: `5m` for a
number of seconds, `${NAME}` for any value, one item for a list, or nothing at all. So this walks the annotations.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from sitemap_ingest.settings.model import Settings
from sitemap_ingest.settings.schema import SCHEMA_FILE
from sitemap_ingest.settings.sites import Config, Site
from sitemap_ingest.settings.values import UNLIMITED, AsText

Schema = dict[str, Any]

MANUAL = Path(__file__).parents[1] / "docs" / "settings.md"
PYTHON_ONLY = {"request.prepare"}
# Each entry of these lists must have one of these keys.
ONE_OF = {"alerts": ("webhook", "notify")}
# The manual has a table row for each single setting, and none for these groups.
GROUPS = {
    "discovery": "Where sitemaps are searched for, in addition to `sitemaps`.",
    "ignore": "Faults that you accept. Their findings stay in the tables, marked `is_ignored`.",
    "context": "How the sitemap reached a search engine. An engine's ruleset judges its scope by this.",
    "limits": "Limits on what one audit fetches and reads.",
    "request": "How requests are made.",
    "request.auth": "Credentials: `username` and `password`, or `token`.",
    "request.proxy": "An HTTP proxy, or just its address.",
    "request.tls": "Certificate options.",
    "request.retry": "When and how often a request is retried.",
    "request.throttle": "The pace of requests to each host: `min_interval`, or `requests` and `window`.",
    "pages": "Which pages are fetched, and how fast.",
    "alerts": "The receivers that are told of changes.",
    "repair": "Write a repaired sitemap with every build.",
    "submit": "The search engines that are told of changes.",
    "submit.indexnow": "Submit changed URLs by IndexNow.",
    "submit.google": "Submit sitemaps to Google Search Console.",
    "submit.bing": "Submit sitemaps to Bing Webmaster Tools.",
    "logs": "The site's access logs.",
    "search_console": "The site's data in Google Search Console.",
}
# The texts that pydantic reads as each type.
TEXTS = {
    bool: "true|false|yes|no|on|off|t|f|y|n|0|1",
    int: r"\+?\d[\d_]*(\.0+)?",
    float: r"\+?(\d[\d_]*\.?\d*|\.\d+)(e[+-]?\d+)?",
}
BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum"}
SITE = {"$ref": "#/definitions/site"}


def descriptions() -> dict[str, str]:
    """Return the description of each dotted key."""
    described = dict(GROUPS)
    for key, default, meaning in re.findall(r"(?m)^\| `([\w.]+)` \| (.+?) \| (.+) \|$", MANUAL.read_text("utf-8")):
        ending = {"none": "", "required": " Required."}.get(default, f" Default: {default}.")
        described[key] = re.sub(r"\[([^\]]+)\]\([^)]+\)", r"\1", meaning) + ending
    return described


DESCRIPTIONS = descriptions()


def text_pattern(patterns: Sequence[str]) -> str:
    """Return a pattern for a text that fits one of these in any letter case, or that holds a variable."""
    # JSON Schema has no flag for ignoring case, so `on` becomes `[oO][nN]`. An escape such as `\d` stays as it is.
    either = re.sub(r"(?<!\\)[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", "|".join(patterns))
    return rf"^\s*({either})\s*$|\$\{{"


def value(annotation: Any, key: str, marks: Sequence[Any] = ()) -> Schema:
    """Return the schema of a value. Null is always allowed, because a key without a value asks for its default."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    texts = [mark.pattern for mark in marks if isinstance(mark, AsText)]
    if origin is Annotated:
        return value(arguments[0], key, [*marks, *arguments[1:]])
    if origin in (Union, UnionType):
        first, *others = (value(each, key, marks) for each in arguments if each is not NoneType)
        return first if all(other == first for other in others) else {"anyOf": [first, *others]}
    if origin is Literal:
        pattern = text_pattern([word.replace(".", r"\.") for word in arguments])
        return {"anyOf": [{"enum": list(arguments)}, {"type": ["string", "null"], "pattern": pattern}]}
    if origin is tuple:
        item = SITE if arguments[0] is Site else value(arguments[0], key)
        choice = {"anyOf": [{"required": [name]} for name in ONE_OF[key]]} if key in ONE_OF else {}
        return {"if": {"type": "array"}, "then": {"items": item | choice}, "else": item}
    if origin is dict:
        return {"type": ["object", "null"], "additionalProperties": value(arguments[1], key)}
    if issubclass(annotation, Settings):
        return group(annotation, key) | ({"type": ["object", "string", "null"]} if texts else {})
    return scalar(annotation, texts, marks)


def scalar(kind: type, texts: list[str], marks: Sequence[Any]) -> Schema:
    patterns = [TEXTS[kind], *texts] if kind in TEXTS else texts
    written = {"pattern": text_pattern(patterns)} if patterns else {}
    if kind is bool:
        return {"type": ["boolean", "string", "integer", "null"], "minimum": 0, "maximum": 1, **written}
    if kind is timedelta:
        return {"type": ["string", "integer", "null"], "minimum": 0, "maximum": 0, **written}
    if kind not in (int, float):
        # The loader reads `name: 2024` and `password: true` as text.
        return {"type": ["string", "number", "boolean", "null"], **written}
    limits = [limit for mark in marks for limit in (mark.metadata if isinstance(mark, FieldInfo) else [mark])]
    bounds = {word: getattr(limit, name) for limit in limits for name, word in BOUNDS.items() if hasattr(limit, name)}
    number = {"type": ["integer" if kind is int else "number", "string", "null"], **bounds, **written}
    if kind is int and "maximum" not in bounds:
        # YAML's `.inf` lifts a limit, and is a number but no integer.
        return {"anyOf": [number, {"type": "number", "minimum": UNLIMITED}]}
    return number


def group(settings: type[Settings], prefix: str = "") -> Schema:
    properties = {}
    for name, field in settings.model_fields.items():
        if (key := f"{prefix}.{name}".lstrip(".")) not in PYTHON_ONLY:
            description = DESCRIPTIONS.get(key) or DESCRIPTIONS[prefix]
            properties[name] = {"description": description, **value(field.annotation, key, field.metadata)}
    return {"type": ["object", "null"], "properties": properties, "additionalProperties": False}


def required_paths(annotation: Any) -> Iterator[tuple[str, ...]]:
    """Yield the path of each key that its group must have, such as `("repair", "output")`."""
    if isinstance(annotation, type) and issubclass(annotation, Settings):
        for name, field in annotation.model_fields.items():
            if field.is_required():
                yield (name,)
            yield from ((name, *path) for path in required_paths(field.annotation))
        return
    inner = [each for each in get_args(annotation) if each is not NoneType]
    # Of two groups that may stand in one place, as for `auth`, neither one's keys are required.
    if len(inner) == 1 or get_origin(annotation) in (tuple, Annotated):
        yield from required_paths(inner[0])


def required_unless_default(path: tuple[str, ...]) -> Schema:
    """Return the rule that each site has a key wherever it has the key's group, unless `defaults` supplies it."""
    in_defaults: Schema = {}
    for name in reversed(("defaults", *path)):
        in_defaults = {"type": "object", "required": [name], "properties": {name: in_defaults}}
    in_sites: Schema = {"required": [path[-1]]}
    for name in reversed(("sites", *path[:-1])):
        may_be_list = name == "sites" or get_origin(getattr(Site.model_fields.get(name), "annotation", None)) is tuple
        in_sites = {"properties": {name: in_sites | {"items": in_sites} if may_be_list else in_sites}}
    return {"if": in_defaults, "else": in_sites}


def text() -> str:
    top = group(Config)
    top["properties"]["defaults"] = {"description": DESCRIPTIONS["defaults"], "allOf": [SITE]}
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": "Generated. `sitemap-audit schema settings` prints the schema of the installed version.",
        "title": "sitemap-audit settings",
        **top,
        "type": "object",
        "required": ["sites"],
        "patternProperties": {"^x-": {"description": "Ignored, so that it can hold YAML anchors."}},
        "allOf": [required_unless_default(path) for path in required_paths(Site)],
        "definitions": {"site": group(Site)},
    }
    return json.dumps(schema, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    SCHEMA_FILE.write_text(text(), encoding="utf-8")
