"""Send a message through Apprise. Its URLs are secrets, so nothing that it logs or raises is passed on."""

from __future__ import annotations

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.outbound import messages
from sitemap_ingest.outbound.items import News
from sitemap_ingest.settings.sites import Site

# Apprise and the libraries below it log addresses, and the path of an address is often its token.
_LOGGERS = ("apprise", "urllib3.connectionpool", "urllib3.connection")
# Apprise loads its services on first use, and sites are alerted from several threads.
_LOADING = threading.Lock()


class AppriseService:
    """The service that one Apprise URL names. Raises SettingsError if Apprise is missing or cannot use the URL."""

    def __init__(self, url: str) -> None:
        try:
            import apprise
        except ImportError:
            raise SettingsError(
                "`alerts.notify` needs the `notify` extra. Install it with `pip install 'sitemap-audit[notify]'`."
            ) from None
        asset = apprise.AppriseAsset(app_id="sitemap-audit", app_desc="Sitemap audit", http_redirects=False)
        service = None
        with _LOADING, _unlogged(), suppress(Exception):
            service = apprise.Apprise.instantiate(url, asset)
        if service is None:
            raise SettingsError("Apprise cannot use its URL. Try the URL with `apprise --dry-run -b test URL`.")
        self._service, self._apprise = service, apprise.Apprise(service, asset)

    def send(self, site: Site, news: Sequence[News]) -> tuple[bool, str | None]:
        """Return whether the message reached anyone, and the error if it did not reach everyone."""
        reached = []

        def mark_delivered(key: object, per_message: bool = False) -> None:
            reached.append(not per_message)
            remember(key, per_message)

        # A service calls this for each recipient that accepts. Apprise's result says only whether all did.
        remember, self._service.mark_delivered = self._service.mark_delivered, mark_delivered  # type: ignore[method-assign]
        title = messages.subject(site, news)
        # A service without titles puts the title into the body.
        body = messages.as_text(site, news, self._service.body_maxlen - len(title) - 2)
        with _unlogged():
            result = self._apprise.notify(body, title, _tone(news), body_format="text", timeout=site.limits.timeout)
        if result:
            return True, None
        advice = "Try the URL with `apprise -vv -b test URL`."
        if any(reached):
            return True, f"It reached only some of its recipients, and is not sent again. {advice}"
        if result.timeout_count:
            return False, "The service did not answer in time. Check the network, or raise `limits.timeout`."
        return False, f"The service could not be reached or refused the message, and will be tried again. {advice}"


def _tone(news: Sequence[News]) -> str:
    severities = {item.severity for item in news if item.is_bad}
    if severities & {"fatal", "error"}:
        return "failure"
    return "warning" if "warning" in severities else "info" if severities else "success"


@contextmanager
def _unlogged() -> Iterator[None]:
    def refuse(record: logging.LogRecord) -> bool:
        return False

    with ExitStack() as filters:
        for logger in map(logging.getLogger, _LOGGERS):
            logger.addFilter(refuse)
            filters.callback(logger.removeFilter, refuse)
        yield
