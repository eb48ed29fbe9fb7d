import pytest

from sitemap_ingest.errors import CallbackError
from sitemap_ingest.net.credentials import Cookies, CredentialHosts
from sitemap_ingest.net.target import parse_target
from sitemap_ingest.settings.request import BasicAuth, BearerAuth
from tests.support.web import Response, moved


@pytest.mark.parametrize(
    ("entry", "url", "is_admitted"),
    [
        ("https://Example.com/docs", "https://example.com:443/", True),
        ("http://example.com", "https://example.com/", True),
        ("https://example.com", "http://example.com/", False),
        ("https://example.com", "https://example.com:8443/", False),
        ("http://example.com:8080", "http://example.com/", False),
        ("https://example.com", "https://www.example.com/", False),
        ("example.com", "http://example.com:8080/", True),
        ("example.com:8080", "http://example.com:8081/", False),
        ("bücher.example", "https://xn--bcher-kva.example/", True),
    ],
)
def test_an_address_pins_its_port_and_a_bare_host_does_not(entry, url, is_admitted):
    assert CredentialHosts([entry]).admit(parse_target(url), Cookies()) is is_admitted


@pytest.mark.parametrize(("auth", "header"), [(BasicAuth("u", "pä"), "Basic dTpww6Q="), (BearerAuth("t"), "Bearer t")])
def test_credentials_and_headers_do_not_follow_a_redirect_elsewhere(make_client, make_site, auth, header):
    own, foreign = make_site(), make_site()
    own.otherwise = moved(foreign.url)
    make_client(credential_hosts=[own.url], auth=auth, headers={"X-Env": "staging"}).get(own.url)
    seen = [(one.headers["Authorization"], one.headers["X-Env"]) for one in own.requests + foreign.requests]
    assert seen == [(header, "staging"), (None, None)]


def test_a_login_in_the_address_is_used_at_its_origin_and_shown_nowhere(client, make_site):
    own, foreign = make_site(), make_site()
    own.routes |= {"/a": moved("/b"), "/b": moved(foreign.url)}
    reply = client.get(f"http://u:s3cret@127.0.0.1:{own.port}/a")
    logins = [request.headers["Authorization"] for request in own.requests + foreign.requests]
    assert logins == ["Basic dTpzM2NyZXQ=", "Basic dTpzM2NyZXQ=", None]
    assert "s3cret" not in str(vars(reply))


def test_netrc_is_not_read(make_client, site, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login u password p\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    make_client(credential_hosts=[site.url]).get(site.url)
    assert site.requests[0].headers["Authorization"] is None


def test_a_configured_cookie_stands_beside_those_that_the_site_sets(make_client, site):
    site.routes["/a"] = Response(status=302, headers={"Location": "/b", "Set-Cookie": "seen=1"})
    make_client(credential_hosts=[site.url], headers={"Cookie": "pass=x"}).get(f"{site.url}/a")
    assert site.requests[1].headers["Cookie"] == "pass=x; seen=1"


def test_a_line_break_in_a_stored_validator_adds_no_header(client, site):
    client.get(site.url, headers={"If-None-Match": "a\r\nX-Extra: 1"})
    assert site.requests[0].headers["X-Extra"] is None


def test_the_hook_sees_every_hop_and_can_change_it(make_client, site):
    def sign(request, context):
        request.headers["X-Signed"] = context.url
        request.url += "?signature=1"

    site.routes["/a?signature=1"] = moved("/b")
    reply = make_client(prepare=sign).get(f"{site.url}/a")
    assert [request.path for request in site.requests] == ["/a?signature=1", "/b?signature=1"]
    assert tuple(request.headers["X-Signed"] for request in site.requests) == reply.redirect_chain


@pytest.mark.parametrize(("allowed", "logins"), [(["site.test"], []), (["site.test", "127.0.0.1"], [None])])
def test_an_address_set_by_the_hook_is_guarded_and_gets_no_credentials(make_client, site, allowed, logins):
    def divert(request, context):
        request.url = site.url
        return request

    client = make_client(prepare=divert, allow_hosts=allowed, auth=BearerAuth("t"), credential_hosts=["site.test"])
    client.get(f"http://site.test:{site.port}/")
    assert [request.headers["Authorization"] for request in site.requests] == logins


@pytest.mark.parametrize(
    "hook",
    [lambda request, context: 1 / 0, lambda request, context: "no", lambda request, _: request.headers.update(A=1)],
)
def test_a_broken_hook_is_an_error_of_the_caller(make_client, site, hook):
    with pytest.raises(CallbackError, match="`prepare` hook"):
        make_client(prepare=hook).get(site.url)
