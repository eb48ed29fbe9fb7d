import json
import sys

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from sitemap_ingest.contracts.ledger import SUBMISSIONS
from sitemap_ingest.outbound.submit import Submission, submit
from sitemap_ingest.settings.sites import Site
from tests.support.receivers import Bing, SearchConsole, json_response
from tests.support.web import Response

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def private_key():
    return rsa.generate_private_key(65537, 2048)


@pytest.fixture
def google(make_site, site, private_key):
    return SearchConsole(make_site(), private_key, [f"{site.url}/", "sc-domain:shop.test"])


@pytest.fixture
def bing(make_site, site):
    return Bing(make_site(), [f"{site.url}/"])


@pytest.fixture
def key_file(google, tmp_path):
    (tmp_path / "key.json").write_text(json.dumps(google.key_file()))
    return tmp_path / "key.json"


@pytest.fixture
def engines(google, bing, key_file):
    return {
        "google": {"credentials": str(key_file), "endpoint": google.url},
        "bing": {"api_key": bing.api_key, "endpoint": bing.url},
    }


@pytest.fixture
def run(warehouse, ledger, site, engines):
    def call(**options):
        settings = Site(name="shop", url=site.url, allow_hosts="127.0.0.1", submit=engines)
        return submit(warehouse.connection, settings, ledger, **options)

    return call


def test_a_site_without_engines_needs_no_warehouse(ledger, site):
    assert submit(None, Site(name="shop", url=site.url), ledger) == []


def test_each_top_level_sitemap_that_was_read_is_submitted(warehouse, run, google, bing, site, ledger):
    files = {"/index.xml": ("generated", 0), "/news.xml?a=1&b=%2F": ("generated", 0)}
    warehouse.audit(sitemaps=files | {"/child.xml": ("generated", 1), "/down.xml": ("failed", 0)})
    assert [one.ok for one in run()] == [True] * 4
    assert google.take() == bing.take() == [(f"{site.url}/", site.url + path) for path in files]
    assert google.server.statuses("/token") == [200]
    assert ledger.table(SUBMISSIONS)["response_code"].to_pylist() == [204, 204, 200, 200]


def test_sitemaps_go_again_only_after_a_change_or_by_force(warehouse, run):
    warehouse.audit()
    assert [len(run()), len(run()), len(run(force=True))] == [2, 0, 2]
    warehouse.audit()
    assert run() == []
    warehouse.audit(changes=["/a"])
    warehouse.audit()
    assert [len(run()), len(run())] == [2, 0]


def test_a_failure_is_tried_again_after_the_next_audit(warehouse, run, google):
    warehouse.audit()
    google.script = [Response(status=503)]
    assert [(one.engine, one.ok) for one in run()] == [("google", False), ("bing", True)]
    assert run() == []
    warehouse.audit()
    assert [(one.engine, one.ok) for one in run()] == [("google", True)]


def test_a_corrected_property_is_tried_at_once(warehouse, run, engines, google, site):
    warehouse.audit()
    engines["google"]["property"] = "sc-domain:wrong.test"
    assert "add the service account to the property" in run()[0].error
    engines["google"]["property"] = "sc-domain:shop.test"
    run()
    assert google.take() == [("sc-domain:shop.test", f"{site.url}/sitemap.xml")]


def test_a_sitemap_on_another_origin_goes_to_that_origins_property_without_its_login(warehouse, run, bing):
    warehouse.audit(sitemaps={"https://ann:***@www.shop.test/maps/all.xml": ("generated", 0)})
    bing.sites.append("https://www.shop.test/")
    run()
    assert bing.take() == [("https://www.shop.test/", "https://www.shop.test/maps/all.xml")]


def test_a_dry_run_asks_for_nothing_and_records_nothing(warehouse, run, google, bing, site, ledger):
    warehouse.audit()
    assert run(dry_run=True) == [Submission(engine, f"{site.url}/sitemap.xml") for engine in ("google", "bing")]
    assert (google.server.requests, bing.server.requests, ledger.table(SUBMISSIONS).num_rows) == ([], [], 0)


def test_wrong_keys_are_explained_and_their_echo_is_dropped(warehouse, run, engines, google, key_file, tmp_path):
    warehouse.audit()
    key_file.write_text(json.dumps(google.key_file(rsa.generate_private_key(65537, 2048))))
    engines["bing"]["api_key"] = "mistyped-key"
    assert [one.error for one in run()] == [
        "Google's token service answered 400. Check that the account and its key still exist, and the system clock.",
        "Bing answered 400. The API key is not valid. Generate one in Bing Webmaster Tools.",
    ]
    written = (tmp_path / "ledger/shop.jsonl").read_text()
    assert "mistyped-key" not in written
    assert "eyJ" not in written


@pytest.mark.parametrize("answer", [Response("<html>"), json_response([]), json_response({"access_token": "a\r\nb"})])
def test_an_answer_without_a_usable_token_is_an_error(warehouse, run, google, answer):
    warehouse.audit()
    google.server.routes["/token"] = answer
    assert "gave no access token" in run()[0].error
    assert len(google.server.requests) == 1


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda google: None, "cannot be read: No such file"),
        (lambda google: b"\x30\x82\xff", "is not JSON"),
        (lambda google: b"[]", "has no `client_email`"),
        (lambda google: {"installed": {"client_id": "x"}}, "has no `client_email`"),
        (lambda google: google.key_file() | {"private_key": "half-a-key"}, "is no RSA key"),
        (lambda google: google.key_file(ec.generate_private_key(ec.SECP256R1())), "is no RSA key"),
    ],
)
def test_a_bad_key_file_is_explained_and_stops_no_other_engine(warehouse, run, google, key_file, spoil, error):
    warehouse.audit()
    key_file.unlink()
    if content := spoil(google):
        key_file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    for dry_run in (True, False):
        refused, accepted = run(dry_run=dry_run)
        assert (error in refused.error, accepted.ok) == (True, True)
    assert google.server.requests == []


def test_a_missing_extra_is_named(warehouse, run, monkeypatch):
    warehouse.audit()
    monkeypatch.setitem(sys.modules, "google.auth", None)
    assert run()[0].error == "`submit.google.credentials` needs google-auth. Install `sitemap-audit[google]`."
