"""Listed images and thumbnails that do not exist."""

import pytest

from sitemap_ingest.api.sources import plan_sources, with_pages
from sitemap_ingest.collect.audit import collect_audit
from sitemap_ingest.collect.pages.media import SAMPLE_SIZE
from sitemap_ingest.settings.pages import PageInspection
from sitemap_ingest.storage.audits import AuditStore
from tests.support.commands import LOOPBACK, command
from tests.support.folders import BASE, write_files
from tests.support.judge import Judged, land_site
from tests.support.together import together
from tests.support.walls import wall
from tests.support.web import Response, moved
from tests.support.xml import url, urlset

pytestmark = pytest.mark.slow

JPEG = Response(b"\xff\xd8\xff", content_type="image/jpeg")
PAGES = [f"/tea-{number}" for number in range(6)]
BROKEN = "select evidence.excerpt from findings where code = 'MEDIA_URL_BROKEN' order by all"
HISTORY = "select state from finding_history where code = 'MEDIA_URL_BROKEN'"
CHECK = "select status from checks where code = 'MEDIA_URL_BROKEN'"


def images(*locs):
    return "".join(f"<image:image><image:loc>{loc}</image:loc></image:image>" for loc in locs)


def video(thumbnail):
    fields = {"thumbnail_loc": thumbnail, "title": "Tea", "description": "Tea", "content_loc": f"{BASE}/tea.mp4"}
    return (
        f"<video:video>{''.join(f'<video:{name}>{text}</video:{name}>' for name, text in fields.items())}</video:video>"
    )


def gallery(site, paths, more="", rules="User-agent: *\nAllow: /"):
    """A site whose first page lists these images."""
    site.robots(rules)
    for path in PAGES:
        site.page(path, f"<h1>{path}</h1><p>All about {path}.")
    first = url(site.url + PAGES[0], more=images(*(site.url + path for path in paths)) + more)
    site.document("/sitemap.xml", urlset(first, *(url(site.url + path) for path in PAGES[1:])))


def photos(site, count):
    served = {f"/{number}.jpg": JPEG for number in range(count)}
    site.routes |= served
    return list(served)


def asked(site):
    return [request.path for request in site.requests if request.path.endswith(".jpg")]


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (Response(status=404), "failed"),
        (Response(status=410), "failed"),
        (moved("/nowhere.jpg"), "failed"),
        (JPEG, "passed"),
        (Response(b"\xff" * 3_000_000, content_type="image/jpeg"), "passed"),
        (Response(status=403), "not_run"),
        (Response(status=429), "not_run"),
        (Response(status=503), "not_run"),
        (Response("<p>Back soon."), "not_run"),
        (wall(404), "not_run"),
    ],
)
@together
def test_only_a_definite_answer_counts(days, site, answer, status):
    gallery(site, ["/leaf.jpg"])
    site.routes["/leaf.jpg"] = answer
    judged = yield days.audit()

    assert judged.sql(CHECK) == [(status,)]
    assert judged.sql("select bytes < 20000 from coverage") == [(True,)]


@together
def test_an_entry_has_one_finding_for_its_images_and_one_for_its_thumbnails(days, site):
    gallery(site, [*photos(site, 1), "/a.jpg", "/b.jpg"], video(f"{site.url}/still.jpg"))
    judged = yield days.audit()

    assert judged.sql("select message from findings where code = 'MEDIA_URL_BROKEN' order by all") == [
        (f"The image {site.url}/a.jpg does not exist (404). The entry has 2 files with a fault of this kind.",),
        (f"The thumbnail {site.url}/still.jpg does not exist (404).",),
    ]


