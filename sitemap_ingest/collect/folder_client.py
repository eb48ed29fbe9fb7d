"""Answer an offline audit's requests from a built site's folder, as a static host would."""

from __future__ import annotations

import mimetypes
import re
from http import HTTPStatus
from pathlib import Path
from typing import Any

from sitemap_ingest.collect.sitemaps.targets import Mirror, head_of
from sitemap_ingest.net.client import Client
from sitemap_ingest.net.reply import Reply
from sitemap_ingest.parse.addresses import identity_key
from sitemap_ingest.settings.limits import Limits
from sitemap_ingest.settings.request import RequestPolicy

_IMAGE_FILE = re.compile(r"\.(?:avif|bmp|gif|heic|ico|jpe?g|jxl|png|svg|tiff?|webp)$", re.IGNORECASE)
# Where hosts and frameworks make images on request, even under the name of a file.
_IMAGE_SERVICE = re.compile(
    r"/(?:_next/image|_vercel/image|_image|_ipx|_gatsby/(?:image|file)|__og-image__|\.netlify|cdn-cgi)/|^https?://[^/]*/api/"
)


class FolderClient(Client):
    """Makes no request and looks up no name. It gives no HTTP redirect, and `404.html` is its error page."""

    def __init__(self, site: Mirror, limits: Limits) -> None:
        super().__init__(RequestPolicy(), limits)
        self._site = site
        self._base = site.base_key or ""

    def permits(self, url: str) -> str | None:
        """Refuse nothing, since nothing is requested. A refresh to another site is then a plain redirect."""
        return None

    def has_image(self, url: str) -> bool | None:
        """Tell whether an image is in the build. None if it is served from elsewhere, or may be made on request."""
        address = (identity_key(url) or "").partition("?")[0]
        if not address.startswith(self._base):
            return None
        if self._site.file_for(url):
            return True
        is_static = _IMAGE_FILE.search(address) and not _IMAGE_SERVICE.search(address)
        return False if is_static and self._site.locate(url) else None

    def get(self, url: str, *, cut_at: int | None = None, **_: Any) -> Reply:
        """Read the file for an address, as far as `cut_at`."""
        if not (identity_key(url) or "").startswith(self._base):
            refusal = f"{url} was not fetched, because it is outside {self._base} and the audit is offline."
            return Reply(url=url, final_url=url, error_class="refused", error=refusal)
        size = cut_at or self.limits.max_bytes
        if path := self._site.page_for(url):
            return _reply(url, HTTPStatus.OK, path, size)
        error = f"{url} is not in the build, so a static host would answer 404. Build it, or correct the address."
        return _reply(url, HTTPStatus.NOT_FOUND, self._site.page_for(f"{self._base}404"), size, error)


def _reply(url: str, status: HTTPStatus, path: Path | None, size: int, error: str | None = None) -> Reply:
    body = b""
    try:
        if path:
            body = head_of(path, size + 1)
    except OSError as cause:
        if not error:
            status = HTTPStatus.FORBIDDEN
            error = f"The file for {url} cannot be read ({cause.strerror}). Check its mode."
    reply = Reply(
        url=url,
        final_url=url,
        status=status.value,
        body=body[:size],
        is_cut=len(body) > size,
        error_class="http_status" if error else None,
        error=error,
    )
    if content_type := path and mimetypes.guess_type(f"file{path.suffix}")[0]:
        reply.headers["Content-Type"] = content_type
    return reply
