"""Find a site's sitemaps: those that robots.txt and the home page name, and those at the usual paths."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sitemap_ingest.collect.memory import Memory
from sitemap_ingest.collect.plan import Plan, Search
from sitemap_ingest.collect.sitemaps.absences import GUESSES_IN_AN_OUTAGE, Absences
from sitemap_ingest.collect.sitemaps.listing import Listing, Place, is_definite, is_gone, is_outage
from sitemap_ingest.collect.sitemaps.targets import SitemapTarget, host_without_www
from sitemap_ingest.collect.sitemaps.walk import Walk
from sitemap_ingest.parse.addresses import identity_key, origin_of

if TYPE_CHECKING:
    from sitemap_ingest.collect.pages.checker import PageChecker
    from sitemap_ingest.collect.robots import RobotsFile, RobotsFiles

GUESSES = {
    **dict.fromkeys(
        (
            "/sitemap.xml",
            "/sitemap_index.xml",
            "/sitemap-index.xml",
            "/sitemap.xml.gz",
            "/sitemap.txt",
            "/sitemap/",
            "/sitemap.php",
            "/sitemap/index.xml",
            "/sitemaps.xml",
            "/news-sitemap.xml",
            "/sitemap-news.xml",
        ),
        "catalog-generic",
    ),
    "/wp-sitemap.xml": "catalog-wordpress",
}
# A site in a folder, as on GitHub Pages or a blog beside a shop, keeps its sitemap there.
GUESSES_IN_A_FOLDER = ("/sitemap.xml", "/sitemap_index.xml", "/sitemap-index.xml", "/wp-sitemap.xml")
# Where WordPress has its sitemap while its permalinks are plain.
WORDPRESS_QUERY = "/?sitemap=index"

_FILE_NAME = re.compile(r"/[^/]*\.[A-Za-z]\w*$")


@dataclass(frozen=True)
class Found:
    """Where a searched site turned out to be."""

    origin: str  # the origin whose robots.txt applies to the site
    home_keys: tuple[str, ...]


@dataclass
class Discovery:
    """Searches sites, and hands what it finds to the walk."""

    plan: Plan
    memory: Memory
    robots: RobotsFiles
    pages: PageChecker | None
    walk: Walk
    listing: Listing

    def search(self, search: Search) -> Found:
        """Read every sitemap of one site."""
        first_branch = len(self.listing.tree)
        url = self._reachable(search)
        home = self.pages.home(url) if self.pages and search.use_home_page else None
        home_keys = tuple(dict.fromkeys(filter(None, map(identity_key, (url, home.final_url if home else url)))))
        if not search.follows_move:
            self._keep_out_of_new_site(url, home.final_url if home and home.is_definite else None)
        is_elsewhere = self.walk.is_on_other_site
        own_keys = tuple(key for key in home_keys if not is_elsewhere(key))
        origins = list(dict.fromkeys(map(origin_of, own_keys)))
        files = [self.robots.get(origin) for origin in origins] if search.use_robots else []
        lines = [line for file in files if not is_elsewhere(file.final_url) for line in file.sitemaps]
        links = home.sitemap_links if home and not is_elsewhere(home.final_url) else ()
        named = [SitemapTarget(line.url or line.value, "robots", "robots") for line in lines]
        named += [SitemapTarget(link, "head-link", "head-link") for link in links]
        self.walk.visit(target for target in named if not is_elsewhere(target.address))
        if search.use_guesses:
            budget = self.plan.limits.max_candidates - len({target.key for target in named})
            self._guess(own_keys, files, budget)
            if budget > len(_guesses(own_keys[-1])):
                self._guess_query(own_keys, first_branch)
        if not self.listing.files:
            self._miss_earlier_guesses()
        Absences(self.plan, search, self.walk, self.listing, files, links).hold(self.memory.awaited)
        self._note_gaps(url, files, first_branch)
        return Found(next((file.origin for file in files if file.sitemaps), origins[-1]), home_keys)

    def _reachable(self, search: Search) -> str:
        """Choose the scheme of a bare host: https, or http if only http can be reached."""
        if not search.may_use_http or self._robots_of(search.url).error_class not in ("connection", "tls"):
            return search.url
        plain = search.url.replace("https:", "http:", 1)
        return plain if self._robots_of(plain).status else search.url

    def _keep_out_of_new_site(self, url: str, final_url: str | None) -> None:
        """A configured sitemap of a moved site is audited on its own, unless it has moved with the home page."""
        new_site = host_without_www(final_url or self._robots_of(url).final_url)
        if new_site not in (
            host_without_www(url),
            *(host_without_www(named["final_url"]) for named in self.listing.sources[:1]),
        ):
            self.walk.other_site = new_site

    def _robots_of(self, url: str) -> RobotsFile:
        return self.robots.get(origin_of(identity_key(url) or url))

    def _guess(self, home_keys: tuple[str, ...], files: list[RobotsFile], budget: int) -> None:
        is_robots_down = any(is_outage(file.status, file.error_class) for file in files)
        # While robots.txt is down, the sitemaps of earlier audits are the best guesses.
        earlier = [
            SitemapTarget(known.source["requested_url"], known.source["provenance"], is_expected=False)
            for known in self.memory.awaited.values()
            if is_robots_down and known.was_found_on(self.plan.site_url)
        ]
        outages = 0
        tried: set[str] = set()
        for number, home_key in enumerate(home_keys):
            # Search the site's new address only if its old address gave no sitemap.
            if number and self.listing.files:
                break
            for target in earlier + _guesses(home_key)[: max(budget, 0)]:
                if self.walk.has_seen(target) or target.key in tried:
                    continue
                tried.add(target.key)
                last = self.listing.tree[-1] if is_robots_down and outages >= GUESSES_IN_AN_OUTAGE else None
                # An earlier sitemap is still asked for if the server answers at all, since that costs no timeout.
                if last and not (last["http_status"] and target in earlier):
                    untried = "It was not tried, because the site had not answered the guesses before it."
                    facts = {"error_class": last["error_class"], "error": untried}
                    self.listing.add_branch(
                        Place(target), facts, "blocked" if last["reason"] == "blocked" else "unreachable"
                    )
                    continue
                position = len(self.listing.tree)
                self.walk.visit([target], pages=frozenset(home_keys))
                branch = self.listing.tree[position]
                outages = outages + 1 if is_outage(branch["http_status"], branch["error_class"]) else 0

    def _guess_query(self, home_keys: tuple[str, ...], first_branch: int) -> None:
        """Try WORDPRESS_QUERY if it gave a sitemap before, or as a last resort on a site that is up."""
        address = origin_of(home_keys[-1]) + _folder(home_keys[-1]) + WORDPRESS_QUERY
        target = SitemapTarget(
            address, "guessed-path", "catalog-wordpress", is_expected=False, is_dropped_if_copy=True, must_be_index=True
        )
        tree = self.listing.tree
        guesses = [branch for branch in tree[first_branch:] if branch["provenance"] == "guessed-path"]
        is_up = any(each["http_status"] and not is_outage(each["http_status"], each["error_class"]) for each in guesses)
        has_sitemap = any(branch["status"] == "accepted" for branch in tree[first_branch:]) or any(
            file["provenance"] == "seed" for file in self.listing.files
        )
        is_awaited = target.sitemap_id(self.plan.site_id) in self.memory.awaited
        if any(branch["sitemap_url"] == address for branch in guesses) or not (
            is_awaited or (is_up and not has_sitemap)
        ):
            return
        position = len(tree)
        self.walk.visit([target], pages=frozenset(home_keys))
        # Other sites answer it as they answer their home page, so a failure there is no sign of a sitemap.
        for branch in tree[position : position + 1]:
            if not (is_awaited or branch["sitemap_id"] or is_definite(branch["http_status"], branch["error_class"])):
                del tree[position]

    def _miss_earlier_guesses(self) -> None:
        """Report, in this audit only, a sitemap that the previous audit guessed and that now answers 404 or 410.

        A guess whose body is a sitemap is reported for as long as its status is wrong.
        """
        for place, branch in self.listing.disguised[:1]:
            if not self.listing.sources:
                self.listing.expect(place.target, branch, holds_sitemap=True)
        for branch in self.listing.tree:
            target = SitemapTarget(branch["sitemap_url"], "guessed-path")
            is_removed = not branch["sitemap_id"] and is_gone(branch["http_status"], branch["error_class"])
            if is_removed and target.sitemap_id(self.plan.site_id) in self.memory.guessed:
                self.listing.expect(target, branch)

    def _note_gaps(self, url: str, files: list[RobotsFile], first_branch: int) -> None:
        """Record that a source of sitemaps could not be read, so that the URLs behind it do not count as removed."""
        unsure = [file for file in files if not is_definite(file.status, file.error_class)]
        branches = self.listing.tree[first_branch:]
        misses = [
            branch
            for branch in branches
            if not branch["sitemap_id"] and not is_definite(branch["http_status"], branch["error_class"])
        ]
        for file in unsure:
            # Storage buckets answer 403 for a missing file, so a 403 alone does not suggest a hidden sitemap.
            if is_outage(file.status, file.error_class):
                message = f"It could not be read, so sitemaps that it declares may be missing. {file.error}"
                self.listing.add_gap(f"{file.origin}/robots.txt", "fetch", message)
        guesses = [branch for branch in branches if branch["provenance"] == "guessed-path" and not branch["sitemap_id"]]
        failed = [branch for branch in guesses if _may_hide_sitemap(branch["http_status"], branch["error_class"])]
        # A site that fails at every unknown path points to none of them, so the sitemaps that it declares are enough.
        if failed and not (failed == guesses and any(file.sitemaps for file in files)):
            self.listing.doubt = f"There may be a sitemap at {failed[0]['sitemap_url']}. {failed[0]['error']}"
        if not self.listing.sources:
            causes = [file.error for file in unsure] + [branch["error"] for branch in misses]
            if causes:
                self.listing.add_gap(
                    url, "fetch", f"No sitemap was found, and the search was inconclusive. {causes[0]}"
                )
            else:
                message = "No sitemap is declared in robots.txt, linked from the home page or at a usual path."
                self.listing.add_problem(url, "warning", "fetch", f"{message} Name its address if it has one.")


def _may_hide_sitemap(status: int | None, error_class: str | None) -> bool:
    """Whether a guess failed in a way that a path without a sitemap does not. Storage buckets answer 403 for those."""
    return is_outage(status, error_class) or error_class not in (None, "not_sitemap", "http_status")


def _folder(home_key: str) -> str:
    """Return the path of a home page's folder, without the last slash."""
    return _FILE_NAME.sub("", home_key.removeprefix(origin_of(home_key)).partition("?")[0]).rstrip("/")


def _guesses(home_key: str) -> list[SitemapTarget]:
    origin, folder = origin_of(home_key), _folder(home_key)
    paths = {folder + path: GUESSES[path] for path in GUESSES_IN_A_FOLDER if folder} | GUESSES
    return [
        SitemapTarget(origin + path, "guessed-path", reason, is_expected=False, is_dropped_if_copy=True)
        for path, reason in paths.items()
    ]
