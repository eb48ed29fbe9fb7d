"""`pause: auto` against servers of a fixed capacity."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean, median
from urllib.request import ProxyHandler, build_opener

import pytest

from sitemap_ingest.collect.pages import pace as pace_module
from sitemap_ingest.collect.pages.pace import AutoPace
from sitemap_ingest.net.reply import Reply
from sitemap_ingest.settings.pages import DEFAULT_PAUSE
from tests.support.web import Response

SERVICE_SECONDS = 0.1


def after(pace, count, seconds=lambda at_once: 0.1):
    """Return the number of requests at once after each of `count` replies."""
    history = []
    for _ in range(count):
        answer = Reply(url="", final_url="", requests=1, elapsed=seconds(pace.at_once))
        pace.ask(lambda on_overload, answer=answer: answer)
        history.append(pace.at_once)
    return history


def test_it_starts_at_the_default_pace_and_rises_to_the_concurrency():
    pace = AutoPace(16)
    assert (pace.pause, pace.at_once) == (DEFAULT_PAUSE, 1)

    history = after(pace, 300)

    assert (pace.pause, pace.at_once, max(history)) == (0, 16, 16)


@pytest.mark.parametrize("workers", [1, 2, 4, 8, 20])
def test_it_settles_near_the_number_of_workers(workers):
    history = after(AutoPace(64), 6000, lambda at_once: 0.1 * max(at_once / workers, 1))[1000:]

    assert 0.9 * workers <= fmean(history) <= 1.3 * workers


@pytest.mark.parametrize("seed", range(20))
def test_a_mix_of_fast_and_slow_pages_is_no_sign_of_load(seed):
    chance = random.Random(seed)

    history = after(AutoPace(16), 6000, lambda at_once: chance.choice([0.01, 0.02, 0.05, 0.4]))

    assert fmean(history[1000:]) > 8


def test_a_site_that_slows_down_by_itself_gets_pauses_and_later_its_pace_back():
    pace = AutoPace(8)
    after(pace, 200)

    after(pace, 80, lambda at_once: 0.5)
    assert (pace.at_once, pace.pause) == (1, 1.0)

    after(pace, 900, lambda at_once: 0.5)
    assert (pace.at_once, pace.pause) == (8, 0)


def test_a_refusal_halves_the_pace_once_for_all_requests_that_were_under_way():
    pace = AutoPace(16)
    after(pace, 300)
    began_at = time.monotonic()

    for _ in range(16):
        pace.ask(lambda on_overload: on_overload(began_at) or Reply(url="", final_url="", requests=2))

    assert pace.at_once == 8


class Workers:
    """A route that serves each request for a fixed time, with this many workers and a queue in front of them."""

    def __init__(self, count):
        self.starts, self._pool = [], ThreadPoolExecutor(count)

    def __call__(self, request, handler):
        if request.path != "/visit":
            self.starts.append(time.monotonic())
        self._pool.submit(time.sleep, SERVICE_SECONDS).result()
        return Response(b"%PDF", content_type="application/pdf")


def listing(site, count, route):
    paths = [f"/{number}" for number in range(count)]
    site.sitemap("/sitemap.xml", paths)
    site.routes.update(dict.fromkeys([*paths, "/visit"], route))


@pytest.mark.slow
def test_it_uses_most_of_a_server_and_does_not_double_a_visitors_wait(site, crawl):
    workers, waits, is_over = Workers(4), [], threading.Event()
    listing(site, 500, workers)

    def visit():
        while not is_over.wait(0.37):
            began_at = time.monotonic()
            build_opener(ProxyHandler({})).open(f"{site.url}/visit").close()
            waits.append(time.monotonic() - began_at)

    with ThreadPoolExecutor(1) as visitor:
        visitor.submit(visit)
        try:
            crawl(pause="auto", concurrency=32)
        finally:
            is_over.set()

    settled = workers.starts[100:]
    assert len(settled) * SERVICE_SECONDS / (settled[-1] - settled[0]) / 4 > 0.6
    assert median(waits) < 2 * SERVICE_SECONDS


@pytest.mark.parametrize("status", [429, 503])
def test_a_rate_limit_costs_no_page(site, crawl, monkeypatch, status):
    monkeypatch.setattr(pace_module, "DEFAULT_PAUSE", 0.04)
    served, lock = [], threading.Lock()

    def limited(request, handler):
        with lock:
            if len(served) >= 10 and time.monotonic() - served[-10] < 0.2:
                return Response("Slow down", status)
            served.append(time.monotonic())
        return Response(b"%PDF", content_type="application/pdf")

    listing(site, 150, limited)

    crawled = crawl({"request": {"retry": {"max_tries": 3, "backoff_min": 0.2}}}, pause="auto", concurrency=16)

    assert len(served) == 150
    assert crawled.coverage["requests"] < 175


def test_it_keeps_to_the_crawl_delay(site, crawl, monkeypatch):
    monkeypatch.setattr(pace_module, "DEFAULT_PAUSE", 0)
    starts = []
    site.robots("User-agent: *\nCrawl-delay: 0.05")
    listing(site, 40, lambda request, handler: starts.append(time.monotonic()) or Response("A page"))

    crawl(pause="auto")

    assert starts[-1] - starts[0] > 35 * 0.05


@pytest.mark.parametrize(("tries", "longest_pause"), [(3, 0), (1, DEFAULT_PAUSE)])
def test_a_few_pages_that_always_fail_never_make_it_slower_than_the_default(tries, longest_pause):
    pace, pauses = AutoPace(4), []
    after(pace, 100)

    def broken(on_overload):
        for _ in range(tries):
            on_overload(time.monotonic())
        return Reply(url="", final_url="", status=503, error_class="http_status", requests=tries)

    for _ in range(50):
        after(pace, 30)
        pace.ask(broken)
        pauses.append(pace.pause)

    assert max(pauses) <= longest_pause


def test_a_server_that_sheds_load_costs_no_page(site, crawl, monkeypatch):
    monkeypatch.setattr(pace_module, "DEFAULT_PAUSE", 0.04)
    workers = threading.Semaphore(2)

    def shedding(request, handler):
        if not workers.acquire(blocking=False):
            return Response("Bad gateway", 502)
        time.sleep(0.03)
        workers.release()
        return Response(b"%PDF", content_type="application/pdf")

    listing(site, 200, shedding)

    crawled = crawl({"request": {"retry": {"max_tries": 3, "backoff_min": 0.3}}}, pause="auto", concurrency=16)

    assert [page["error"] for path, page in crawled.pages.items() if path != "/" and page["error"]] == []
