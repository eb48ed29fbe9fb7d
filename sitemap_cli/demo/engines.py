"""What search engines did on the demo shop: an access log, and two exports of Search Console."""

from __future__ import annotations

import json
import random
import zipfile
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from sitemap_cli.demo import shop
from sitemap_ingest.storage.files import replacing, write_text

_DAYS = 28
# A range that is set aside for documentation stands in for Google's.
_GOOGLE_RANGE, _ADDRESS = "192.0.2.0/24", "192.0.2.7"
_REQUESTS_A_DAY = {"Googlebot/2.1": 40, "bingbot/2.0": 14, "GPTBot/1.2": 12, "ClaudeBot/1.0": 7, "PerplexityBot/1.0": 3}
_GOOGLEBOT = next(iter(_REQUESTS_A_DAY))

# The planted faults.
_WALLED = "/docs/descaling/"
_NEVER_FETCHED = ("/careers/", "/docs/wholesale/", "/recipes/cascara-tea/", "/recipes/walnut-cake/")
_NOT_INDEXED = ("/blog/cupping-for-beginners/", "/blog/meet-the-roasters/", "/docs/warranty/")
_WASTE = ("/shop/?sort=price", "/shop/?sort=name", "/shop/coffee/?roast=dark", "/old-shop/")
_MOST_CLICKED = {
    "/": 910,
    "/shop/coffee/ethiopia-guji/": 420,
    "/shop/coffee/winter-blend/": 260,
    "/shop/coffee/sumatra-gayo/": 180,
}
_HOURS_TO_CRAWL = (0.3, 0.8, 2, 5)


def engine_settings(folder: Path, url: str) -> dict[str, Any]:
    """Write the files, unless an earlier demo has, and return the settings that name them."""
    log, ranges = folder / "access.log", folder / "googlebot.json"
    clicks, indexing = folder / "Pages.csv", folder / "Coverage-Drilldown.zip"
    if not log.exists():
        now = datetime.now(UTC)
        write_text(ranges, json.dumps({"prefixes": [{"ipv4Prefix": _GOOGLE_RANGE}]}))
        write_text(clicks, "".join(_performance(url)))
        with replacing(indexing) as partial, zipfile.ZipFile(partial, "w") as export:
            rows = (f"{url}{path},{now - timedelta(days=6):%Y-%m-%d}\n" for path in _NOT_INDEXED)
            export.writestr("Table.csv", "URL,Last crawled\n" + "".join(rows))
            export.writestr(
                "Metadata.csv", "Property,Value\nSitemap,All known pages\nIssue,Crawled - currently not indexed\n"
            )
        write_text(log, "".join(_line(*request) for request in sorted(_requests(now))))
    return {
        "logs": {"paths": [str(log)], "ranges": {"googlebot": str(ranges)}},
        "search_console": {"exports": [str(clicks), str(indexing)]},
    }


def _requests(now: datetime) -> Iterator[tuple[datetime, str, str, int]]:
    """Yield the time, agent, path and status of each request. The shop's second day still has some hours to run."""
    chance, before, after = random.Random(1), shop.first_day(), shop.second_day()
    statuses = {path: page.status for path, page in before.pages.items()} | {"/old-shop/": 404}
    paths = [path for path in before.pages if path not in _NEVER_FETCHED and not path.startswith(before.disallowed)]
    paths += [*_WASTE, "/robots.txt", "/sitemap.xml"] * 4
    for day in range(_DAYS):
        for agent, usual in _REQUESTS_A_DAY.items():
            for path in chance.choices(paths, k=round(usual * chance.uniform(0.6, 1.4))):
                status = 403 if (agent, path) == (_GOOGLEBOT, _WALLED) else statuses.get(path, 200)
                yield now - timedelta(days=day + chance.random()), agent, path, status
    changed = [path for path, page in after.pages.items() if page.age == 0]
    for path, hours in zip(changed, _HOURS_TO_CRAWL, strict=False):
        yield now + timedelta(hours=hours), _GOOGLEBOT, path, 200


def _line(moment: datetime, agent: str, path: str, status: int) -> str:
    request = f'[{moment:%d/%b/%Y:%H:%M:%S} +0000] "GET {path} HTTP/1.1" {status} 2048'
    return f'{_ADDRESS} - - {request} "-" "Mozilla/5.0 (compatible; {agent})"\n'


def _performance(url: str) -> Iterator[str]:
    chance = random.Random(2)
    yield "Top pages,Clicks,Impressions,CTR,Position\n"
    for path, page in shop.first_day().pages.items():
        is_hidden = page.is_noindex or page.canonical or page.status != 200 or path.startswith("/cart/")
        if path in _MOST_CLICKED or not (is_hidden or "/tag-" in path or path in (*_NEVER_FETCHED, *_NOT_INDEXED)):
            clicks = _MOST_CLICKED.get(path, max(0, chance.randint(-15, 30)))
            impressions = 20 * clicks + chance.randint(5, 90)
            yield f"{url}{path},{clicks},{impressions},{clicks / impressions:.2%},{chance.uniform(2, 30):.1f}\n"
