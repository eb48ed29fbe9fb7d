"""The bounds on what one audit fetches and reads."""

from sitemap_ingest.settings.model import Settings
from sitemap_ingest.settings.values import MIB, Count, PositiveCount, PositiveSeconds, Size


class Limits(Settings):
    """Safety bounds, as in `Limits(timeout=5)`. Passing one gives a finding, and the other sources still count.

    Attributes:
        timeout: Seconds for a whole request, from DNS to the last byte, redirects included.
        max_redirects: Redirects followed from one address.
        max_bytes: Bytes of one file, after decompression.
        max_depth: Levels of children below a top-level index.
        max_children: Distinct children read from one index.
        max_total_sitemaps: Children fetched in all.
        max_total_urls: URL rows gathered in all.
        max_candidates: Addresses tried while discovering one site's sitemaps.
        max_sources: Distinct sources in one call.
        max_file_entries: Entries read from one file.
        max_archive_bytes: Bytes of a `.tar.gz` on disk.
        max_archive_unpacked_bytes: Bytes of a `.tar.gz` once unpacked.
        max_archive_files: Regular files in a `.tar.gz`.
        max_robots_origins: Origins whose robots.txt is fetched.
    """

    timeout: PositiveSeconds = 30.0
    max_redirects: Count = 5
    max_bytes: Size = 500 * MIB
    max_depth: Count = 3
    max_children: Count = 50_000
    max_total_sitemaps: Count = 50_000
    max_total_urls: PositiveCount = 25_000_000
    max_candidates: PositiveCount = 50
    max_sources: PositiveCount = 10_000
    max_file_entries: PositiveCount = 2_000_000
    max_archive_bytes: Size = 50 * MIB
    max_archive_unpacked_bytes: Size = 200 * MIB
    max_archive_files: PositiveCount = 100
    max_robots_origins: PositiveCount = 1_000
