"""Reading access logs, beside grep and GoAccess."""

import random
from datetime import UTC, datetime, timedelta

CRAWLER_EVERY = 20
_CRAWLERS = (
    "Mozilla/5.0 (Linux; Android 6.0.1; Nexus 5X Build/MMB29P) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/130.0.0.0 Mobile Safari/537.36 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)",
    "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)",
    "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2; +https://openai.com/gptbot)",
    "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; ClaudeBot/1.0; +claudebot@anthropic.com)",
)
_BROWSERS = [
    f"Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{version}.0.0.0 Safari/537.36"
    for version in range(90, 140)
]


def write_log(path, lines):
    """Write a seeded combined log of 30 days, in which every twentieth line is a crawler's."""
    chance, start = random.Random(1), datetime(2025, 3, 1, tzinfo=UTC)
    with path.open("w") as log:
        for number in range(lines):
            moment = start + timedelta(seconds=number * 30 * 86_400 // lines)
            is_crawler = number % CRAWLER_EVERY == 0
            client = f"192.0.2.{chance.randrange(256)}" if is_crawler else f"198.51.100.{chance.randrange(256)}"
            log.write(
                f'{client} - - [{moment:%d/%b/%Y:%H:%M:%S} +0000] "GET /tea/{chance.randrange(50_000)}/ HTTP/1.1" '
                f'200 {chance.randrange(90_000)} "https://example.com/" '
                f'"{chance.choice(_CRAWLERS if is_crawler else _BROWSERS)}"\n'
            )
