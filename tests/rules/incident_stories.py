"""Bad days and ordinary days. Each `day` names the causes above info that its audit must have, and no others."""

from tests.support.journal import EVERY, POSTS
from tests.support.web import NOINDEX, Response, moved

STORIES = {}
INCIDENT_CODES = {"KEY_PAGE_BROKEN", "URL_LOST", "PAGES_REGRESSED", "ROBOTS_BLOCKS_CRAWLER"}
MANY = [f"/sighting-of-bird-{number}/" for number in range(300)]
LINKS = {"follow_links": True}
NOFOLLOW = '<meta name="robots" content="nofollow">'
NOTICE = Response("<!doctype html><title>Back soon</title><h1>Back soon</h1>")
DOWN = Response("Down", 503)
HIDDEN, KEY, LOST = "SITE_NOT_INDEXABLE error", "KEY_PAGE_BROKEN error", "URL_LOST error many at once"
FAILED = "FETCH_FAILED fatal"
COVERED, DROPPED = "SITE_SERVES_ONE_PAGE error same page", "URL_COUNT_DROPPED warning"


def story(tell):
    STORIES[tell.__name__] = tell
    return tell


def dated(posts):
    return [f"/2026{path}" for path in posts]


def regressed(pattern):
    return f"PAGES_REGRESSED warning {pattern}"


def canonical(url):
    return f'<link rel="canonical" href="{url}">'


def drop_sitemap(site, rules="User-agent: *\nAllow: /"):
    site.robots(rules, sitemaps=())
    del site.routes["/sitemap.xml"]


@story
def discouraged(site):
    site.day(pages=LINKS)
    site.write(EVERY, head='<meta name="robots" content="noindex, nofollow">', canonical="")
    drop_sitemap(site)
    site.day(f"{HIDDEN} noindex", pages=LINKS)
    site.day(f"{HIDDEN} noindex", revisit=POSTS)
    site.robots()
    site.publish(POSTS)
    site.day(pages=LINKS)


@story
def discouraged_by_robots(site):
    site.day()
    drop_sitemap(site, "User-agent: *\nDisallow: /")
    site.day(f"{HIDDEN} robots.txt")


@story
def sitemap_gone_alone(site):
    site.day()
    drop_sitemap(site)
    site.day("SITEMAP_NOT_FOUND error", DROPPED)


@story
def never_meant_for_search(site):
    site.write(EVERY, head=NOINDEX)
    drop_sitemap(site)
    site.day("SITEMAP_NOT_FOUND error", pages=LINKS)
    site.day("SITEMAP_NOT_FOUND error", pages=LINKS)


@story
def staging_canonicals(site):
    site.write(EVERY, canonical=canonical("https://staging.birds.test/PATH"))
    site.day(f"{HIDDEN} canonical")
    site.write(EVERY, canonical=canonical("https://www.birds.testPATH"))
    site.day("PAGE_CANONICAL_MISMATCH warning host", hosts=["birds.test"])


@story
def home_hidden(site):
    site.day()
    site.write(["/"], head=NOINDEX)
    site.day(KEY)
    site.answer(["/"], Response("Slow down", 429))
    site.day(KEY)
    site.write(["/"])
    site.day()


@story
def unlisted_home(site):
    site.list(POSTS)
    site.write(["/"], head=NOINDEX)
    site.day()
    site.write(["/"])
    site.day()
    site.answer(["/"], Response("Oops", 500))
    site.day(KEY)


@story
def home_forwards(site):
    site.day()
    site.write(["/en/"])
    site.answer(["/"], moved("/en/", 302))
    site.list(["/en/", *POSTS])
    site.day()
    site.write(["/"], canonical=canonical("/en/"))
    site.day()


@story
def key_pages(site):
    site.settings = {"key_pages": [POSTS[0], "/basket/"]}
    site.write(["/basket/"])
    site.day()
    for answer in (moved("/", 302), moved(POSTS[0]), Response("Gone", 410), Response("Oops", 500)):
        site.answer(POSTS[:1], answer)
        site.day(KEY)
    site.write(POSTS[:1], canonical=canonical(POSTS[1]))
    site.day(KEY)
    site.write(POSTS[:1])
    site.answer(["/basket/"], moved(POSTS[1]))
    site.day()
    site.robots("User-agent: *\nDisallow: /basket/")
    site.day(KEY)


@story
def key_page_on_a_bad_day(site):
    site.settings = {"key_pages": ["/basket/"]}
    site.write(["/basket/"])
    site.day()
    site.answer([*EVERY, "/basket/"], DOWN)
    site.day("PAGE_STATUS_ERROR error /")
    site.answer([*POSTS, "/basket/"], moved("/", 302))
    site.write(["/"], head=NOINDEX)
    site.day("SITE_SERVES_ONE_PAGE error same redirect")


