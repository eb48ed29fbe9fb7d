"""The base of every settings class: it is frozen, rejects unknown keys, and keeps secrets out of its errors."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from types import NoneType
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, PrivateAttr, ValidationError, field_validator
from pydantic_core import ErrorDetails

from sitemap_ingest.errors import SettingsError

KeyPath = tuple[str | int, ...]

UNKNOWN_KEY = "is not a known setting"

# Keys whose value may be a secret however it is written, so no message quotes what stands under them.
_UNQUOTABLE_KEYS = {
    "export_parquet",
    "export_postgres",
    "headers",
    "auth",
    "proxy",
    "alerts",
    "submit",
    "request",
    "ranges",
    "credentials",
    "endpoint",
}
_QUOTABLE_KEYS = {"retry", "throttle", "max_active", "allow_hosts", "verify", "ca_bundle", "client_cert"}
# Pydantic's error types, in the user's words. The braces are filled from the error's context.
_REQUIREMENTS = {
    "missing": "is missing. Add it",
    "bool_parsing": "must be true or false",
    "bool_type": "must be true or false",
    "callable_type": "must be a function",
    "dict_type": "must be a set of `name: value` pairs",
    "finite_number": "must be a finite number",
    "float_parsing": "must be a number",
    "float_type": "must be a number",
    "greater_than": "must be more than {gt:g}",
    "greater_than_equal": "must be at least {ge:g}",
    "int_from_float": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_type": "must be a whole number",
    "less_than_equal": "must be at most {le:g}",
    "literal_error": "must be {expected}",
    "model_type": "must be a set of `key: value` pairs",
    "string_too_short": "must not be empty",
    "string_type": "must be text",
    "tuple_type": "must be a list",
    "value_error": "{error}",
}


@dataclass(frozen=True)
class Mistake:
    """One wrong setting. `requirement` continues a sentence that starts with its key, and never holds its value."""

    path: KeyPath
    requirement: str

    @property
    def may_be_secret(self) -> bool:
        return not _UNQUOTABLE_KEYS.isdisjoint(self.path) and _QUOTABLE_KEYS.isdisjoint(self.path)

    def describe(self, subject: str, value: object) -> str:
        """Return the whole sentence, quoting the value where that is safe and helps."""
        is_quotable = (
            self.requirement.startswith("must")
            and isinstance(value, str | int | float)
            and not any(mark in str(value) for mark in ("@", "?", ":-"))  # a login, a query or a variable's fallback
            and not self.may_be_secret
        )
        rule, separator, advice = self.requirement.partition(". ")
        given = f", not {value!r:.80}" if is_quotable and value != "" else ""
        return f"{subject} {rule}{given}{separator}{advice}."


class MistakesError(SettingsError):
    """Keeps the path of each mistake, so that an enclosing class or the file's reader can say where it is."""

    def __init__(self, message: str, *mistakes: Mistake) -> None:
        super().__init__(message)
        self.mistakes = mistakes


def mistake_at(path: KeyPath, requirement: str) -> MistakesError:
    """Return the error with which a check of several settings blames one of them."""
    return MistakesError(requirement, Mistake(path, requirement))


def dotted(path: KeyPath) -> str:
    """Spell a path as `pages.include`. Positions in lists are left out: the line or the value shows them."""
    return ".".join(step for step in path if isinstance(step, str))


