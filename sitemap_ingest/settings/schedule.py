"""Cron schedules and their time zones, checked without starting Dagster."""

import re
from datetime import date, timedelta
from itertools import pairwise
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator

from sitemap_ingest.settings.values import Text

_SHORTHANDS = {"hourly": "0 * * * *", "daily": "0 0 * * *", "weekly": "0 0 * * 0", "monthly": "0 0 1 * *"}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
_DAYS_IN_MONTH = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
# Each field's name, lowest and highest value, and the words for its values from the lowest up.
_FIELDS = (
    ("minute", 0, 59, ()),
    ("hour", 0, 23, ()),
    ("day", 1, 31, ()),
    ("month", 1, 12, _MONTHS),
    ("weekday", 0, 7, _WEEKDAYS),
)
_TERM = re.compile(r"(?:\*|(?P<first>\w+)(?:-(?P<last>\w+))?)(?:/(?P<step>[1-9]\d?))?")


def _read_cron(schedule: str) -> str:
    fields = _SHORTHANDS.get(schedule.lower().removeprefix("@"), schedule.lower()).split()
    if len(fields) != len(_FIELDS):
        raise ValueError('must be five cron fields (minute, hour, day, month, weekday), such as "0 3 * * *"')
    _, _, days, months, _ = (_values_of(field, *bounds) for field, bounds in zip(fields, _FIELDS, strict=True))
    if all(min(days) > _DAYS_IN_MONTH[month - 1] for month in months):
        raise ValueError("must name a day that its month has")
    return " ".join(fields)


def spelt_out(schedule: str) -> str:
    """Return a schedule with its ranges as lists, which every cron reads alike. To Dagster, `3-3` is every value."""
    fields = zip(schedule.split(), _FIELDS, strict=True)
    return " ".join(
        field if field == "*" else ",".join(map(str, sorted(_values_of(field, *bounds)))) for field, bounds in fields
    )


def longest_wait(schedule: str) -> timedelta:
    """Return the longest time from one tick of a schedule to the next."""
    fields = schedule.split()
    minutes, hours, days, months, weekdays = (
        _values_of(field, *bounds) for field, bounds in zip(fields, _FIELDS, strict=True)
    )
    times = sorted(timedelta(hours=hour, minutes=minute) for hour in hours for minute in minutes)
    # Where both the day and the weekday are named, either will do.
    combine = all if "*" in (fields[2], fields[4]) else any
    nine_years = (date(2024, 1, 1) + timedelta(days=number) for number in range(9 * 366))
    dates = [
        day
        for day in nine_years
        if day.month in months and combine((day.day in days, day.isoweekday() % 7 in weekdays))
    ]
    overnight = max(later - earlier for earlier, later in pairwise(dates)) - times[-1] + times[0]
    return max([overnight, *(later - earlier for earlier, later in pairwise(times))])


def _values_of(field: str, name: str, lowest: int, highest: int, words: tuple[str, ...]) -> set[int]:
    numbers = {spelling: number for number in range(lowest, highest + 1) for spelling in (str(number), f"{number:02}")}
    numbers.update({word: number for number, word in enumerate(words, lowest)})
    values: set[int] = set()
    for text in field.split(","):
        term = _TERM.fullmatch(text)
        first = numbers.get(term["first"] or str(lowest)) if term else None
        if term and first is not None:
            last = numbers.get(term["last"]) if term["last"] else first
            if not term["last"] and (term["step"] or not term["first"]):
                last = highest
            if term["last"] == "sun" and first and words is _WEEKDAYS:
                last = highest
            if last is not None and first <= last:
                values.update(range(first, last + 1, int(term["step"] or 1)))
                continue
        raise ValueError(f"must be a cron schedule whose {name} is *, or values or ranges from {lowest} to {highest}")
    return {value % 7 for value in values} if words is _WEEKDAYS else values


def _read_timezone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        spelling = name.lower().replace(" ", "_")
        if known := next((zone for zone in available_timezones() if zone.lower() == spelling), None):
            return known
        raise ValueError("must be an IANA time zone, such as Europe/Berlin or UTC") from None


Cron = Annotated[Text, AfterValidator(_read_cron)]
Timezone = Annotated[Text, AfterValidator(_read_timezone)]
