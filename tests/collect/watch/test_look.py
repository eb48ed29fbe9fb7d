import gzip
import itertools
import random
import time

import pytest

from sitemap_ingest.collect.land import land_audit
from sitemap_ingest.collect.watch import comparing, starts
from sitemap_ingest.collect.watch.look import admit, look_at
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.home import Home
from tests.support import xml
from tests.support.judge import site_entry
from tests.support.walls import by_cookie, wall, with_cookie
from tests.support.watched import PAGES, cover, open_shop, page, write
from tests.support.web import NOINDEX, Response, moved

CHALLENGE = Response("Prove that you are human", 403, headers={"cf-mitigated": "challenge"})
MAINTENANCE = Response("Back soon", 503, headers={"Retry-After": "600"})


class Watched:
    def __init__(self, web, folder):
        self.web, self.home = open_shop(web), Home(folder)
        self.configure()

    def configure(self, **settings):
        self.site = Site(**site_entry(self.web, "shop", **settings))

    def audit(self, **options):
        land_audit(self.home.landing, self.site, **options)

    def look(self):
        self.web.requests.clear()
        look = look_at(self.home, self.site)
        assert len(self.web.requests) <= 30
        return look

    def watch(self):
        """Do what `run --if-changed` does, short of the build, and return why it audited."""
        look = admit(self.home, self.look())
        if look.reason:
            self.audit(first_pages=look.first_pages)
        return look.reason and look.reason.replace(self.web.url, "")

    def asked(self):
        return [request.path for request in self.web.requests]


@pytest.fixture
def shop(site, tmp_path, monkeypatch):
    monkeypatch.setattr(comparing, "SECONDS_BEFORE_SECOND_LOOK", 0)
    random.seed(0)
    return Watched(site, tmp_path)


def serve(path, response):
    return lambda site: site.routes.update({path: response})


def rewrite(paths=PAGES, **parts):
    return lambda site: [write(site, path, **parts) for path in paths]


def in_turn(*responses):
    turns = itertools.cycle(responses)
    return lambda request, handler: next(turns)


def hang(request, handler):
    time.sleep(0.5)


