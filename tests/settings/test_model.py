import math
import pickle
import subprocess
import sys
import traceback

import pytest

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.settings.contexts import RobotsContext, RulesetContext, engine_of
from sitemap_ingest.settings.limits import Limits
from sitemap_ingest.settings.model import public_dump
from sitemap_ingest.settings.pages import PageInspection, inspection_settings
from sitemap_ingest.settings.request import BasicAuth, BearerAuth, Proxy, RequestPolicy, Retry, Throttle, interval_of

SECRET = "s3cret"


@pytest.mark.parametrize("auth", [BasicAuth("u", SECRET), BearerAuth(SECRET)])
def test_a_policy_survives_pickling_and_shows_no_secret(auth):
    policy = RequestPolicy(auth=auth, proxy=f"http://u:{SECRET}@proxy.test:3128", headers={"X-Key": SECRET})
    copy = pickle.loads(pickle.dumps(policy))
    assert (copy, copy.proxy.url, copy.proxy.password) == (policy, "http://proxy.test:3128", SECRET)
    assert SECRET not in f"{policy} {policy!r} {auth!r} {public_dump(policy)}"


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Limits(timeout=0), "Limits: timeout must be more than 0, not 0."),
        (lambda: Limits(timeout=math.nan), "Limits: timeout must be a finite number, not nan."),
        (lambda: Limits(max_depth=True), "Limits: max_depth must be a whole number, not True."),
        (lambda: Limits(timout=5), "Limits: timout is not a known setting. The nearest is `timeout`."),
        (lambda: Limits(5), "Limits got too many arguments. Pass them by name"),
        (lambda: BearerAuth(), "BearerAuth: token is missing. Add it."),
        (lambda: BearerAuth(f"{SECRET}\nx"), "BearerAuth: token must be one line"),
        (lambda: Throttle(requests=3), "Throttle needs either `min_interval`, or both `requests` and `window`."),
        (lambda: Proxy(f"socks5://u:{SECRET}@proxy.test"), "Proxy: url must be an http or https proxy"),
        (lambda: RequestPolicy(auth=("u", SECRET)), "RequestPolicy: auth must hold `username` and `password`"),
        (lambda: RequestPolicy(headers=f"X: {SECRET}"), "RequestPolicy: headers must be a set of `name: value` pairs."),
        (lambda: RequestPolicy(retry={"max_tries": 0}), "RequestPolicy: retry.max_tries must be at least 1, not 0."),
        (lambda: RequestPolicy(tls={1: 2}), "RequestPolicy: tls"),
        (lambda: RequestPolicy(allow_hosts=["10.0.0.0/8"]), "RequestPolicy: allow_hosts must be one host name"),
        (lambda: PageInspection(mode="some"), "PageInspection: mode must be 'sample' or 'full', not 'some'."),
        (lambda: RobotsContext.preset("baidu"), "There is no robots preset 'baidu'. Use one of: google,"),
        (lambda: RulesetContext.gsc_submission(None), "A submission needs its property."),
        (lambda: RulesetContext(submission_channel="discovered"), "RulesetContext: submission_channel must be"),
    ],
)
def test_a_wrong_argument_gets_a_plain_message_without_secrets(make, message):
    with pytest.raises(SettingsError) as raised:
        make()
    assert str(raised.value).startswith(message)
    assert SECRET not in "".join(traceback.format_exception(raised.value))
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_retries_are_off_until_asked_for():
    assert (RequestPolicy().retry, RequestPolicy(retry=Retry()).retry.max_tries) == (None, 3)


def test_a_budget_of_requests_takes_precedence_over_an_interval():
    assert (interval_of(Throttle(2)), interval_of(Throttle(2, requests=10, window=60))) == (2, 6)


def test_infinity_lifts_a_limit():
    assert Limits(max_total_urls=math.inf).max_total_urls > 10**18


def test_hosts_are_spelt_as_addresses_spell_them():
    policy = RequestPolicy(allow_hosts={"a": "Bücher.Test", "b": "http://localhost:8000/", "c": "::1"}.values())
    assert policy.allow_hosts == ("xn--bcher-kva.test", "localhost", "[::1]")


@pytest.mark.parametrize(
    ("options", "max_pages"),
    [({}, 50), ({"sample": 10}, 10), ({"sample": 80}, 50), ({"mode": "full", "max_pages": "all"}, "all")],
)
def test_an_inspection_takes_the_sample_within_the_page_budget(options, max_pages):
    settings = inspection_settings(PageInspection(**options))
    assert (settings.max_pages, settings.follow_links, settings.max_requests) == (max_pages, False, 250)


@pytest.mark.parametrize(
    ("token", "engine"),
    [("Googlebot-News", "google"), ("bingbot", "bing"), ("YandexBot", "yandex"), ("*", None), ("GPTBot", None)],
)
def test_the_token_names_the_engine(token, engine):
    assert engine_of(RobotsContext(product_token=token)) == engine


def test_the_bing_preset_records_that_its_status_policy_is_assumed():
    assert dict(RobotsContext.preset("Bing")) == {
        "product_token": "Bingbot",
        "policy_ruleset": "assumed_rfc9309",
        "matcher_backend": "bing",
    }


def test_the_ruleset_presets_set_their_axes():
    submitted = RulesetContext.gsc_submission("https://example.com/")
    assert (submitted.submission_channel, submitted.property_scope) == ("search_console_api", "https://example.com/")
    assert RulesetContext.robots_cross_submission().authority_evidence == "target_host_robots_reference"
    assert submitted.for_child() == RulesetContext(discovery_provenance="index_child")


def test_the_settings_of_the_api_load_nothing_that_only_sites_yml_needs():
    code = (
        "import sys; from sitemap_ingest.settings import contexts, limits, pages, request;"
        "print({'yaml', 'requests', 'sitemap_ingest.settings.sites'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
