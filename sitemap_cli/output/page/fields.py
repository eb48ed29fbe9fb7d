"""Lay out labelled lines."""

from collections.abc import Iterator

_LABEL_WIDTH = 12


def field(label: str, *values: object) -> Iterator[str]:
    """Yield a line for each value that is not empty. The first has the label."""
    for number, value in enumerate(filter(None, values)):
        yield f"{'' if number else label:{_LABEL_WIDTH}}{value}"


def shortened(text: str, most: int = 200) -> str:
    """Cut a site's text, which may be of any length."""
    return text[:most] + ("…" if text[most:] else "")
