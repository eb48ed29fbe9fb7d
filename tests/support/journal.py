"""A healthy journal for tests to break, and to audit day after day."""

from datetime import UTC, datetime, timedelta

from sitemap_ingest.collect.land import land_audit
from sitemap_ingest.storage.landing import Landing
from tests.support.judge import Judged, site_settings
from tests.support.web import Response, WebSite

BIRDS = ["wren", "robin", "finch", "heron", "swift", "raven", "stork", "crane", "snipe", "grebe", "eider", "pipit"]
POSTS = [f"/{season}-{bird}/" for season in ("spring", "autumn") for bird in BIRDS]
EVERY = ["/", *POSTS]


class Journal(WebSite):
    """A home page that links to every post. All are listed, and each has its own title, text and canonical."""

    def __init__(self, name, folder):
        super().__init__()
        self.name, self.folder = name, folder
        self.settings, self.audits, self.days, self.expected = {}, [], [], []
        self.robots()
        self.publish(POSTS)

    def publish(self, posts):
        """Replace all posts. The old ones answer 404."""
        self.posts = list(posts)
        self.routes = {"/robots.txt": self.routes["/robots.txt"]}
        self.write(["/", *posts])
        self.list(["/", *posts])

    def list(self, paths):
        self.sitemap("/sitemap.xml", paths, lastmod=None)

    def write(self, paths, **parts):
        """Write these pages again. In a part, NAME is the page's name and PATH its path."""
        for path in paths:
            page = {
                "title": "<title>The NAME</title>",
                "description": '<meta name="description" content="Where to see the NAME.">',
                "canonical": f'<link rel="canonical" href="{self.url}PATH">',
                "head": "",
                "text": "<h1>NAME</h1><p>" + "We watched the NAME from the hide at dawn. " * 10,
            } | parts
            links = "".join(f'<a href="{each}">Read</a>' for each in (self.posts if path == "/" else ["/"]))
            html = "<!doctype html><head>{title}{description}{canonical}{head}</head><nav>{0}</nav><main>{text}</main>"
            name = path.strip("/").rpartition("/")[2].replace("-", " ") or "journal"
            self.routes[path] = Response(html.format(links, **page).replace("NAME", name).replace("PATH", path))

    def answer(self, paths, response):
        self.routes |= dict.fromkeys(paths, response)

    def fetched(self, paths):
        """Return those of these paths that were requested."""
        requested = {request.path for request in self.requests}
        return [path for path in paths if path in requested]

    def day(self, *expected, after=1, revisit=(), first=(), is_recheck=False, **settings):
        """Audit the site `after` so many days. `expected` has its causes above info, as "CODE severity pattern"."""
        site = site_settings(self, name=self.name, **self.settings | settings)
        wanted, first = ([self.url + path for path in paths] for paths in (revisit, first))
        self.audits.append(land_audit(Landing(self.folder), site, wanted, first_pages=first, is_recheck=is_recheck))
        self.days.append(after + (self.days[-1] if self.days else 0))
        self.expected.append(list(expected))


def judge_journals(journals):
    """Judge all their audits as one batch, in which each journal's last day is today."""
    judged, now = Judged([audit for journal in journals for audit in journal.audits]), datetime.now(UTC)
    dates = [
        [now - timedelta(days=journal.days[-1] - day), audit.audit_id]
        for journal in journals
        for day, audit in zip(journal.days, journal.audits, strict=True)
    ]
    judged.connection.executemany("update raw.audits set started_at = ? where audit_id = ?", dates)
    return judged
