"""The scripts and styles that a page loads from its own origin."""

from __future__ import annotations

import re
from itertools import islice

from selectolax.lexbor import LexborNode

from sitemap_ingest.parse.addresses import identity_key, origin_of
from sitemap_ingest.parse.html.document import HtmlDocument, attribute

_MAX_RESOURCES = 200
_SCRIPT_TYPE = re.compile(r"|module|.*(?:java|ecma)script.*", re.IGNORECASE)


def read_resources(document: HtmlDocument) -> list[str]:
    """Return their distinct keys, in the order of the markup."""
    own_key = identity_key(document.url)
    if own_key is None:
        return []
    root = origin_of(own_key) + "/"
    hrefs = filter(None, map(_loaded_href, document.tree.css("script[src], link[href]")))
    return [key for key in document.resolver.targets(islice(hrefs, _MAX_RESOURCES)) if key.startswith(root)]


def is_executable(script: LexborNode) -> bool:
    """Tell whether a script element holds code, and no data or template."""
    return bool(_SCRIPT_TYPE.fullmatch(attribute(script, "type")[:100]))


def _loaded_href(node: LexborNode) -> str | None:
    """Return the address that a current browser loads for this element, to show the page on a screen."""
    if node.tag == "script":
        return attribute(node, "src") if is_executable(node) and "nomodule" not in node.attrs else None
    relations = attribute(node, "rel").lower().split()
    if "stylesheet" in relations:
        # With `onload`, media="print" is the usual way to load a screen's styles late.
        is_for_print = attribute(node, "media").lower() == "print" and "onload" not in node.attrs
        is_loaded = not (is_for_print or "alternate" in relations or "disabled" in node.attrs)
    else:
        is_loaded = "modulepreload" in relations or (
            "preload" in relations and attribute(node, "as").lower() in ("script", "style")
        )
    return attribute(node, "href") if is_loaded else None
