"""Pages that have not changed are neither downloaded, parsed nor stored again, and a 304 hides no fault."""

from dataclasses import replace

import pytest

from sitemap_ingest.collect.pages import copies
from sitemap_ingest.collect.pages.reader import PageReader
from sitemap_ingest.contracts.pages import READINGS
from tests.support.teashop import PATHS, Shop
from tests.support.web import NOINDEX, Response, moved

MONDAY, TUESDAY = "Mon, 05 May 2025 09:00:00 GMT", "Tue, 06 May 2025 09:00:00 GMT"
OF_THE_CHECK = ("checked_at", "response_ms", "comparison", "seen_at")


@pytest.fixture
def shop(site):
    site.page("/about")
    return Shop(site)


def noindexed(crawled):
    return {path for path, page in crawled.pages.items() if "noindex" in [each["value"] for each in page["directives"]]}


def facts(rows):
    return {
        path: {name: value for name, value in row.items() if name not in OF_THE_CHECK and "previous" not in name}
        for path, row in rows.items()
    }


@pytest.mark.parametrize(("etag", "date"), [(None, None), ('W/"1"', None), ('"1-gzip"', None), (None, MONDAY)])
def test_an_unchanged_site_is_asked_for_every_page_and_sends_a_tenth(shop, crawl, etag, date):
    shop.etag, shop.date = etag, date
    head = '<meta name="robots" content="unavailable_after: 2090-01-01"><script src="/private/a.js"></script>'
    shop.site.robots("User-agent: *\nDisallow: /private/")
    shop.write(PATHS, head=head, X_Robots_Tag="noarchive", Link='</de>; rel=alternate; hreflang="de"')
    first = crawl(content=True)
    shop.downloaded()

    second = crawl(content=True)

    assert len(shop.downloaded()) == 12
    assert (second.coverage["not_modified"], second.coverage["stale_validator_url"]) == (108, None)
    assert facts(second.pages) == facts(first.pages)
    assert facts(second.contents) == facts(first.contents)
    assert second.contents[PATHS[0]]["seen_at"] > first.contents[PATHS[0]]["seen_at"]
    assert second.stored.parts(READINGS) == first.stored.parts(READINGS)


def test_ten_audits_download_every_page(shop, crawl):
    crawl()
    shop.downloaded()

    days = [crawl() and shop.downloaded() for _ in range(10)]

    assert sorted(path for day in days for path in day) == sorted(PATHS)


def test_key_pages_open_findings_and_at_least_ten_others_are_downloaded(shop, crawl):
    shop.site.sitemap("/sitemap.xml", PATHS[:30])
    crawl()
    shop.downloaded()

    crawl({"key_pages": PATHS[:3]}, open_findings=PATHS[3:8])

    downloaded = shop.downloaded()
    assert downloaded >= set(PATHS[:8])
    assert len(downloaded) == 18


def test_the_same_bytes_are_not_parsed_again(site_listing, crawl, monkeypatch):
    site = site_listing(PATHS)
    crawl()
    site.page(PATHS[0], "<p>News.</p>")
    parsed, read = [], PageReader.read
    monkeypatch.setattr(PageReader, "read", lambda self, page: parsed.append(page.url) or read(self, page))

    crawl()

    assert [url for url in parsed if "/tea/" in url] == [site.url + PATHS[0]]


def test_an_honest_edit_or_deletion_leaves_the_other_pages_alone(shop, crawl):
    crawl()
    shop.write(PATHS[:20], head=NOINDEX)
    shop.site.routes.update(dict.fromkeys(PATHS[20:40], Response("Gone", 404)))

    second = crawl()

    assert noindexed(second) == set(PATHS[:20])
    assert second.contents.keys() == {"/about", *PATHS[:20], *PATHS[40:]}
    assert second.coverage["stale_validator_url"] is None
    assert second.coverage["not_modified"] > 60


def test_a_nonce_is_no_change(shop, crawl):
    shop.etag = '"1"'
    shop.write(PATHS, head="<!-- 1 -->", Link="</a.css?n=1>; rel=preload")
    crawl()
    shop.write(PATHS, head="<!-- 2 -->", Link="</a.css?n=2>; rel=preload")

    assert crawl().coverage["not_modified"] == 108


