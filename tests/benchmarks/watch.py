"""Benchmarks of the watch between audits."""

import json
import queue
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median

from tests.benchmarks.measure import BenchmarkFailed, Tool, execute
from tests.benchmarks.server import serve
from tests.benchmarks.sites import Shape
from tests.benchmarks.tools import LOOPBACK, SITEMAP_AUDIT
from tests.support.watched import open_shop, write
from tests.support.web import NOINDEX, Response, WebSite

_PATIENCE = 600


def watch_quiet(results, folder):
    """`run --if-changed` on 1 and on 200 unchanged sites, and when 20 of the 200 hang."""
    count, config, home = results.sized(200), folder / "sites.yml", folder / "home"
    with serve(Shape(20), count=count) as server, ExitStack() as stack:
        silent = [stack.enter_context(socket.create_server((LOOPBACK, 0))) for _ in range(count // 10)]
        sound = [{"name": f"site-{number}", "url": origin} for number, origin in enumerate(server.origins)]
        hanging = [
            {"name": f"hangs-{number}", "url": f"http://{LOOPBACK}:{listener.getsockname()[1]}"}
            for number, listener in enumerate(silent)
        ]
        impatient = [site | {"limits": {"timeout": 0.1}} for site in hanging]
        _configure(config, sound + impatient, pages={"max_pages": 20, "pause": 0})
        execute([SITEMAP_AUDIT, "run", "--config", config, "--home", home])

        def tool(name, sites):
            own = _configure(folder / f"{name}.yml", sites, pages={"max_pages": 20})
            command = [SITEMAP_AUDIT, "run", "--if-changed", "--config", own, "--home", home]
            return Tool(name, command, count + len(hanging), lambda _: len(list(home.glob("landed/*/audits/*.json"))))

        one, many, _ = results.measure(
            tool("one site", sound[:1]), tool("all sites", sound), tool("a tenth hang", hanging + sound[len(hanging) :])
        )
    results.expect("CPU seconds for one site", one.cpu, "under", 2)
    results.note("CPU seconds for each further site", (many.cpu - one.cpu) / max(count - 1, 1))


def watch_cron(results, folder):
    """The time from the start of `run --if-changed` to the alert, when a site of 100 pages hides its home page."""
    with _shop(folder) as (arguments, shop, alerts):
        seconds = []
        for turn in range(results.repeats):
            _flip(folder, shop, turn)
            began = time.monotonic()
            execute([SITEMAP_AUDIT, "run", "--if-changed", *arguments])
            seconds.append(_next(alerts, 0) - began)
    results.note("seconds from the look to the alert", median(seconds))


def watch_sensor(results, folder):
    """The same under `ui`, from the first request that meets the change."""
    with _shop(folder, watch="30s") as (arguments, shop, alerts):
        with socket.create_server((LOOPBACK, 0)) as free:
            port = free.getsockname()[1]
        with subprocess.Popen([SITEMAP_AUDIT, "ui", "--port", str(port), *arguments], stdout=sys.stderr) as ui:
            try:
                seconds = []
                for turn in range(results.repeats):
                    met = _flip(folder, shop, turn)
                    seconds.append(_next(alerts, _PATIENCE) - _next(met, 0))
            finally:
                ui.terminate()
    results.note("seconds from the look to the alert", median(seconds))


ALL = [watch_quiet, watch_cron, watch_sensor]


@contextmanager
def _shop(folder, **settings):
    """Yield the options for a home with one audited site at the default pace, the site, and the times of its alerts."""
    alerts = queue.SimpleQueue()
    with closing(WebSite()) as shop, closing(WebSite()) as inbox:
        open_shop(shop, [f"/{section}/{number}/" for section in ("teas", "pots", "news") for number in range(33)])
        inbox.otherwise = Response("ok")
        config = _configure(folder / "sites.yml", [{"name": "shop", "url": shop.url, "alerts": inbox.url, **settings}])
        arguments = ["--config", config, "--home", folder / "home"]
        execute([SITEMAP_AUDIT, "run", *arguments])
        inbox.otherwise = lambda *_: alerts.put(time.monotonic()) or Response("ok")
        yield arguments, shop, alerts


def _flip(folder, shop, turn):
    """Hide the home page or show it again, and return the times at which it is then asked for."""
    Path(folder, "home/work/watch/shop.json").unlink(missing_ok=True)  # More than four repeats would have to wait.
    write(shop, "/", head="" if turn % 2 else NOINDEX)
    page, met = shop.routes["/"], queue.SimpleQueue()
    shop.routes["/"] = lambda *_: met.put(time.monotonic()) or page
    return met


def _next(times, patience):
    try:
        return times.get(timeout=patience)
    except queue.Empty:
        raise BenchmarkFailed("The change was not alerted.") from None


def _configure(path, sites, **defaults):
    path.write_text(json.dumps({"defaults": {"allow_hosts": [LOOPBACK], **defaults}, "sites": sites}))
    return path
