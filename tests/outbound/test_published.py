"""Alerts and submissions from tables that the real models made of real audits."""

import re
from urllib.parse import quote

import pytest

from sitemap_ingest.outbound.alerts import send_alerts
from sitemap_ingest.outbound.submit import submit
from sitemap_ingest.storage.database import connect
from sitemap_ingest.storage.ledger import Ledger
from tests.outbound.conftest import HISTORY_TABLES, LATEST_TABLES
from tests.support.judge import site_settings
from tests.support.receivers import Bing, IndexNow, Program, Webhook
from tests.support.together import together
from tests.support.web import NOINDEX, Response, moved

pytestmark = pytest.mark.slow

KEY = "0123456789abcdef"
UNREACHABLE = (
    ["The site could not be audited: no sitemap could be read.", "Rule 1 sitemap_unreachable (critical) now fails."],
    ["The site can be audited again.", "Rule 1 sitemap_unreachable passes again."],
)


class Monitor:
    """A site's published tables, its webhook and its ledger."""

    def __init__(self, days, min_severity="warning", **settings):
        self.webhook, self.ledger = Webhook(days.make_site()), Ledger(days.folder / "ledger")
        alerts = {"webhook": self.webhook.url, "min_severity": min_severity}
        self.settings = site_settings(days.site, name=days.name, alerts=alerts, **settings)

    def tell(self, judged):
        """Publish, send the alerts, and return the messages."""
        self.connection = connect()
        for name in (*LATEST_TABLES, *HISTORY_TABLES, "site_status"):
            self.connection.from_arrow(judged.table(name)).create(name)
        send_alerts(self.connection, self.settings, self.ledger)
        messages = self.webhook.take()
        assert len(messages) <= 1
        return messages

    def lines(self, judged):
        return [line for message in self.tell(judged) for line in message.splitlines()[1:]]

    def items(self, judged):
        """Return the alert's items. Each is a list of its lines, without the examples."""
        lines = "\n".join(line.strip() for line in self.lines(judged) if not line.startswith("    `"))
        return [item.strip().splitlines() for item in lines.split("• ")[1:]]


@together
def test_a_site_that_shrinks_and_then_goes_down(site, days):
    indexnow, bing = IndexNow(days.make_site()), Bing(days.make_site(), [f"{site.url}/"])
    engines = {
        "indexnow": {"key": KEY, "endpoint": indexnow.url},
        "bing": {"api_key": bing.api_key, "endpoint": bing.url},
    }
    monitor = Monitor(days, submit=engines)

    def land():
        return days.audit(pages={"max_pages": 0})

    def tell(judged):
        messages = monitor.tell(judged)
        submit(monitor.connection, monitor.settings, monitor.ledger)
        return messages

    site.routes[f"/{KEY}.txt"] = Response(KEY)
    site.robots("User-agent: *\nDisallow: /new")
    site.index("/sitemap.xml", ["/pages.xml"])
    site.sitemap("/pages.xml", ["/a", "/b", "/c"])
    land()
    site.sitemap("/pages.xml", ["/a", "/new"])
    [message] = tell((yield land()))
    assert "The URL count dropped" in message
    assert "Rule 6 blocked_by_robots (warning) now fails" in message
    assert "`/new`" in message
    assert indexnow.server.statuses(indexnow.path) == [200]
    assert sorted(indexnow.take()[0]) == [site.url + path for path in ("/b", "/c", "/new")]
    assert bing.take() == [(f"{site.url}/", f"{site.url}/sitemap.xml")]

    site.routes.clear()
    site.otherwise = Response(status=503)
    [message] = tell((yield land()))
    assert "The site could not be audited" in message
    assert "Rule 6" not in message
    assert indexnow.take() == bing.take() == []


@together
def test_a_rule_does_not_recover_while_what_failed_it_is_out_of_sight(site, days):
    monitor = Monitor(days, "info")

    def news(judged):
        return re.findall(r"Rule (\d+) .*?(now fails|passes again)", "".join(monitor.tell(judged)))

    site.robots(sitemaps=["/dated.xml", "/undated.xml"])
    site.sitemap("/dated.xml", ["/", "/hidden"])
    site.sitemap("/undated.xml", {"/old": None})
    site.page("/")
    site.page("/old")
    site.page("/hidden", head='<meta name="robots" content="noindex">')
    assert news((yield days.audit())) == [("7", "now fails"), ("9", "now fails")]

    site.routes["/undated.xml"] = site.routes["/hidden"] = Response("Slow down", 429)
    assert news((yield days.audit())) == []

    site.sitemap("/undated.xml", ["/old"])
    site.page("/hidden")
    assert news((yield days.audit())) == [("7", "passes again"), ("9", "passes again")]