@story
def hidden_and_accepted(site):
    site.write(EVERY, head=NOINDEX)
    site.day(ignore=["noindex"])


@story
def loops(site):
    site.routes |= {POSTS[0]: moved("/there/"), "/there/": moved(POSTS[0])}
    site.day("PAGE_REDIRECT_LOOP error")
    site.routes |= {POSTS[0]: moved("/0"), **{f"/{hop}": moved(f"/{hop + 1}") for hop in range(7)}}
    site.day()
    site.write(POSTS[:1])
    page, again = site.routes[POSTS[0]], Response(status=302, headers={"Location": POSTS[0], "Set-Cookie": "seen=1"})
    site.answer(POSTS[:1], lambda request, _: page if request.headers["Cookie"] else again)
    site.day("REDIRECT_NEEDS_COOKIE warning")


@story
def permalinks(site):
    site.day()
    site.publish(dated(POSTS))
    site.day(LOST)
    site.answer(POSTS, DOWN)
    site.day(LOST, revisit=POSTS)
    site.routes |= {path: moved(f"/2026{path}") for path in POSTS[2:]} | {POSTS[1]: Response("Gone", 410)}
    site.day(LOST, revisit=POSTS)
    site.day(LOST, after=27)
    site.day(after=1)


@story
def permalinks_undone(site):
    site.day()
    for posts, causes in ((dated(POSTS), [LOST]), (POSTS, []), (dated(POSTS), [LOST])):
        site.publish(posts)
        site.day(*causes)


@story
def permalinks_sent_home(site):
    site.day()
    site.publish(dated(POSTS))
    site.answer(POSTS, moved("/"))
    site.day(LOST)


@story
def permalinks_redirected(site):
    site.day()
    site.publish(dated(POSTS))
    site.routes |= {path: moved(f"/2026{path}") for path in POSTS}
    site.day()


@story
def permalinks_of_a_large_site(site):
    site.settings = {"pages": {"max_pages": 40}}
    site.publish(MANY)
    site.day()
    site.publish([*dated(MANY[:150]), *MANY[150:]])
    site.day(LOST)


@story
def dead_sitemap(site):
    site.robots(sitemaps=["/sitemap.xml", "/dead.xml"])
    site.day(FAILED)
    site.publish(dated(POSTS))
    site.day(LOST, FAILED)
    site.routes |= {path: moved(f"/2026{path}") for path in POSTS}
    site.day(FAILED, revisit=POSTS)
    site.list(["/", *dated(POSTS[:3])])
    site.day(FAILED, DROPPED)


@story
def second_page_down(site):
    """New posts push old ones to the second file, which cannot be read."""
    site.robots(sitemaps=["/sitemap.xml", "/page-2.xml"])
    site.answer(["/page-2.xml"], DOWN)
    for start in (12, 0):
        site.list(["/", *POSTS[start : start + 12]])
        site.day(FAILED)


@story
def failing_sitemaps(site):
    """One that has worked, and one that is new, may hold the URLs that are missing."""
    site.robots(sitemaps=["/sitemap.xml", "/dead.xml", "/posts.xml"])
    site.list(["/"])
    site.sitemap("/posts.xml", POSTS, lastmod=None)
    site.day(FAILED)
    del site.routes["/posts.xml"]
    site.day(FAILED)
    site.day(FAILED)
    site.robots(sitemaps=["/sitemap.xml", "/dead.xml", "/posts-1.xml"])
    site.day(FAILED)
    site.day(FAILED)


@story
def large_site_hidden_and_restored(site):
    site.settings = {"pages": {"max_pages": 100, **LINKS}}
    site.publish(MANY)
    site.day()
    site.write(["/", *MANY], head=NOINDEX)
    site.requests.clear()
    for _ in range(2):
        site.day(f"{HIDDEN} noindex", first=site.fetched(MANY))
    site.write(["/", *MANY])
    site.day(first=site.fetched(MANY))


@story
def hidden_today(site):
    site.write(EVERY, head=NOINDEX)
    site.day(f"{HIDDEN} noindex")


@story
def regressed_today(site):
    site.day()
    site.write(EVERY, description="")
    site.day(regressed("description"))


@story
def recheck_of_folders(site):
    site.settings = {"pages": LINKS}
    unlisted = [f"/{folder}/{name}/" for folder in ("tag", "misc") for name in "abcd"]
    site.write(unlisted)
    site.write(POSTS[:1], text="".join(f'<a href="{path}">More</a>' for path in unlisted))
    causes = "PAGE_NOT_IN_SITEMAP warning /misc/", "PAGE_NOT_IN_SITEMAP warning /tag/"
    site.day(*causes)
    site.day(*causes, is_recheck=True)