def test_the_sample_is_small_stable_and_bound_by_the_settings(site, tmp_path):
    def audit(**pages):
        site.requests.clear()
        land_site(tmp_path, site, pages=pages)
        return asked(site)

    gallery(site, photos(site, 100))
    sample = audit()
    assert (len(set(sample)), audit()) == (SAMPLE_SIZE, sample)
    assert audit(max_requests=len(PAGES) + 3) == sample[:2]  # The home page costs one.
    assert audit(max_pages=0) == []

    foreign = images(f"http://localhost:{site.port}/foreign.jpg")
    gallery(site, ["/private/a.jpg", "/skip/a.jpg", "/away.jpg"], foreign, "User-agent: *\nDisallow: /private/")
    site.routes["/away.jpg"] = moved("/private/b.jpg")
    assert audit(exclude=["/skip/"]) == ["/away.jpg"]


@together
def test_a_finding_outlasts_the_sample_and_all_that_is_no_answer(days, site):
    gallery(site, ["/leaf.jpg"])
    days.audit()
    gallery(site, ["/leaf.jpg", *photos(site, 900)])
    site.requests.clear()
    days.audit()
    assert len(asked(site)) == SAMPLE_SIZE + 1
    for answer in (Response(status=403), Response("<p>Back soon.")):
        site.routes["/leaf.jpg"] = answer
        days.audit()
    routes, site.routes, site.otherwise = site.routes, {}, Response(status=503)
    days.audit()
    site.routes = routes
    judged = yield days.audit(pages={"max_pages": 0})
    assert judged.sql(HISTORY) == [("open",)]

    site.routes["/leaf.jpg"] = JPEG
    judged = yield days.audit()
    assert judged.sql(HISTORY) == [("resolved",)]


@together
def test_a_blanket_raises_and_resolves_nothing(days, site):
    gallery(site, [*photos(site, 1), "/leaf.jpg"])
    days.audit()
    site.routes |= dict.fromkeys(PAGES, Response("<title>Back soon</title><p>We are away.")) | {
        "/0.jpg": site.otherwise
    }
    judged = yield days.audit()

    assert (judged.sql(BROKEN), judged.sql(HISTORY)) == ([], [("not_rechecked",)])


def test_a_folder_is_asked_for_every_image_that_a_static_host_would_serve(tmp_path):
    sound = ["/leaf.jpg?w=800#top", "/gr%C3%BCn%20tee.png", "/grün tee.png", "/a+b.png", "/_ipx/w_1/leaf.jpg"]
    unknown = ["/_next/image?url=%2Fa.jpg", "/cdn-cgi/image/w=80/a.jpg", "/_ipx/w_2/a.jpg", "/img.php?f=a.jpg", "/og/1"]
    missing = ["/Leaf.jpg", "/a.jpg?w=1", "/page.jpg", "/a%2520b.png", *(f"/{number}.webp" for number in range(60))]
    locs = [*(BASE + path for path in (*sound, *unknown, *missing)), "https://cdn.example.com/a.jpg", "/relative.jpg"]
    files = dict.fromkeys(["index.html", "leaf.jpg", "grün tee.png", "a+b.png", "a b.png", "_ipx/w_1/leaf.jpg"], "x")
    files |= {"page.jpg/index.html": "x"}
    files["sitemap.xml"] = urlset(*(url(f"{BASE}/?{number}", more=images(loc)) for number, loc in enumerate(locs)))
    folder = write_files(tmp_path / "public", files)
    plan = with_pages(plan_sources(folder, base_url=BASE, offline=True), PageInspection(sample=1))
    store = AuditStore(tmp_path)
    judged = Judged([store.stored(plan.site_id, "1", collect_audit(plan, store))])

    assert judged.sql(BROKEN) == sorted((BASE + path,) for path in missing)


def test_a_baseline_calls_a_finding_gone_only_when_its_image_is_served(site, tmp_path):
    def audit(*options):
        known = ("--baseline", tmp_path / "known.txt")
        return command("audit", f"{site.url}/sitemap.xml", *LOOPBACK, "--inspect-pages", "all", *known, *options).out

    gallery(site, ["/leaf.jpg"])
    audit("--update-baseline")
    site.routes["/leaf.jpg"] = Response(status=403)
    assert "0 gone, 1 not checked this time." in audit()
    site.routes["/leaf.jpg"] = JPEG
    assert " 1 gone." in audit()