@together
def test_a_section_that_turns_noindex_and_a_file_that_empties_are_told_with_their_ends(site, days):
    articles, guides = [f"/articles/{number}" for number in range(6)], [f"/guides/{number}" for number in range(12)]
    monitor = Monitor(days)

    def told(head, listed_guides):
        site.sitemap("/guides.xml", listed_guides)
        for path in articles:
            site.page(path, f"<p>About {path}</p>", head)
        return [line for line in monitor.lines((yield days.audit())) if re.search("NOINDEX|A sitemap", line)]

    site.robots(sitemaps=["/articles.xml", "/guides.xml"])
    site.sitemap("/articles.xml", ["/", *articles])
    for path in ("/", *guides):
        site.page(path, f"<p>About {path}</p>")
    assert (yield from told("", guides)) == []

    cause, loss = yield from told('<meta name="robots" content="noindex">', guides[:2])
    assert re.fullmatch(r"• New warning: .*, 6 URLs\. `/articles/`", cause)
    assert loss == "• A sitemap fell from 12 to 2 URLs. `/guides.xml`"

    cause, loss = yield from told("", guides)
    assert re.fullmatch(r"• Ended: .*, which had 6 URLs\. `/articles/`", cause)
    assert loss == "• A sitemap is back from 2 to 12 URLs. `/guides.xml`"


POSTS = ["/", *(f"/post-{number}" for number in range(7))]


def serve_posts(site, head=""):
    site.robots()
    site.sitemap("/sitemap.xml", {path: f"2025-03-{day:02}T10:00:00Z" for day, path in enumerate(POSTS, 1)})
    for path in POSTS:
        site.page(path, f"<p>About {path}</p>", head)


def go_down(site):
    site.routes.clear()
    site.otherwise = Response("Down", 503)


@pytest.mark.parametrize(
    ("spoil", "code", "effects", "recoveries"),
    [
        (lambda site: site.routes.pop("/sitemap.xml"), "FETCH_FAILED", *UNREACHABLE),
        (go_down, "FETCH_FAILED", *UNREACHABLE),
        (
            lambda site: serve_posts(site, NOINDEX),
            "SITE_NOT_INDEXABLE",
            ["Rule 7 noindex (warning) now fails."],
            ["Rule 7 noindex passes again."],
        ),
        (
            lambda site: site.robots("User-agent: *\nDisallow: /"),
            "SITE_NOT_INDEXABLE",
            ["Rule 6 blocked_by_robots (warning) now fails."],
            ["Rule 6 blocked_by_robots passes again."],
        ),
    ],
    ids=["missing sitemap", "down", "noindex", "disallowed"],
)
@together
def test_one_fault_is_one_item_and_so_is_its_end(site, days, spoil, code, effects, recoveries):
    monitor = Monitor(days)
    serve_posts(site)
    assert monitor.items((yield days.audit())) == []

    spoil(site)
    [[headline, *lines]] = monitor.items((yield days.audit()))
    assert (headline.startswith("New "), code in headline, lines) == (True, True, effects)

    site.otherwise = Response("Not found", 404)
    serve_posts(site)
    [[headline, *lines]] = monitor.items((yield days.audit()))
    assert (headline.startswith("Ended: "), code in headline, lines) == (True, True, recoveries)
    assert code != "SITE_NOT_INDEXABLE" or headline.endswith(("`noindex`", "`robots.txt`"))


@pytest.mark.parametrize(
    ("answer", "quoted"),
    [
        (Response("<title>Maintenance</title><h1>Maintenance</h1><p>Back soon.</p>"), "Maintenance"),
        (Response("No", 403), "403"),
        (moved("/login"), "/login"),
    ],
    ids=["maintenance", "firewall", "login"],
)
@together
def test_under_a_blanket_answer_all_good_news_waits(site, days, answer, quoted):
    monitor = Monitor(days)
    serve_posts(site)
    site.robots(f"User-agent: Googlebot\nDisallow: {POSTS[2]}")
    site.page(POSTS[1], "<p>Hidden</p>", NOINDEX)
    assert len(monitor.items((yield days.audit()))) == 2

    site.robots()
    site.routes |= dict.fromkeys(POSTS, answer)
    site.page("/login", "<p>Log in</p>")
    [[headline, *effects]] = monitor.items((yield days.audit()))
    assert "SITE_SERVES_ONE_PAGE" in headline and quoted in headline
    assert [effect for effect in effects if not effect.endswith("now fails.")] == []

    serve_posts(site)
    items = monitor.items((yield days.audit()))
    told = " ".join(line for item in items for line in item)
    assert (told.count("Ended: "), re.findall(r"Rule ([67]) \w+ passes again", told)) == (3, ["7", "6"])


BLOG, SHOP = ([f"/{folder}/{number}" for number in range(12)] for folder in ("blog", "café"))


