"""Submit sitemaps to Google Search Console: `sitemaps.submit`, as a service account (RFC 7523)."""

from __future__ import annotations

import json
import re
import time
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, urlencode

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.outbound.outbox import EngineAnswer
from sitemap_ingest.outbound.transport import fault_of, json_of
from sitemap_ingest.settings.outbound import Google

if TYPE_CHECKING:
    from sitemap_ingest.net.client import Client

ENDPOINT = "https://www.googleapis.com/webmasters/v3"
SCOPE = "https://www.googleapis.com/auth/webmasters"
GRANT_TYPE = "urn:ietf:params:oauth:grant-type:jwt-bearer"
ASSERTION_SECONDS = 3600

_BEARER_TOKEN = re.compile(r"[!-~]+")
_NEW_KEY = "Download a JSON key for the service account from the Google Cloud console."
_TOKEN_ADVICE = dict.fromkeys((400, 401, 403), "Check that the account and its key still exist, and the system clock.")
_ADVICE = {
    400: "Check that `property` is spelled as in Search Console and that the sitemap lies within it.",
    401: "It did not take the access token. Check the service account.",
    403: "Enable the Search Console API, and add the service account to the property as an owner or full user.",
    404: "Check that `property` is spelled as in Search Console.",
}


class SearchConsole:
    """One run's dealings with Search Console. The token is asked for once, when it is first needed."""

    def __init__(self, client: Client, settings: Google) -> None:
        self._client = client
        self._credentials = settings.credentials
        self._grant: tuple[str, str] | None = None
        self.endpoint = settings.endpoint or ENDPOINT
        self.property = settings.property

    def sign(self) -> tuple[str, str]:
        """Return where to ask for a token and the JWT to ask with. A key file that cannot sign is a SettingsError."""
        self._grant = self._grant or _sign_assertion(self._credentials)
        return self._grant

    def submit(self, property_url: str, sitemap: str) -> EngineAnswer:
        token = self._token
        if isinstance(token, EngineAnswer):
            return token
        url = f"{self.endpoint.rstrip('/')}/sites/{quote(property_url, safe='')}/sitemaps/{quote(sitemap, safe='')}"
        reply = self._client.send("PUT", url, headers={"Authorization": f"Bearer {token}"})
        return EngineAnswer(reply.status, fault_of(reply, "Search Console", _ADVICE))

    @cached_property
    def _token(self) -> str | EngineAnswer:
        """The access token, or the failure to get one."""
        token_uri, assertion = self.sign()
        reply = self._client.send(
            "POST",
            token_uri,
            headers={"Content-Type": "application/x-www-form-urlencoded"},
            body=urlencode({"grant_type": GRANT_TYPE, "assertion": assertion}).encode(),
        )
        if fault := fault_of(reply, "Google's token service", _TOKEN_ADVICE):
            return EngineAnswer(reply.status, fault)
        token = json_of(reply).get("access_token")
        if isinstance(token, str) and _BEARER_TOKEN.fullmatch(token):
            return token
        return EngineAnswer(None, "Google's token service gave no access token. Check `token_uri` in the key file.")


def _sign_assertion(key_file: Path) -> tuple[str, str]:
    try:
        from google.auth import crypt, jwt
    except ImportError:
        raise SettingsError("Submitting to Google needs google-auth. Install `sitemap-audit[google]`.") from None

    account = _read_key_file(key_file)
    now = int(time.time())
    claims = {
        "iss": account["client_email"],
        "scope": SCOPE,
        "aud": account["token_uri"],
        "iat": now,
        "exp": now + ASSERTION_SECONDS,
    }
    try:
        signer = crypt.RSASigner.from_service_account_info(account)  # type: ignore[no-untyped-call]
        assertion: bytes = jwt.encode(signer, claims)  # type: ignore[no-untyped-call]
    except Exception:  # The kind depends on the library beneath google-auth, and its text may quote the key.
        raise SettingsError(f"The `private_key` in `submit.google.credentials` is no RSA key. {_NEW_KEY}") from None
    return account["token_uri"], assertion.decode()


def _read_key_file(path: Path) -> dict[str, str]:
    # No message names the path: a key that was pasted in place of it would be given away.
    subject = "The file named by `submit.google.credentials`"
    try:
        account = json.loads(path.read_bytes())
    except OSError as error:
        raise SettingsError(f"{subject} cannot be read: {error.strerror}. Check the path.") from None
    except ValueError:
        raise SettingsError(f"{subject} is not JSON. {_NEW_KEY}") from None
    for name in ("client_email", "private_key", "token_uri"):
        if not isinstance(account, dict) or not isinstance(account.get(name), str):
            raise SettingsError(f"{subject} has no `{name}`. {_NEW_KEY}")
    return dict(account)
