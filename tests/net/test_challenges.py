import html

import pytest
from urllib3 import HTTPHeaderDict

from sitemap_ingest.net.challenges import challenger
from tests.support.walls import WALL_ELEMENT, wall


def vendor(body="", status=200, **headers):
    return challenger(status, HTTPHeaderDict(headers), body.encode())


@pytest.mark.parametrize("status", [200, 401, 403, 429, 503])
def test_a_wall_is_a_challenge_whatever_status_its_owner_chose(status):
    assert vendor(wall().body, status) == "Anubis"


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("\ufeff\n<!DOCTYPE html><script id=anubis_version>1</script>", "Anubis"),
        ("<!-- Hi --><html><main><script async src='/git/.within.website/x/cmd/anubis/static/js/main.mjs'>", "Anubis"),
        ('<html><link rel="stylesheet" href="/.well-known/x/go-away/cmd/go-away/assets/static/style.css"/>', "go-away"),
    ],
)
def test_other_versions_and_walls_are_recognised(body, name):
    assert vendor(body) == name


@pytest.mark.parametrize(
    "quotation",
    [
        f"<p>{html.escape(WALL_ELEMENT, quote=False)}</p>",
        f"<pre><code>{WALL_ELEMENT}</code></pre>",
        f"<textarea>{WALL_ELEMENT}</textarea>",
        f"<!-- {WALL_ELEMENT} -->",
        f"<meta name='description' content='{WALL_ELEMENT}'>",
        "<script>show('<script id=\"anubis_challenge\">')</script>",
        '<h2 id="anubis_challenge">Walls</h2><img src="/.within.website/x/cmd/anubis/static/img/happy.webp">',
        "<![odd anubis_challenge",
    ],
)
def test_a_page_that_quotes_a_wall_is_none(quotation):
    assert vendor(f"<!doctype html><title>On walls</title>{quotation}") is None


def test_a_feed_or_a_text_that_holds_a_wall_is_none():
    assert vendor(f"<rss><description>{wall().body}</description></rss>") is None
    assert vendor(f"# Its markup:\n{wall().body}") is None


def test_a_wall_that_has_failed_is_a_server_error():
    assert vendor(wall().body, 502) is None


def test_a_redirect_to_the_wall_is_its_challenge():
    assert vendor(status=307, Location="https://wall.test/.within.website/?redir=https://a.test/") == "Anubis"
    assert vendor(status=301, Location="/search?q=/.within.website/?redir=") is None
