"""Send one request over a pooled connection."""

from __future__ import annotations

import http.client
import os
import ssl
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import truststore
import urllib3
from urllib3 import BaseHTTPResponse

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.net.allowance import Allowance
from sitemap_ingest.net.connections import ATTEMPT, POOL_CLASSES, Attempt
from sitemap_ingest.net.faults import Fault, fault_of
from sitemap_ingest.net.guard import Guard
from sitemap_ingest.net.preparation import Hop
from sitemap_ingest.net.proxies import Proxies, ProxyServer
from sitemap_ingest.settings.request import RequestPolicy, Tls

# A UnicodeError is raised for a host name with an empty or overlong label.
NETWORK_ERRORS = (OSError, UnicodeError, urllib3.exceptions.HTTPError, http.client.HTTPException)

_REPEATABLE_METHODS = ("GET", "HEAD", "PUT")
_NO_RETRY = urllib3.Retry(0, read=False)
_POOLED_HOSTS = 32
_CONNECTIONS_PER_HOST = 256
# Behind a proxy our own DNS may never answer, and must not use up the request's time.
_LOOKUP_SHARE_BEHIND_PROXY = 0.1


class Transport:
    """Sends single requests to guarded addresses. It follows no redirect and repeats no failed request."""

    def __init__(self, policy: RequestPolicy, guard: Guard, timeout: float, allowance: Allowance | None = None) -> None:
        self._allowance = allowance
        self._tls = policy.tls
        self._guard = guard
        self._timeout = timeout
        self._proxies = Proxies(policy.proxy)
        self._routes: dict[tuple[ProxyServer | None, bool, bool], _Route] = {}
        self._lock = threading.Lock()
        if policy.tls.ca_bundle or policy.tls.client_cert:
            _tls_context(policy.tls, shows_certificate=True)  # An unusable file is an error now, not at each request.

    def close(self) -> None:
        with self._lock:
            for route in self._routes.values():
                route.close()

    @contextmanager
    def open(self, hop: Hop, seconds: float) -> Iterator[tuple[BaseHTTPResponse, Attempt]]:
        """Yield the response with its body unread. Every failure, also while the body is read, is a Fault."""
        deadline = time.monotonic() + seconds
        target = hop.target
        proxy = self._proxies.for_target(target)
        if proxy:
            self._guard.check(target, seconds * _LOOKUP_SHARE_BEHIND_PROXY)
            addresses = self._proxy_addresses(proxy, deadline - time.monotonic())
        else:
            addresses = self._guard.addresses(target, seconds)
        attempt = Attempt(target, bool(proxy) and target.scheme == "http", addresses, deadline)
        route = self._route_for(hop, proxy)
        token = ATTEMPT.set(attempt)
        try:
            response = self._send(route, hop, attempt)
            try:
                yield response, attempt
            finally:
                response.close()  # This also closes the connection if part of the body is unread.
                response.release_conn()
        except NETWORK_ERRORS as error:
            raise fault_of(error, self._timeout) from None
        finally:
            ATTEMPT.reset(token)

    def _send(self, route: _Route, hop: Hop, attempt: Attempt) -> BaseHTTPResponse:
        while True:
            attempt.has_sent = False
            if self._allowance:
                self._allowance.spend()
            try:
                return route.send(hop, attempt.seconds_left())
            except NETWORK_ERRORS:
                # A server may close an idle connection just as it is used again. Each failure drops one from the pool.
                is_stale = attempt.has_sent and not attempt.has_connected and time.monotonic() < attempt.deadline
                if not is_stale or hop.request.method not in _REPEATABLE_METHODS:
                    raise

    def _proxy_addresses(self, proxy: ProxyServer, seconds: float) -> Sequence[str]:
        try:
            return self._guard.look_up(proxy.hostname, seconds)
        except Fault:
            raise Fault("connection", "was not fetched, because the proxy's name does not resolve. Check it.") from None

    def _route_for(self, hop: Hop, proxy: ProxyServer | None) -> _Route:
        uses_tls = hop.target.scheme == "https" or bool(proxy and proxy.url.startswith("https:"))
        shows_certificate = hop.is_trusted and self._tls.client_cert is not None
        key = proxy, uses_tls, shows_certificate
        with self._lock:
            if key not in self._routes:
                self._routes[key] = _Route(proxy, _tls_context(self._tls, shows_certificate) if uses_tls else None)
            return self._routes[key]


class _Route:
    """The connection pools for one way to reach hosts: directly or through one proxy, with one TLS context."""

    def __init__(self, proxy: ProxyServer | None, context: ssl.SSLContext | None) -> None:
        options: dict[str, Any] = {"num_pools": _POOLED_HOSTS, "maxsize": _CONNECTIONS_PER_HOST}
        if context:
            options |= {"ssl_context": context, "cert_reqs": context.verify_mode}
        self._pools: urllib3.PoolManager
        if proxy:
            headers = {"Proxy-Authorization": proxy.authorization} if proxy.authorization else {}
            self._pools = urllib3.ProxyManager(proxy.url, proxy_headers=headers, proxy_ssl_context=context, **options)
        else:
            self._pools = urllib3.PoolManager(**options)
        self._pools.pool_classes_by_scheme = POOL_CLASSES
        # The manager compares some thirty options to find a pool, and most requests need the same one as the last.
        self._pool_for = lru_cache(maxsize=1)(self._pools.connection_from_host)

    def close(self) -> None:
        self._pool_for.cache_clear()
        self._pools.clear()

    def send(self, hop: Hop, seconds: float) -> BaseHTTPResponse:
        """Send a request, and return the response once its headers have arrived."""
        request, target = hop.request, hop.target
        return self._pool_for(target.hostname, target.port, target.scheme).urlopen(
            str(request.method),
            "/",  # The connection fills in the real path. urllib3 would log it, and a webhook's path is a secret.
            body=request.body,
            headers=request.headers,
            chunked=request.body is not None and "Content-Length" not in request.headers,
            timeout=seconds,
            retries=_NO_RETRY,
            redirect=False,
            assert_same_host=False,
            preload_content=False,
            decode_content=False,
        )


def _tls_context(tls: Tls, shows_certificate: bool) -> ssl.SSLContext:
    context: ssl.SSLContext
    if tls.verify:
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    else:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    if bundle := tls.ca_bundle or os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE"):
        try:
            if Path(bundle).is_dir():
                context.load_verify_locations(capath=bundle)
            else:
                context.load_verify_locations(cafile=bundle)
        except OSError:
            raise SettingsError(f"{bundle} holds no certificate. Name a PEM file in `tls.ca_bundle`.") from None
    if shows_certificate and tls.client_cert:
        try:
            # With no password at all, OpenSSL would ask for one at the terminal.
            context.load_cert_chain(tls.client_cert, tls.client_key, password="")
        except OSError:
            raise SettingsError(
                f"{tls.client_cert} cannot be used as `tls.client_cert`. Name a PEM certificate, with its unencrypted "
                "key in the same file or in `tls.client_key`."
            ) from None
    return context
