"""Reading access logs, beside grep and GoAccess."""

import json
import random
import shutil
import sys
from datetime import UTC, datetime, timedelta

from tests.benchmarks.measure import BenchmarkFailed, Tool
from tests.benchmarks.tools import SITEMAP_AUDIT, ask_duckdb

CRAWLER_EVERY = 20

_W3C_FIELDS = (
    "#Fields: date time cs-method cs-uri-stem cs-uri-query c-ip cs(User-Agent) cs(Referer) sc-status sc-bytes\n"
)
_LINES = {
    "combined": '{client} - - [{moment:%d/%b/%Y:%H:%M:%S} +0000] "GET {target} HTTP/1.1" 200 {size} '
    '"https://example.com/" "{agent}"\n',
    "JSON": '{{"time_iso8601":"{moment:%Y-%m-%dT%H:%M:%S}+00:00","remote_addr":"{client}","request_method":"GET",'
    '"request_uri":"{target}","status":200,"body_bytes_sent":{size},"http_referer":"https://example.com/",'
    '"http_user_agent":"{agent}"}}\n',
    "W3C": "{moment:%Y-%m-%d %H:%M:%S} GET {target} - {client} {agent} https://example.com/ 200 {size}\n",
}
# Landing without the build that follows it in `run` and `import`. It prints the requests that were new.
_LAND = """
import pathlib, sys
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.collect.logs.land import land_logs
from sitemap_ingest.storage.home import Home
site = Site(name="shop", url="example.com", logs={"paths": sys.argv[1]})
print(sum(outcome.rows_kept for outcome in land_logs(Home(pathlib.Path(sys.argv[2])), site, sys.exit)))
"""
_CRAWLERS = (
    "Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/130.0.0.0 Mobile Safari/537.36 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
    "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)",
    "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2; +https://openai.com/gptbot)",
    "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ClaudeBot/1.0; +claudebot@anthropic.com)",
)
_BROWSERS = [
    f"Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) "
    f"Chrome/{version}.0.0.0 Safari/537.36"
    for version in range(90, 140)
]


def logs(results, folder):
    """Read a combined log of 2,000,000 lines, beside grep and GoAccess."""
    lines, log, sample = results.sized(2_000_000), folder / "access.log", folder / "tenth.log"
    if not shutil.which("goaccess"):
        raise BenchmarkFailed("GoAccess is not installed. Install Debian's goaccess package.")
    requests, home, report = _write_log(log, lines), folder / "home", folder / "go.json"
    _write_log(sample, lines // 10)
    grep, read, goaccess, land, unchanged = results.measure(
        *_grep_and_read(log, requests),
        Tool(
            "GoAccess, which parses every line, on a tenth of the lines",
            ["goaccess", sample, "--log-format=COMBINED", "--no-progress", "--output", report],
            lines // 10,
            lambda _: json.loads(report.read_text())["general"]["valid_requests"],
        ),
        _landing("landing", log, home, requests),
        Tool("landing the unchanged log again", [sys.executable, "-c", _LAND, log, home], 0),
    )
    results.expect("CPU time of reading, over grep's", read.cpu / grep.cpu, "at most", 10)
    results.expect("ten times GoAccess's CPU time on a tenth, over ours", 10 * goaccess.cpu / read.cpu, "at least", 10)
    results.note("CPU time of landing, over grep's", land.cpu / grep.cpu)
    results.note("CPU s of landing the unchanged log again", unchanged.cpu)


def other_logs(results, folder):
    """Read a JSON log and a W3C log of 500,000 lines each, beside grep."""
    for layout in ("JSON", "W3C"):
        log = folder / f"{layout}.log"
        grep, read = results.measure(
            *_grep_and_read(log, _write_log(log, results.sized(500_000), layout), f", {layout}")
        )
        results.note(f"{layout}: CPU time of reading, over grep's", read.cpu / grep.cpu)


def large_log(results, folder):
    """Land a combined log of 20,000,000 lines, which takes 4.4 GB of disk."""
    log = folder / "access.log"
    (land,) = results.measure(_landing("landing", log, folder / "home", _write_log(log, results.sized(20_000_000))))
    results.expect("peak MB of landing", land.memory, "under", 1000)


ALL = [logs, other_logs, large_log]


def _grep_and_read(log, requests, label=""):
    rows = log.with_suffix(".parquet")
    return [
        Tool(f"grep -c{label}", ["grep", "-cE", "Googlebot|bingbot|GPTBot|ClaudeBot", log], requests),
        Tool(
            f"import --dry-run{label}",
            [SITEMAP_AUDIT, "import", log, "--dry-run", "--output", rows],
            requests,
            lambda _: ask_duckdb(f"select count(*) from '{rows}'"),
        ),
    ]


def _landing(name, log, home, requests):
    command = [sys.executable, "-c", _LAND, log, home]
    return Tool(name, command, requests, prepare=lambda: shutil.rmtree(home, ignore_errors=True))


def _write_log(path, lines, layout="combined"):
    """Write a seeded log of 30 days, and return how many of its lines are crawlers'."""
    chance, start = random.Random(1), datetime(2025, 3, 1, tzinfo=UTC)
    with path.open("w") as log:
        log.write(_W3C_FIELDS if layout == "W3C" else "")
        for number in range(lines):
            moment = start + timedelta(seconds=number * 30 * 86_400 // lines)
            is_crawler = number % CRAWLER_EVERY == 0
            client = f"192.0.2.{chance.randrange(256)}" if is_crawler else f"198.51.100.{chance.randrange(256)}"
            target, size = f"/tea/{chance.randrange(50_000)}/", chance.randrange(90_000)
            agent = chance.choice(_CRAWLERS if is_crawler else _BROWSERS)
            agent = agent.replace(" ", "+") if layout == "W3C" else agent
            log.write(_LINES[layout].format(client=client, moment=moment, target=target, size=size, agent=agent))
    return len(range(0, lines, CRAWLER_EVERY))