class Settings(BaseModel):
    """A group of settings. A field with `repr=False` is a secret, and one with `kw_only=False` may be positional."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    # For each field that was filled from the environment, the `${NAME}` text that stands in for its value.
    _placeholders: dict[str, str] = PrivateAttr(default_factory=dict)

    def __init__(self, /, *arguments: Any, **values: Any) -> None:
        name, fields = type(self).__name__, type(self).model_fields
        positional = [key for key, field in fields.items() if field.kw_only is False]
        if len(arguments) > len(positional) or not values.keys().isdisjoint(positional[: len(arguments)]):
            raise SettingsError(f"{name} got too many arguments. Pass them by name: {', '.join(fields)}.")
        values.update(zip(positional, arguments, strict=False))
        for key, field in fields.items():
            # None, like a key without a value in sites.yml, asks for the default unless it has a meaning of its own.
            if values.get(key) is None and NoneType not in get_args(field.annotation):
                values.pop(key, None)
        try:
            super().__init__(**values)
        except ValidationError as error:
            mistakes = [mistake for details in error.errors() for mistake in _mistakes_of(details, type(self))]
        else:
            return
        # Raised outside the handler, so that pydantic's error, which quotes the input, is not its context.
        secrets = {key for key, field in fields.items() if not field.repr}
        shown = {key: value for key, value in values.items() if key not in secrets}
        sentences = (
            mistake.describe(f"{name}: {dotted(mistake.path)}".rstrip(": "), _value_at(shown, mistake.path))
            for mistake in mistakes
        )
        raise MistakesError("\n".join(sentences), *mistakes)

    @field_validator("*", mode="before")
    @classmethod
    def _keys_are_text(cls, value: Any) -> Any:
        """A mapping may become keyword arguments."""
        return {str(key): inner for key, inner in value.items()} if isinstance(value, Mapping) else value

    def __repr_args__(self) -> Iterator[tuple[str, Any]]:
        """Yield the settings that are no secret, with a placeholder for what came from the environment."""
        for key, field in type(self).model_fields.items():
            if field.repr:
                yield key, self._placeholders.get(key, getattr(self, key))


def public_dump(settings: Settings) -> dict[str, Any]:
    """Return the settings as JSON values, less secrets and whatever came from the environment."""
    return {key: _as_json(value) for key, value in settings.__repr_args__()}


def conceal(settings: Settings, path: KeyPath, placeholder: str) -> None:
    """Show `placeholder` in dumps and reprs in place of the setting at `path`."""
    key, rest = str(path[0]), path[1:]
    inner = getattr(settings, key)
    if rest and isinstance(inner, tuple) and inner:
        # A single value may stand where a list is due, and then the path holds no position.
        position, rest = (rest[0], rest[1:]) if isinstance(rest[0], int) else (0, rest)
        inner = inner[position] if position < len(inner) else None
    if rest and isinstance(inner, Settings):
        conceal(inner, rest, placeholder)
    else:
        settings._placeholders[key] = placeholder


def _mistakes_of(details: ErrorDetails, group: type[Settings]) -> list[Mistake]:
    path, context = details["loc"], details.get("ctx", {})
    if isinstance(inner := context.get("error"), MistakesError):
        return [replace(mistake, path=(*path, *mistake.path)) for mistake in inner.mistakes]
    if details["type"] == "extra_forbidden":
        key = str(path[-1])
        home = next((name for name, field in group.model_fields.items() if key in _keys_of(field.annotation)), None)
        advice = f"Move it under `{home}`" if home else nearest_key(key, list(group.model_fields))
        return [Mistake(path, f"{UNKNOWN_KEY}. {advice}")]
    template = _REQUIREMENTS.get(details["type"], "is not valid. Compare it with the manual's page on settings")
    return [Mistake(path, template.format(**context))]


def _keys_of(annotation: Any) -> Container[str]:
    return annotation.model_fields if isinstance(annotation, type) and issubclass(annotation, Settings) else ()


def nearest_key(key: str, valid_keys: list[str]) -> str:
    """Return the advice for an unknown key."""
    spelling = key.lower().replace("-", "_")
    nearest = get_close_matches(spelling, valid_keys, n=1) or [valid for valid in valid_keys if spelling in valid]
    return f"The nearest is `{nearest[0]}`" if nearest else f"Use one of: {', '.join(valid_keys)}"


def _value_at(value: Any, path: KeyPath) -> Any:
    for step in path:
        if isinstance(value, Mapping):
            value = value.get(step)
        elif isinstance(value, list | tuple) and isinstance(step, int) and step < len(value):
            value = value[step]
    return value


def _as_json(value: Any) -> Any:
    match value:
        case Settings():
            return public_dump(value)
        case tuple():
            return [_as_json(item) for item in value]
        case dict():
            return dict(value)
        case timedelta():
            return value.total_seconds()
        case Path():
            return str(value)
    return value