@story
def hidden_for_weeks(site):
    hidden_today(site)
    site.day(f"{HIDDEN} noindex", after=8)


@story
def rechecks_of_a_crawl(site):
    site.settings = {"pages": LINKS}
    links = ["/restored/", "/unlinked/", "/still-broken/", "/now-listed/", "/forgotten/"]
    for post, link in zip(POSTS, links, strict=False):
        site.write([post], text=f'<h1>NAME</h1><a href="{link}">More</a>')
    site.write(["/now-listed/", "/forgotten/", "/alone/"])
    site.list([*EVERY, "/alone/"])
    causes = "PAGE_LINK_BROKEN warning", "PAGE_NOT_IN_SITEMAP warning", "PAGE_ORPHAN warning"
    site.day(*causes)
    site.write(["/restored/", POSTS[1]])
    site.list([*EVERY, "/alone/", "/now-listed/"])
    site.day(*causes, is_recheck=True, revisit=[*links[:3], *POSTS[:3]])
    site.day(*causes, is_recheck=True, revisit=[links[2], POSTS[2]])


@story
def renamed(site):
    site.day()
    site.publish([f"/guides{POSTS[0]}", *POSTS[1:]])
    site.day("URL_LOST warning has a successor")
    site.answer(POSTS[:1], moved("/nowhere/"))
    site.day("URL_LOST warning has a successor", revisit=POSTS[:1])
    site.answer(POSTS[:1], moved(f"/guides{POSTS[0]}"))
    site.day(revisit=POSTS[:1])


@story
def a_few_deleted(site):
    site.day()
    site.publish([*POSTS[4:], "/winter-wren/", "/spring-wren-2/"])
    site.day()


@story
def many_withdrawn(site):
    site.day()
    site.publish(POSTS[12:])
    site.answer(POSTS[:12], Response("Gone", 410))
    site.day(DROPPED)


@story
def dead_entries_cleared(site):
    site.answer(POSTS[:12], Response("No such page", 404))
    site.day("PAGE_STATUS_ERROR error")
    site.publish(POSTS[12:])
    site.day(DROPPED)


@story
def job_board(site):
    for number, causes in enumerate(([], [LOST], [LOST], [], [])):
        site.publish(MANY[12 * number :][:24])
        site.day(*causes)


@story
def regressions(site):
    site.day()
    for pattern, parts in {
        "canonical": {"canonical": ""},
        "title": {"title": ""},
        "description": {"description": ""},
        "shared title": {"title": "<title>Untitled</title>"},
        "nofollow": {"head": NOFOLLOW},
        "text": {"text": "<h1>NAME</h1>"},
    }.items():
        site.write(EVERY, **parts)
        site.day(regressed(pattern))
        site.write(EVERY)
        site.day()


@story
def regression_lasts(site):
    site.day()
    site.answer(EVERY, NOTICE)
    site.day(COVERED)
    site.write(EVERY, title="<title>Untitled</title>")
    site.day(regressed("shared title"))
    site.day(regressed("shared title"), after=29)
    site.day(after=1)


@story
def regression_of_a_folder(site):
    site.publish([*dated(POSTS[:12]), *MANY[:40]])
    site.day()
    site.write([*dated(POSTS[:9]), *MANY[:5]], description="")
    site.day()
    site.write(dated(POSTS[:12]), canonical="")
    site.day(regressed("canonical"))


@story
def harmless_edits(site):
    site.write(EVERY, title="<title>Birds</title>")
    site.day()
    site.write(EVERY, title="<title>The Bird Journal</title>")
    site.day()
    site.write(EVERY)
    site.day()
    site.write(EVERY, title="<title>The NAME | Journal</title>", text="<h1>NAME</h1><p>" + "It sang at NAME. " * 20)
    site.day()


@story
def crawlers_shut_out(site):
    old, everyone = "User-agent: CCBot\nDisallow: /\n\n", "User-agent: *\nDisallow: /cart"
    site.robots(old + everyone)
    site.day()
    del site.routes["/robots.txt"]
    site.day()
    site.robots(f"{old}User-agent: GPTBot\nDisallow: /\nAllow: /blog/\n\nUser-agent: AhrefsBot\nDisallow: /")
    site.day()
    site.robots(f"{old}User-agent: GPTBot\nUser-agent: Bingbot\nDisallow: /\nAllow: /ads.txt\n\n{everyone}")
    site.day("ROBOTS_BLOCKS_CRAWLER warning bingbot, gptbot")
    site.day("ROBOTS_BLOCKS_CRAWLER warning bingbot, gptbot", after=60)
    site.robots(old + everyone)
    site.day()


