import socket
import sys

import pytest

from sitemap_ingest.errors import SettingsError
from tests.support.web import Response, moved

pytestmark = pytest.mark.slow

APP = """
fetch("/text.json").then(answer => answer.json()).then(data => {
    document.body.innerHTML = `<main><h1>${data.title}</h1><p>Built.</p><a href="/built">More</a></main>`;
    document.head.insertAdjacentHTML("beforeend", '<meta name="robots" content="noindex">');
});
"""


def serve_app(site):
    site.sitemap("/sitemap.xml", ["/"])
    for path in ("/", "/built"):
        site.page(path, '<img src="/photo.png"><script src="/app.js"></script>')
    site.routes["/app.js"] = moved("/app-1.js")
    site.routes["/app-1.js"] = Response(APP, content_type="text/javascript")
    site.routes["/text.json"] = Response('{"title": "Café"}', content_type="application/json")


def test_content_and_links_are_the_rendered_ones_and_survive_a_failed_render(site, crawl):
    serve_app(site)
    crawl()
    site.requests.clear()

    rendered = crawl(render=True, content=True)

    assert rendered.contents["/"]["title"] == "Café"
    assert rendered.contents["/"]["sections"] == [{"heading": None, "text": "Built.\nMore"}]
    assert rendered.selected("linked") == {"/built"}
    assert rendered.pages["/"]["directives"] == []
    assert rendered.coverage["caps_hit"] == []
    assert [len(site.statuses(path)) for path in ("/", "/built", "/app-1.js", "/photo.png")] == [1, 1, 1, 0]

    site.routes["/text.json"] = Response("Down", 503)
    failed = crawl(render=True, content=True)

    assert failed.coverage["caps_hit"] == ["render_failed"]
    assert (failed.contents["/"]["title"], failed.contents["/"]["is_carried"]) == ("Café", True)
    assert failed.pages["/"]["content_hash"] is None


def test_no_request_of_the_browser_gets_past_the_guard(site, make_site, crawl):
    private = make_site("127.0.0.2")
    with socket.create_server(("127.0.0.2", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.2", 0))
        bare, stun = (f"127.0.0.2:{listener.getsockname()[1]}" for listener in (tcp, udp))
        attempts = [
            f'fetch("{private.url}/fetch")',
            'fetch("/bounce")',
            'fetch("/private/data")',
            'fetch("/orders", {method: "POST"})',
            f'new WebSocket("ws://{bare}/")',
            f'new EventSource("{private.url}/events")',
            f'navigator.sendBeacon("{private.url}/beacon")',
            'navigator.serviceWorker.register("/worker.js")',
            'new Worker("/worker.js")',
            f'window.open("{private.url}/popup")',
            f'new WebTransport("https://{stun}/")',
            f'const peer = new RTCPeerConnection({{iceServers: [{{urls: "stun:{stun}"}}]}});'
            'peer.createDataChannel("a"); peer.setLocalDescription()',
            f'setTimeout(() => location.href = "{private.url}/away", 200)',
            'document.body.insertAdjacentHTML("beforeend", "<h1>Ran</h1>")',
        ]
        scripts = "".join(f"<script>{attempt}</script>" for attempt in attempts)
        hints = f'<link rel="preconnect" href="http://{bare}"><link rel="prefetch" href="{private.url}/next">'
        site.robots("User-agent: *\nDisallow: /private")
        site.sitemap("/sitemap.xml", ["/"])
        site.page("/", f'<iframe src="{private.url}/frame"></iframe><img src="{private.url}/i">{scripts}', hints)
        site.routes["/bounce"] = moved(f"{private.url}/bounced")
        worker = f'fetch("{private.url}/worker"); new WebSocket("ws://{bare}/")'
        site.routes["/worker.js"] = Response(worker, content_type="text/javascript")

        crawled = crawl(render=True)

        for listener, receive in ((tcp, tcp.accept), (udp, lambda: udp.recv(1))):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                receive()
    assert crawled.contents["/"]["title"] == "Ran"
    assert private.requests == []
    assert site.statuses("/bounce") == [301]
    assert site.statuses("/private/data") + site.statuses("/orders") == []


def test_a_script_that_never_ends_fails_its_own_page_only(site, crawl):
    site.sitemap("/sitemap.xml", ["/", "/stuck"])
    site.page("/", "<script>document.write('<h1>Fine</h1>')</script>")
    site.page("/stuck", "<script>while (true) {}</script>")

    crawled = crawl({"limits": {"timeout": 8}}, render=True)

    assert {path: content["title"] for path, content in crawled.contents.items()} == {"/": "Fine"}
    assert crawled.pages["/stuck"]["http_status"] == 200
    assert "/stuck could not be rendered" in crawled.problems[0]


def test_a_missing_browser_says_how_to_install_one(crawl, monkeypatch):
    with pytest.raises(SettingsError, match=r"no-such-browser was not found\. Install Chromium"):
        crawl(render=True, browser="no-such-browser")
    with pytest.raises(SettingsError, match="did not start as a headless browser"):
        crawl(render=True, browser="false")
    monkeypatch.setitem(sys.modules, "playwright.async_api", None)
    with pytest.raises(SettingsError, match=r"sitemap-audit\[render\]"):
        crawl(render=True)