def serve_sections(site, listed=(*BLOG, *SHOP), hidden=()):
    site.robots(sitemaps=["/blog.xml", "/other.xml"])
    dates = {path: f"2025-03-{day:02}T10:00:00Z" for day, path in enumerate(["/", "/blog/", *BLOG, *SHOP], 1)}
    site.sitemap("/blog.xml", {path: dates[path] for path in [one for one in listed if one in BLOG] or ["/blog/"]})
    site.sitemap("/other.xml", {path: dates[path] for path in ("/", *listed) if path not in BLOG})
    for path in ("/", "/blog/", *listed):
        site.page(quote(path), f"<p>About {path}</p>", NOINDEX if path in hidden else "")


@pytest.mark.parametrize(
    ("segments", "names"), [({"blog": "/blog/", "shop": "/café/"}, ["blog", "shop"]), ({}, ["/blog/", "/café/"])]
)
@together
def test_a_receiver_hears_its_segments_and_faults_of_the_whole_site(site, days, segments, names):
    monitor, programs = Monitor(days), [Program(days.make_site()) for _ in names]
    alerts = [{"webhook": to.url, "format": "json", "segments": name} for to, name in zip(programs, names, strict=True)]
    monitor.settings = site_settings(site, name=days.name, alerts=alerts, segments=segments)

    def heard():
        monitor.tell((yield days.audit(segments=segments)))
        messages = ([event for message in to.take() for event in message["events"]] for to in programs)
        return [[(event["kind"], event["code"], event["url_count"]) for event in events] for events in messages]

    noindex = "PAGE_META_ROBOTS_NOINDEX"
    serve_sections(site)
    assert (yield from heard()) == [[], []]
    serve_sections(site, hidden=BLOG[:2])
    assert (yield from heard()) == [[("new", noindex, 2)], []]
    serve_sections(site, hidden=[*BLOG[:2], SHOP[0]])
    assert (yield from heard()) == [[], [("new", noindex, 1)]]
    serve_sections(site, listed=SHOP, hidden=[SHOP[0]])
    site.routes |= dict.fromkeys(BLOG, Response("Gone", 410))
    blog, shop = yield from heard()
    assert (("resolved", noindex, 2) in blog, "segment_shrank" in str(blog), shop) == (True, True, [])
    site.robots("User-agent: *\nDisallow: /", sitemaps=["/blog.xml", "/other.xml"])
    assert [events[0][:2] for events in (yield from heard())] == [("new", "SITE_NOT_INDEXABLE")] * 2


@pytest.mark.parametrize(("status", "is_told"), [(301, False), (302, True)])
@together
def test_urls_that_redirect_permanently_to_a_listed_page_are_no_loss(site, days, status, is_told):
    monitor = Monitor(days)
    serve_sections(site)
    monitor.tell((yield days.audit()))
    serve_sections(site, listed=SHOP)
    site.routes |= {old: moved(quote(new), status) for old, new in zip(BLOG, SHOP, strict=True)}
    told = "".join(monitor.tell((yield days.audit())))
    assert [words in told for words in ("A segment fell", "A sitemap fell", "URL_COUNT_DROPPED")] == [is_told] * 3


@pytest.mark.parametrize(
    ("settings", "changed", "blamed"),
    [
        ({"pages": {"pause": 0.001}}, [], None),
        ({"pages": {"max_pages": 400}, "mode": "non-strict"}, ["mode", "pages.max_pages"], None),
        ({"segments": {"posts": "/post"}, "sitemaps": "/sitemap.xml"}, ["segments", "sitemaps"], None),
        ({"robots": "bing"}, ["robots"], "robots"),
    ],
)
@together
def test_only_a_setting_that_can_explain_a_fix_is_blamed_for_it(site, days, settings, changed, blamed):
    monitor = Monitor(days)
    serve_posts(site)
    site.page(POSTS[1], f"<p>About {POSTS[1]}</p>", NOINDEX)
    monitor.tell((yield days.audit()))
    serve_posts(site)
    judged = yield days.audit(**settings)
    assert judged.sql("select changed_settings from audits order by started_at") == [([],), (changed,)]
    ends = judged.sql("select resolution, changed_setting from finding_history where code like '%NOINDEX'")
    assert ends == [("reconfigured" if blamed else "fixed", blamed)]
    assert [item[1:] for item in monitor.items(judged)] == ([] if blamed else [["Rule 7 noindex passes again."]])


@together
def test_a_sitemap_that_left_the_settings_explains_only_its_own_findings(site, days):
    serve_posts(site)
    site.sitemap("/extra.xml", ["/missing"])
    site.routes[POSTS[1]] = Response("Broken", 404)
    days.audit(sitemaps="/extra.xml")
    serve_posts(site)
    ends = (yield days.audit()).sql("select url, changed_setting from finding_history where code = 'PAGE_STATUS_ERROR'")
    assert dict(ends) == {f"{site.url}/missing": "sitemaps", site.url + POSTS[1]: None}
