"""Classify a short text by its length, digits and punctuation: a sentence, a label or a price."""

from __future__ import annotations

import re

from sitemap_ingest.parse.html.relative_times import has_relative_time

MAX_LABEL_LENGTH = 160
_MAX_LABEL_WORDS = 12
_MIN_SENTENCE_WORDS = 4

_DIGIT = re.compile(r"\d")
# Chinese and Japanese have a word for about every two characters, and Thai for every four.
_WORD = r"[\u3040-\u9fff]{1,2}|[\u0e00-\u0eff]{1,4}|[^\W\d_][^\s\u3040-\u9fff]*"
_ENOUGH_FOR_A_SENTENCE = re.compile(rf"(?s:(?>.*?(?:{_WORD}))){{{_MIN_SENTENCE_WORDS}}}")
_TOO_MANY_FOR_A_LABEL = re.compile(rf"(?s:(?>.*?(?:{_WORD}))){{{_MAX_LABEL_WORDS + 1}}}")
_SENTENCE_MARKS = tuple(".!?:\u2026\u3002\uff01\uff1f\u0964\u061f\u06d4\u1362\u0589")
_CLOSING_MARKS = "\"')\u201c\u201d\u2019\xab\xbb\u300d"
_SEPARATOR = re.compile(r"[·•|]")
_CURRENCY = (
    r"[$\xa2-\xa5\u058f\u060b\u09f3\u0e3f\u20a0-\u20c0\ufdfc\uffe5円元원]|(?<![^\W\d])(?:USD|EUR|GBP|CHF|JPY|CNY|INR|CAD"
    r"|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|BRL|MXN|ZAR|AED|TL|Rs|Rp|RM|Ft|Kč|kr|zł|lei|\u0440\u0443\u0431\w*|грн|лв"
    r"|[Ee]uros?|[Dd]ollars?)(?![^\W\d])"
)
_PRICE = re.compile(rf"(?:{_CURRENCY})\.?\s?\d|\d(?:[,.]-)?\s?(?:{_CURRENCY})")


def has_number_or_time(text: str) -> bool:
    """Tell whether a text has a part that may change without an edit: a digit, or a word such as "yesterday"."""
    return _DIGIT.search(text) is not None or has_relative_time(text)


def has_price(text: str) -> bool:
    """Tell whether a text has a number next to a currency."""
    return _DIGIT.search(text) is not None and _PRICE.search(text) is not None


def ends_as_sentence(text: str) -> bool:
    """Tell whether a text ends in a full stop or similar punctuation, in any script."""
    return text.rstrip(_CLOSING_MARKS).endswith(_SENTENCE_MARKS)


def is_prose(text: str) -> bool:
    """Tell a sentence from a label. With a number or a time, a full stop is not enough, as in `vor 10 Min.`"""
    if len(text) > MAX_LABEL_LENGTH:
        return True
    if _SEPARATOR.search(text):
        return False
    if ends_as_sentence(text):
        has_words = len(text) >= 2 * _MIN_SENTENCE_WORDS - 1 and _ENOUGH_FOR_A_SENTENCE.match(text)
        return bool(has_words) or not has_number_or_time(text)
    return len(text) > 2 * _MAX_LABEL_WORDS and _TOO_MANY_FOR_A_LABEL.match(text) is not None