CHANGES = {
    "noindex": (rewrite(["/"], head=NOINDEX), "The robots directive of / "),
    "header": (lambda site: site.routes["/"].headers.update({"X-Robots-Tag": "none"}), "The robots directive of / "),
    "noindex in the body": (rewrite(["/"], text=NOINDEX), "The robots directive of / "),
    "refresh": (rewrite(["/"], text='<meta http-equiv="refresh" content="0;/teas/red/">'), "The redirect of / "),
    "canonical": (rewrite(canonical="/"), "The canonical of "),
    "title": (rewrite(title="Untitled"), "The title of "),
    "permalinks": (lambda site: [site.routes.pop(path) for path in PAGES], "The status of "),
    "loop": (lambda site: site.routes.update({"/": moved("/x"), "/x": moved("/")}), "The status of / "),
    "rule": (lambda site: site.robots("User-agent: GPTBot\nDisallow: /"), "The set of rules of /robots.txt "),
    "shut out": (lambda site: site.robots("User-agent: *\nDisallow: /"), "The set of rules of /robots.txt "),
    "undeclared": (lambda site: site.robots(sitemaps=()), "The list of sitemaps of /robots.txt "),
    "robots is a page": (serve("/robots.txt", Response("<html>Welcome")), "The status of /robots.txt "),
    "sitemap is gone": (lambda site: site.routes.pop("/sitemap.xml"), "The status of /sitemap.xml "),
    "sitemap is a page": (serve("/sitemap.xml", Response("<html><body>Welcome")), "The format of /sitemap.xml "),
    "sitemap is a notice": (serve("/sitemap.xml", Response("Down. See\nhttp://a.test/")), "The format of /sitemap.xml"),
    "sitemap is empty": (lambda site: site.sitemap("/sitemap.xml", []), "The emptiness of /sitemap.xml "),
    "sitemap leads home": (serve("/sitemap.xml", moved("/", 302)), "The format of /sitemap.xml "),
    "down": (lambda site: cover(site, Response("Bad gateway", 502)), "The status of /robots.txt "),
    "maintenance": (lambda site: cover(site, MAINTENANCE), "The status of /robots.txt "),
    "pages in maintenance": (lambda site: site.routes.update(dict.fromkeys(["/", *PAGES], MAINTENANCE)), "status of /"),
    "coming soon": (lambda site: cover(site, Response("<title>Soon</title>Soon")), "The status of /robots.txt "),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_starts_one_audit_and_so_does_its_end(shop, name):
    change, reason = CHANGES[name]
    shop.audit()
    change(shop.web)
    assert reason in shop.watch()
    assert shop.watch() is None

    cover(shop.web, Response("No such page", 404))
    open_shop(shop.web)
    assert shop.watch() is not None
    assert shop.watch() is None


def test_an_ordinary_day_is_no_change_and_stores_nothing(shop):
    write(shop.web, "/", head='<meta name="robots" content="unavailable_after: 2099-01-01">')
    shop.audit()
    stored = {path: path.stat().st_mtime_ns for path in shop.home.path.rglob("*")}
    assert (shop.watch(), shop.web.statuses("/sitemap.xml")) == (None, [304])
    watched = [path for path in shop.asked() if path in PAGES]
    assert sorted(path.split("/")[1] for path in watched) == ["news", "news", "pots", "pots", "teas", "teas"]

    deleted = next(path for path in PAGES if path not in watched)
    open_shop(shop.web, [*(path for path in PAGES if path != deleted), "/news/harvest/"])
    del shop.web.routes[deleted]
    rewrite(watched, text="Quite other words")(shop.web)
    write(shop.web, "/", head='<meta name="robots" content="unavailable_after: 2099-01-02">')
    shop.web.robots("# Written at 12:01\n\nuser-agent: *  # all\nAllow: /")
    assert shop.watch() is None
    assert {path: path.stat().st_mtime_ns for path in shop.home.path.rglob("*")} == stored


def test_a_body_tag_in_a_script_does_not_hide_the_rest_of_the_head(shop):
    shop.web.routes["/"] = Response("<title>Tea</title><script>'<body>'</script><link rel=canonical href=/><body>Tea")
    shop.audit()
    assert shop.watch() is None


def test_a_site_without_a_readable_audit_is_audited(shop):
    assert (shop.watch(), shop.watch()) == ("It has no audit yet.", None)
    for path in shop.home.path.rglob("*pages.parquet"):
        path.write_text("damaged")
    assert "is damaged" in shop.watch()
    assert shop.watch() is None


@pytest.mark.parametrize("path", ["/robots.txt", "/sitemap.xml", "/"])
def test_a_blip_does_not_survive_the_second_look(shop, path):
    shop.audit()
    shop.web.routes[path] = in_turn(MAINTENANCE, shop.web.routes[path])
    assert (shop.watch(), shop.asked().count(path), len(shop.asked())) == (None, 2, 10)


def test_a_site_that_stays_down_in_another_way_is_not_audited_again(shop):
    shop.configure(limits={"timeout": 0.1})
    cover(shop.web, Response("Bad gateway", 502))
    shop.audit()
    cover(shop.web, hang)
    assert (shop.watch(), len(shop.asked()) <= 2) == (None, True)


@pytest.mark.parametrize("refusal", [Response("Slow down", 429), CHALLENGE], ids=["429", "challenge"])
def test_a_refusal_says_nothing_of_the_site_and_is_a_warning(shop, refusal):
    shop.audit()
    shop.web.routes |= dict.fromkeys(["/", *PAGES], refusal)
    look = shop.look()
    assert (look.reason, "could not be seen in full" in look.warning) == (None, True)
    assert refusal is CHALLENGE or shop.asked() == ["/robots.txt", "/"]

    shop.audit()
    assert shop.look().warning is None
    open_shop(shop.web)
    assert (shop.watch(), shop.watch()) == ("The status of / has changed.", None)


@pytest.mark.parametrize("answer", [wall(), moved("/.within.website/?redir=/", 307)], ids=["200", "redirect"])
@pytest.mark.parametrize("path", ["/", "/robots.txt", "/sitemap.xml"])
def test_a_proof_of_work_wall_starts_no_audit(shop, path, answer):
    shop.audit()
    shop.web.routes[path] = answer
    look = shop.look()
    assert (look.reason, "Anubis" in look.warning) == (None, True)


def test_a_page_behind_a_cookie_redirect_is_no_change(shop):
    shop.web.routes["/"] = by_cookie(shop.web.routes["/"], with_cookie("/"))
    shop.audit()
    assert shop.watch() is None


def test_a_title_that_differs_on_every_request_starts_no_audit_and_hides_nothing_else(shop):
    visits, head = itertools.count(), []
    for path in ("/", *PAGES):
        shop.web.routes[path] = lambda request, _: page(
            shop.web, request.path, title=f"Visitor {next(visits)}", head="".join(head)
        )
    shop.audit()
    assert [shop.watch() for _ in range(3)] == [None] * 3
    head.append(NOINDEX)
    assert "robots directive" in shop.watch()


def test_titles_in_an_ab_test_start_at_most_two_audits_a_day(shop):
    for path in ("/", *PAGES):
        shop.web.routes[path] = lambda request, _: page(
            shop.web, request.path, title=f"{random.choice(['Buy', 'Try'])} {request.path}"
        )
    shop.audit()
    assert sum(shop.watch() is not None for _ in range(25)) <= 2


def test_a_price_in_the_title_starts_two_audits_and_titles_that_become_one_still_count(shop):
    shop.audit()
    reasons = []
    for price in range(4):
        write(shop.web, "/", title=f"Tea at {price} euros")
        reasons.append(shop.watch())
    assert reasons == ["The title of / has changed."] * 2 + [None] * 2
    rewrite(title="Untitled")(shop.web)
    assert "title" in shop.watch()


def test_a_flapping_site_starts_four_audits_an_hour(shop, monkeypatch):
    shop.audit()
    reasons = []
    for head in (NOINDEX, "", NOINDEX, "", NOINDEX):
        write(shop.web, "/", head=head)
        reasons.append(shop.watch())
    assert [reason is not None for reason in reasons] == [True] * 4 + [False]
    assert "has to wait" in admit(shop.home, shop.look()).warning

    later = time.time() + 3601
    monkeypatch.setattr(starts.time, "time", lambda: later)
    assert shop.watch() == "The robots directive of / has changed."


def test_no_audit_starts_beside_or_just_after_another(shop):
    look = shop.look()
    with shop.home.backend.locked(shop.home.landing.lock("shop")):
        assert admit(shop.home, look).reason is None
    shop.audit()
    assert admit(shop.home, look).reason is None


def test_key_pages_that_do_not_all_fit_are_reached_by_later_looks(shop):
    keys = [f"/key/{number}/" for number in range(40)]
    for path in keys:
        shop.web.routes[path] = moved(f"{path}en/")
        write(shop.web, f"{path}en/")
    shop.configure(key_pages=keys)
    shop.audit()
    asked = set()
    for _ in range(25):
        assert shop.watch() is None
        assert {"/robots.txt", "/", "/sitemap.xml"} <= set(shop.asked())
        asked.update(shop.asked())
    assert asked >= set(keys)


def test_thirty_requests_are_never_passed_when_every_page_has_new_redirects(shop):
    shop.audit()
    numbers = itertools.count()

    def every_other_time(path):
        return in_turn(moved(f"/hop{next(numbers)}"), shop.web.routes[path])

    shop.web.routes |= {path: every_other_time(path) for path in ("/", *PAGES)}
    shop.web.otherwise = lambda request, _: moved(f"/hop{next(numbers)}")
    assert (shop.watch(), len(shop.asked())) == (None, 30)


def test_the_audit_fetches_the_page_that_differed_even_outside_its_sample(shop):
    many = [f"/teas/{number}/" for number in range(80)]
    open_shop(shop.web, [*many, "/jobs/taster/"])
    shop.configure(pages={"max_pages": 45})
    shop.audit(first_pages=[f"{shop.web.url}/jobs/taster/"])
    write(shop.web, "/jobs/taster/", head=NOINDEX)
    assert shop.watch() == "The robots directive of /jobs/taster/ has changed."
    assert (shop.asked().count("/jobs/taster/"), shop.watch()) == (3, None)


@pytest.mark.parametrize("is_packed", [False, True])
def test_only_the_start_of_a_large_sitemap_is_read(shop, is_packed):
    shop.configure(pages={"max_pages": 0})
    shop.audit()
    body = xml.urlset(*(xml.url(f"{shop.web.url}/{random.random()}") for _ in range(20_000))).encode()
    start = (gzip.compress(body) if is_packed else body)[:100_000]

    def never_ends(request, handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 50000000\r\n\r\n" + start)
        handler.rfile.read(1)

    shop.web.routes["/sitemap.xml"] = never_ends
    began = time.monotonic()
    assert (shop.watch(), shop.asked()) == (None, ["/robots.txt", "/sitemap.xml"])
    assert time.monotonic() - began < shop.site.limits.timeout


def test_a_sitemap_that_refetch_after_spares_is_not_asked_for(shop):
    shop.web.routes["/sitemap.xml"].has_etag = False
    shop.configure(refetch_after="1d")
    shop.audit()
    assert (shop.watch(), "/sitemap.xml" in shop.asked()) == (None, False)


@pytest.mark.parametrize(
    ("settings", "rules"),
    [
        ({"pages": {"pause": 0.05}}, ""),
        ({"request": {"throttle": {"min_interval": 0.05}}}, ""),
        ({}, "Crawl-delay: .05"),
    ],
)
def test_every_request_keeps_the_pace_of_the_site(shop, settings, rules):
    shop.audit()
    shop.configure(**settings)
    shop.web.robots(f"User-agent: *\n{rules}\nAllow: /")
    times = []
    routes = cover(shop.web, lambda request, _: times.append(time.monotonic()) or routes[request.path])
    began = time.monotonic()
    assert (shop.watch(), len(times)) == (None, 9)
    assert all(moment - began >= 0.05 * number for number, moment in enumerate(times))


@pytest.mark.parametrize(
    ("settings", "is_change"),
    [
        ({"key_pages": ["/teas/red/"]}, True),
        ({"pages": {"exclude": "/news/"}}, True),
        ({"ignore": [{"code": "PAGE_ORPHAN", "until": "2099-01-01"}]}, True),
        ({"severity": {"PAGE_ORPHAN": "error"}}, True),
        ({"watch": "5m", "schedule": "@hourly"}, False),
    ],
)
def test_settings_that_decide_what_an_audit_finds_start_one(shop, settings, is_change):
    shop.audit()
    shop.configure(**settings)
    assert (shop.watch(), shop.watch()) == ("Its settings have changed." if is_change else None, None)


def test_a_recheck_is_enough_to_compare_with(shop):
    open_shop(shop.web, [f"/teas/{number}/" for number in range(30)])
    shop.audit()
    shop.audit(is_recheck=True)
    assert (shop.watch(), len(shop.asked())) == (None, 9)


@pytest.mark.slow
def test_a_title_that_scripts_write_is_not_compared_and_the_served_directives_are(shop):
    retitle = "<script>document.title = 'Built'</script>"
    open_shop(shop.web, [])
    write(shop.web, "/", head=retitle)
    shop.configure(pages={"render": True})
    shop.audit()
    assert shop.watch() is None
    write(shop.web, "/", head=retitle + NOINDEX)
    assert shop.look().reason == f"The robots directive of {shop.web.url}/ has changed."