def test_the_headers_of_a_304_replace_the_stored_ones_and_others_stay(shop, crawl):
    shop.etag = '"1"'
    shop.write(PATHS, X_Robots_Tag="all", Link="</de>; rel=alternate; hreflang=de")
    crawl()
    shop.downloaded()
    shop.on_304 = {"X-Robots-Tag": "noindex"}

    second = crawl()

    assert noindexed(second) == set(PATHS) - shop.downloaded()
    assert {(len(second.pages[path]["directives"]), len(second.pages[path]["alternates"])) for path in PATHS} == {
        (1, 1)
    }


@pytest.mark.parametrize("validator", [{"etag": '"1"'}, {"date": MONDAY}])
@pytest.mark.parametrize("change", [{"head": NOINDEX}, {"X_Robots_Tag": "noindex"}])
def test_a_change_behind_an_unchanged_validator_has_every_page_downloaded(shop, crawl, validator, change):
    vars(shop).update(validator)
    crawl()
    shop.write(PATHS, **change)

    second = crawl()

    assert noindexed(second) == set(PATHS)
    assert second.coverage["stale_validator_url"].removeprefix(shop.site.url) in PATHS
    assert (second.coverage["not_modified"], second.coverage["skipped"]) == (0, 0)
    assert noindexed(crawl()) == set(PATHS)


def test_an_etag_that_only_turns_weak_is_no_new_validator(shop, crawl):
    def answer(request, handler):
        is_known = (request.headers["If-None-Match"] or "").removeprefix("W/") == '"1"'
        return Response(status=304) if is_known else replace(shop.pages[request.path], headers={"ETag": 'W/"1"'})

    shop.etag = '"1"'
    crawl()
    shop.write(PATHS, head=NOINDEX)
    shop.site.routes.update(dict.fromkeys(PATHS, answer))

    assert noindexed(crawl()) == set(PATHS)


def test_one_late_control_takes_back_the_304s_before_it(shop, crawl):
    shop.etag = '"1"'
    shop.site.routes["/about"] = shop.answer_to
    shop.write(["/about"])
    crawl()
    shop.write(["/about"], head=NOINDEX)
    shop.downloaded()

    second = crawl(open_findings=["/about"])

    assert shop.downloaded() == set(PATHS)
    assert (noindexed(second), second.coverage["attempted"]) == ({"/about"}, len(second.pages))


@pytest.mark.parametrize("answer", [Response("No template", 404), moved("/about")])
def test_a_failure_that_only_a_download_meets_is_found_on_every_page(shop, crawl, answer):
    shop.etag = '"1"'
    crawl()
    shop.pages = dict.fromkeys(PATHS, answer)

    assert {page["http_status"] for path, page in crawl().pages.items() if path in PATHS} == {answer.status}


def test_a_rollback_to_an_older_date_is_found(shop, crawl):
    def answer(request, handler):
        is_known = request.headers["If-Modified-Since"] == TUESDAY
        return (
            Response(status=304) if is_known else replace(shop.pages[request.path], headers={"Last-Modified": MONDAY})
        )

    shop.date = TUESDAY
    crawl()
    shop.write(PATHS, head=NOINDEX)
    shop.site.routes.update(dict.fromkeys(PATHS, answer))

    assert noindexed(crawl()) == set(PATHS)


def test_a_304_that_could_not_be_confirmed_within_the_budget_is_not_recorded(shop, crawl):
    shop.etag = '"1"'
    crawl()
    shop.write(PATHS, head=NOINDEX)

    second = crawl(max_requests=40, concurrency=1)

    assert set(PATHS) & second.pages.keys() == noindexed(second) != set()


def test_a_page_that_failed_is_downloaded_before_it_counts_as_fine(shop, crawl):
    crawl()
    shop.site.routes.update(dict.fromkeys(PATHS[:20], Response("Broken", 500)))
    crawl()
    shop.write(PATHS[:20])
    shop.downloaded()

    crawl()

    assert shop.downloaded() >= set(PATHS[:20])