@story
def everyone_shut_out(site):
    site.day()
    site.robots("User-agent: *\nDisallow: /")
    site.day(f"{HIDDEN} robots.txt")


@story
def rechecks(site):
    """The pages of a recheck are nearly all faulty, which says nothing about the site."""
    site.publish(MANY[:120])
    site.list(MANY[:120])
    site.write(MANY[:70], head=NOINDEX)
    site.day("PAGE_META_ROBOTS_NOINDEX warning")
    site.day("PAGE_META_ROBOTS_NOINDEX warning", revisit=MANY[:70], is_recheck=True)
    site.answer(MANY[:120], NOTICE)
    site.day(COVERED, "PAGE_META_ROBOTS_NOINDEX warning", revisit=MANY[:70], is_recheck=True)
    site.write(MANY[:120])
    site.day(revisit=MANY[:70], is_recheck=True)


@story
def accidents(site):
    site.write(POSTS[:1], canonical=canonical(POSTS[5]))
    site.day("PAGE_CANONICAL_MISMATCH warning")
    site.answer(POSTS[1:2], moved("/"))
    site.write(POSTS[2:3], head=NOINDEX)
    site.robots(f"User-agent: *\nDisallow: {POSTS[3]}")
    site.day(
        "PAGE_CANONICAL_MISMATCH warning",
        "PAGE_META_ROBOTS_NOINDEX warning",
        "PAGE_STATUS_REDIRECT warning to the home page",
        f"ROBOTS_DISALLOWED warning Disallow: {POSTS[3]}",
    )


@story
def whole_site_first(site):
    site.settings = {"key_pages": POSTS[:1]}
    site.day()
    site.answer(POSTS[:5], Response("No such page", 404))
    site.day(KEY, "PAGE_STATUS_ERROR error")
    site.robots("User-agent: *\nDisallow: /")
    site.day(f"{HIDDEN} robots.txt", "PAGE_STATUS_ERROR error")


@story
def linked(site):
    site.publish(POSTS[:2])
    site.write(POSTS[:1], text='<a href="/old/">Deeper</a> <a href="PATH">Here</a>')
    site.routes["/old/"] = moved("/deep/")
    site.write(["/deep/", "/alone/"])
    site.list(["/", *POSTS[:2], "/deep/", "/alone/"])
    site.day("PAGE_ORPHAN warning", pages=LINKS)


@story
def migration_reverted(site):
    permalinks_redirected(site)
    site.publish(POSTS)
    site.day(LOST, after=5)


@story
def recurring_event(site):
    for week in ("2027-01-10", "2027-01-17"):
        site.publish([f"/events/{week}/dawn-walk/", *POSTS])
        site.day()


@story
def discouraged_and_declared(site):
    site.day()
    site.write(EVERY, head=NOINDEX)
    del site.routes["/sitemap.xml"]
    site.day(f"{HIDDEN} noindex")


@story
def notice_without_a_sitemap(site):
    site.day()
    drop_sitemap(site)
    site.answer(EVERY, NOTICE)
    site.otherwise = lambda request, _: Response("No", 404) if "." in request.path or "map" in request.path else NOTICE
    site.day(COVERED, "SITEMAP_NOT_FOUND error", DROPPED)


@story
def titles_that_stay_bad(site):
    site.publish([f"/{language}{path}" for language in ("de", "en", "fr", "it") for path in POSTS[:5]])
    site.day()
    for title in ("Untitled", "Untitled | Journal"):
        site.write(site.posts, title=f"<title>{title}</title>")
        site.day(regressed("shared title"))
    site.answer(site.posts, Response("No such page", 404))
    site.day("PAGE_STATUS_ERROR error /", regressed("shared title"))


@story
def key_pages_in_disguise(site):
    site.settings = {"key_pages": ["/tv/", "/en/pricing/"]}
    site.write(["/en/"])
    for path, answer in (("/tv/", moved("/")), ("/en/pricing/", moved("/en/")), ("/", Response("")), ("/", None)):
        site.write(["/", "/tv/", "/en/pricing/"])
        site.day()
        site.write([path], canonical=canonical(POSTS[0]))
        site.routes[path] = answer or site.routes[path]
        site.day(KEY)


@story
def all_down(site):
    site.robots("User-agent: *\nAllow: /")
    site.day()
    site.robots("User-agent: GPTBot\nDisallow: /")
    site.answer(EVERY, DOWN)
    site.day("PAGE_STATUS_ERROR error /", "ROBOTS_BLOCKS_CRAWLER warning gptbot")
    site.answer(["/robots.txt"], Response("Forbidden", 403))
    site.day("PAGE_STATUS_ERROR error /", "ROBOTS_BLOCKS_CRAWLER warning gptbot")
