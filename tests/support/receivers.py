"""Webhooks, a mail server and the search engines on loopback. Each refuses what its documentation says it refuses."""

import base64
import json
import re
import socket
import time
from email import message_from_bytes, policy
from http.client import HTTPConnection
from urllib.parse import parse_qs, unquote, urlsplit

from aiosmtpd.controller import Controller
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding

from tests.support.web import Response

RFC_3986 = re.compile(r"https?://(?:[A-Za-z0-9._~!$&'()*+,;=:@/?-]|%[0-9A-Fa-f]{2})+")


def json_response(content, status=200):
    return Response(json.dumps(content), status, "application/json")


def posted_json(request):
    is_json = request.method == "POST" and request.headers.get_content_type() == "application/json"
    return json.loads(request.body) if is_json else None


class Receiver:
    """`script` holds what to do in place of the next answers: a Response, a function of the request, or None."""

    path = "/"

    def __init__(self, server):
        self.server = server
        self.url = server.url + self.path
        self.script = []
        self.accepted = []
        server.otherwise = self._respond

    def take(self):
        """Return what has been accepted since the last call."""
        accepted, self.accepted = self.accepted, []
        return accepted

    def _respond(self, request, handler):
        step = self.script.pop(0) if self.script else None
        if step is None:
            return self.answer(request)
        return step(request) if callable(step) else step


class Webhook(Receiver):
    path = "/services/T000/B000/hook-secret"

    def answer(self, request):
        if request.path != self.path:
            return Response("no_service", 404)
        text = (posted_json(request) or {}).get("text")
        if not text or len(text) > 4000:
            return Response("invalid_payload", 400)
        self.accepted.append(text)
        return Response("ok")


class Program(Receiver):
    """Accepts any JSON."""

    path = "/events/program-secret"

    def answer(self, request):
        self.accepted.append(posted_json(request))
        return Response("ok")


class MailServer:
    """An SMTP server. It refuses the addresses in `unknown`."""

    def __init__(self):
        self.accepted, self.unknown = [], set()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="localhost")
        self._controller.start()

    def close(self):
        self._controller.stop()

    def url(self, to="ops@shop.test"):
        return f"mailto://127.0.0.1:{self.port}?from=mail-secret@shop.test&to={to}"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.unknown:
            return f"550 {address} is unknown"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.accepted.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


class IndexNow(Receiver):
    path = "/indexnow"

    def answer(self, request):
        content = posted_json(request)
        if request.path != self.path or not content or not {"host", "key", "urlList"} <= content.keys():
            return Response(status=400)
        host, key, urls = content["host"], content["key"], content["urlList"]
        if not 1 <= len(urls) <= 10_000 or not all(map(RFC_3986.fullmatch, urls)):
            return Response(status=400)
        key_file = urlsplit(content.get("keyLocation", f"http://{host}/{key}.txt"))
        scope = f"{host}{key_file.path.rpartition('/')[0]}/"
        if key_file.netloc != host or not all(url.partition("://")[2].startswith(scope) for url in urls):
            return Response(status=422)
        if key_file.hostname != "127.0.0.1" or self._fetch(key_file) != key:
            return Response(status=403)
        self.accepted.append(urls)
        return Response()

    def _fetch(self, address):
        connection = HTTPConnection(address.netloc)
        connection.request("GET", address.path)
        text = connection.getresponse().read().decode()
        connection.close()
        return text.strip()


class SearchConsole(Receiver):
    path = "/webmasters/v3"
    account = "auditor@project.iam.example"
    token = "ya29.access-token"
    scope = "https://www.googleapis.com/auth/webmasters"

    def __init__(self, server, private_key, properties):
        super().__init__(server)
        self.private_key = private_key
        self.properties = properties
        self.token_uri = f"{server.url}/token"
        server.routes["/token"] = self._grant

    def key_file(self, private_key=None):
        pem = (private_key or self.private_key).private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        return {
            "type": "service_account",
            "private_key_id": "key-1",
            "private_key": pem.decode(),
            "client_email": self.account,
            "token_uri": self.token_uri,
        }

    def answer(self, request):
        found = re.fullmatch(rf"{self.path}/sites/([^/:?]+)/sitemaps/([^/:?]+)", request.path)
        if not found or request.method != "PUT":
            return Response(status=404)
        if request.headers["Content-Length"] is None:
            return Response(status=411)
        if request.body:
            return Response(status=400)
        if request.headers["Authorization"] != f"Bearer {self.token}":
            return Response(status=401)
        if unquote(found[1]) not in self.properties:
            return Response(status=403)
        self.accepted.append((unquote(found[1]), unquote(found[2])))
        return Response(status=204)

    def _grant(self, request, handler):
        form = parse_qs(request.body.decode())
        is_form = request.headers.get_content_type() == "application/x-www-form-urlencoded"
        if not is_form or form.get("grant_type") != ["urn:ietf:params:oauth:grant-type:jwt-bearer"]:
            return json_response({"error": "unsupported_grant_type"}, 400)
        if not self._is_valid(form["assertion"][0]):
            return json_response({"error": "invalid_grant", "error_description": form["assertion"][0]}, 400)
        return json_response({"access_token": self.token, "token_type": "Bearer", "expires_in": 3600})

    def _is_valid(self, assertion):
        header, claims, signature = (base64.urlsafe_b64decode(part + "==") for part in assertion.split("."))
        try:
            signed = assertion.rpartition(".")[0].encode()
            self.private_key.public_key().verify(signature, signed, padding.PKCS1v15(), hashes.SHA256())
        except InvalidSignature:
            return False
        claims = json.loads(claims)
        return (
            json.loads(header) == {"alg": "RS256", "typ": "JWT", "kid": "key-1"}
            and (claims["iss"], claims["aud"]) == (self.account, self.token_uri)
            and claims["scope"] == self.scope
            and claims["iat"] <= time.time() < claims["exp"] <= claims["iat"] + 3600
        )


class Bing(Receiver):
    path = "/webmaster/api.svc/json/SubmitFeed"
    api_key = "bing+key/0123"

    def __init__(self, server, sites):
        super().__init__(server)
        self.sites = sites

    def answer(self, request):
        address, content = urlsplit(request.path), posted_json(request)
        if address.path != self.path or not content or content.keys() != {"siteUrl", "feedUrl"}:
            return json_response({"ErrorCode": 8, "Message": "InvalidParameter"}, 400)
        if parse_qs(address.query) != {"apikey": [self.api_key]}:
            return json_response({"ErrorCode": 3, "Message": f"InvalidApiKey {address.query}"}, 400)
        if content["siteUrl"] not in self.sites:
            return json_response({"ErrorCode": 14, "Message": "NotAuthorized"}, 400)
        self.accepted.append((content["siteUrl"], content["feedUrl"]))
        return json_response({"d": None})
