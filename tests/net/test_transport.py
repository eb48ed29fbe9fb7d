import select
import socket
import ssl
import threading
from datetime import UTC, datetime

import pytest
import trustme

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.net.proxies import Proxies
from sitemap_ingest.net.target import parse_target
from sitemap_ingest.settings.request import BearerAuth, Proxy
from tests.support.web import Response, moved


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
def trusting(authority, tmp_path):
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    return {"ca_bundle": tmp_path / "ca.pem"}


@pytest.fixture
def secure_site(make_site, authority):
    def make(name="site.test", wants_certificate=False, **options):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(name, **options).configure_cert(context)
        if wants_certificate:
            authority.configure_trust(context)
            context.verify_mode = ssl.CERT_REQUIRED
        site = make_site(tls=context)
        site.url, site.otherwise = f"https://site.test:{site.port}", Response("secure")
        return site

    return make


def test_a_private_authority_is_trusted_once_it_is_named(make_client, secure_site, trusting):
    site = secure_site()
    untrusted = make_client().get(site.url)
    assert untrusted.error_class == "tls" and "tls.ca_bundle" in untrusted.error
    assert make_client(tls=trusting).get(site.url).body == b"secure"


@pytest.mark.parametrize(
    ("certificate", "cause"),
    [({"name": "other.test"}, "another host name"), ({"not_after": datetime(2001, 1, 1, tzinfo=UTC)}, "has expired")],
)
def test_a_bad_certificate_is_explained(make_client, secure_site, trusting, certificate, cause):
    assert cause in make_client(tls=trusting).get(secure_site(**certificate).url).error


def test_a_connection_goes_to_the_address_that_the_guard_tested(make_client, secure_site, site, trusting, monkeypatch):
    """It takes a private method of urllib3, without which the name would be looked up again."""
    secure, asked = secure_site(), []
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *rest: asked.append(host) or look_up("127.0.0.1", *rest))

    replies = [
        make_client(tls=trusting).get(url)
        for url in (f"http://site.test:{site.port}", f"https://site.test:{secure.port}")
    ]

    assert ([reply.status for reply in replies], asked) == ([404, 200], ["127.0.0.1"] * 2)


@pytest.mark.filterwarnings("error::urllib3.exceptions.InsecureRequestWarning")
def test_verification_can_be_turned_off(make_client, secure_site):
    assert make_client(tls={"verify": False}).get(secure_site("other.test").url).body == b"secure"


def test_https_to_a_plain_port_is_a_tls_error(client):
    with socket.create_server(("127.0.0.1", 0)) as server:

        def answer():
            with server.accept()[0] as connection:
                connection.recv(9999)
                connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

        threading.Thread(target=answer, daemon=True).start()
        assert client.get(f"https://127.0.0.1:{server.getsockname()[1]}/").error_class == "tls"


def test_the_client_certificate_is_shown_to_credential_hosts_only(make_client, secure_site, authority, trusting):
    site, pem = secure_site(wants_certificate=True), trusting["ca_bundle"].with_name("client.pem")
    authority.issue_cert("client.test").private_key_and_cert_chain_pem.write_to_path(pem)
    tls = {**trusting, "client_cert": pem}
    assert make_client(tls=tls, credential_hosts=[site.url]).get(site.url).body == b"secure"
    assert make_client(tls=tls).get(site.url).status is None


@pytest.mark.parametrize("key", ["ca_bundle", "client_cert"])
def test_a_file_that_is_no_certificate_is_a_settings_error(make_client, tmp_path, key):
    (tmp_path / "junk.pem").write_text("junk")
    with pytest.raises(SettingsError, match=f"tls.{key}"):
        make_client(tls={key: tmp_path / "junk.pem"})


def test_credentials_never_follow_a_redirect_down_to_http(make_client, secure_site, site, trusting):
    secure = secure_site()
    secure.otherwise = moved(f"http://site.test:{site.port}/")
    make_client(tls=trusting, auth=BearerAuth("t"), credential_hosts=["site.test"]).get(secure.url)
    assert [request.headers["Authorization"] for request in secure.requests + site.requests] == ["Bearer t", None]


def test_an_http_request_is_forwarded_with_the_login_of_the_proxy(make_client, site):
    site.routes["http://unknown.test/a?b"] = Response("forwarded")
    client = make_client(proxy=Proxy("127.0.0.1", port=site.port, username="u", password="p"), allow_hosts=[])
    assert client.get("http://unknown.test/a?b").body == b"forwarded"
    headers = site.requests[0].headers
    assert (headers["Host"], headers["Proxy-Authorization"]) == ("unknown.test", "Basic dTpw")


def test_an_https_request_is_tunnelled_and_the_site_never_sees_the_login(make_client, secure_site, trusting):
    site, greetings = secure_site(), []

    def tunnel(server):
        with server.accept()[0] as near, socket.create_connection(("127.0.0.1", site.port)) as far:
            greetings.append(near.recv(9999))
            near.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            while data := (ready := select.select([near, far], [], [])[0][0]).recv(9999):
                (far if ready is near else near).sendall(data)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=tunnel, args=(server,), daemon=True).start()
        client = make_client(proxy=f"http://u:p@127.0.0.1:{server.getsockname()[1]}", tls=trusting)
        assert client.get(f"{site.url}/a").body == b"secure"
    assert greetings[0].startswith(b"CONNECT site.test:") and b"Basic dTpw" in greetings[0]
    assert (site.requests[0].path, site.requests[0].headers["Proxy-Authorization"]) == ("/a", None)


def test_a_proxy_that_will_not_tunnel_is_named_as_the_cause(make_client, site):
    reply = make_client(proxy=f"http://u:s3cret@127.0.0.1:{site.port}").get("https://site.test/")
    assert reply.error_class == "connection" and "proxy" in reply.error and "s3cret" not in reply.error


def test_a_host_name_that_cannot_be_encoded_is_a_reply_also_behind_a_proxy(make_client, site):
    assert make_client(proxy=site.url).get(f"https://{'a' * 70}..test/").error_class == "connection"


def test_the_guard_applies_behind_a_proxy(make_client, site):
    assert make_client(proxy=site.url, allow_hosts=[]).get("http://site.test/").error_class == "refused"
    assert site.requests == []


def test_the_proxy_of_the_environment_is_read_once(make_client, site, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url)
    client = make_client()
    monkeypatch.delenv("http_proxy")
    client.get("http://unknown.test/")
    assert site.requests[0].path == "http://unknown.test/"


@pytest.mark.parametrize(
    ("host", "is_direct"),
    [
        ("a.corp.test", True),
        ("corp.test", True),
        ("notcorp.test", False),
        ("192.0.2.9", True),
        ("one.test:81", True),
        ("one.test", False),
        ("127.0.0.1", True),
    ],
)
def test_no_proxy_and_loopback_are_exempt(monkeypatch, host, is_direct):
    monkeypatch.setenv("http_proxy", "proxy.test:3128")
    monkeypatch.setenv("no_proxy", ".corp.test, 192.0.2.0/24,one.test:81")
    assert (Proxies(None).for_target(parse_target(f"http://{host}/")) is None) is is_direct