@pytest.mark.parametrize("settings", [{"ignore_selectors": [".ad"]}, {"content": True}, {"user_agent": "other"}, {}])
def test_other_settings_or_a_new_parser_have_every_page_downloaded(shop, crawl, monkeypatch, settings):
    crawl()
    shop.downloaded()
    if not settings:
        monkeypatch.setattr(copies, "PAGE_PARSER_VERSION", copies.PAGE_PARSER_VERSION + 1)

    crawl(**settings)

    assert shop.downloaded() == set(PATHS)


def test_damaged_readings_are_downloaded_again(shop, crawl):
    first = crawl()
    for path in first.stored.parts(READINGS):
        path.write_bytes(path.read_bytes()[:200])

    assert facts(crawl().contents) == facts(first.contents)


def test_a_file_that_is_no_page_is_revalidated_too(site, crawl):
    site.sitemap("/sitemap.xml", PATHS)
    site.routes.update(dict.fromkeys(PATHS, Response(b"%PDF", content_type="application/pdf", has_etag=True)))
    first, second = crawl(), crawl()

    assert second.coverage["not_modified"] == 108
    assert facts(second.pages) == facts(first.pages)


def test_the_links_of_an_unchanged_page_are_followed(shop, crawl):
    for number, path in enumerate(PATHS):
        shop.write([path], f'<a href="/brew/{number}">How to brew it</a>')
        shop.site.page(f"/brew/{number}", f'<a href="/pot/{number}">Pot</a>').has_etag = True

    first, second = crawl(max_pages=300), crawl(max_pages=300)

    assert second.coverage["not_modified"] > 200
    assert second.selected("linked") == first.selected("linked")
    assert len(second.pages) == 300


def test_daily_edits_leave_few_files_and_the_latest_text(shop, crawl):
    for day in range(14):
        shop.write(PATHS[day : day + 1], f"Edited on day {day}.")
        latest = crawl(content=True)

    assert len(latest.stored.parts(READINGS)) <= 9
    assert [latest.contents[path]["sections"][0]["text"].split(".")[0] for path in PATHS[:15]] == [
        *(f"Edited on day {day}" for day in range(14)),
        "A fine tea",
    ]


@pytest.mark.parametrize("status", [400, 403, 412, 500])
def test_a_server_that_fails_on_conditions_has_no_broken_page(shop, crawl, status):
    def answer(request, handler):
        return Response("No", status) if request.headers["If-None-Match"] else shop.answer_to(request, handler)

    crawl()
    shop.site.routes.update(dict.fromkeys(PATHS, answer))

    assert {page["http_status"] for path, page in crawl().pages.items() if path in PATHS} == {200}


def test_the_same_bytes_with_another_status_keep_their_content(shop, crawl):
    first = crawl()
    shop.pages = {path: replace(page, status=203) for path, page in shop.pages.items()}

    assert facts(crawl().contents) == facts(first.contents)


def test_the_page_that_a_key_page_redirects_to_is_downloaded(shop, crawl):
    shop.etag = '"1"'
    shop.site.routes["/shop"] = moved(PATHS[0])
    for _ in range(3):
        crawl({"key_pages": ["/shop"]})
        assert PATHS[0] in shop.downloaded()
    shop.write(PATHS[:1], head=NOINDEX)

    assert noindexed(crawl({"key_pages": ["/shop"]})) == {"/shop", PATHS[0]}


def test_no_304_is_believed_when_downloads_get_no_answer(shop, crawl):
    shop.etag = '"1"'
    crawl()
    early = Response(status=304)
    shop.site.routes.update(
        dict.fromkeys(PATHS, lambda request, _: early if request.headers["If-None-Match"] else None)
    )

    assert {page["http_status"] for path, page in crawl().pages.items() if path in PATHS} == {None}


def test_a_passing_error_does_not_make_validators_stale(shop, crawl):
    crawl()
    errors = [Response("Busy", 503)]
    shop.site.routes[PATHS[0]] = lambda request, handler: errors.pop() if errors else shop.answer_to(request, handler)

    assert crawl(open_findings=PATHS[:1]).coverage["stale_validator_url"] is None


def test_an_audit_that_is_cut_short_has_its_ten_controls(shop, crawl):
    crawl()
    shop.downloaded()

    assert crawl(max_requests=25, concurrency=1).coverage["not_modified"] > 10
    assert len(shop.downloaded()) >= 10
