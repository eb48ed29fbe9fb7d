"""CSS selectors that a user writes."""

from __future__ import annotations

from sitemap_ingest.parse.html.trial import build_tree


def checked_selector(selector: str) -> str:
    """Return the selector, or raise a ValueError that completes a sentence about the setting."""
    from selectolax.lexbor import SelectolaxError

    try:
        build_tree(b"").css(selector)
    except (SelectolaxError, UnicodeError):
        raise ValueError("must be a CSS selector, such as `.related` or `#comments`") from None
    return selector
