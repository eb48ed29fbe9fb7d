import csv
import resource
import signal
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import duckdb
import pytest

from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.judge.project import Project
from sitemap_ingest.outbound.alerts import send_alerts
from sitemap_ingest.parse.addresses import identity_key
from sitemap_ingest.settings.sites import Site
from sitemap_ingest.storage.ledger import Ledger
from sitemap_ingest.warehouse.migration.shapes import _missing
from tests.support.receivers import Webhook

LATEST_TABLES = (
    "trigger_summary",
    "trigger_findings",
    "trigger_causes",
    "sitemaps",
    "tree",
    "causes",
    "cause_urls",
    "urls",
)
HISTORY_TABLES = (
    "audits",
    "url_changes",
    "setting_changes",
    *(name for name in PUBLISHED_TABLES if name.endswith("_history")),
)
with (Path(__file__).parents[2] / "dbt_project/seeds/trigger_rules.csv").open() as seed:
    RULES = {int(rule["rule_id"]): rule for rule in csv.DictReader(seed)}

EFFECTS = {
    row["setting"]: {
        "setting": row["setting"],
        "codes": row["codes"].split(";"),
        "rechecks": row["rechecks"].split(";"),
        "rule_ids": [int(number) for number in row["rule_ids"].split(";") if number],
    }
    for row in Project().seed("setting_effects")
}


class Warehouse:
    """The published tables, with their contracts' columns, filled one daily audit at a time."""

    def __init__(self, url):
        self.url = url
        self.connection = duckdb.connect(config={"threads": 1})
        self.today = datetime(2024, 1, 1, tzinfo=UTC)
        for name in (*LATEST_TABLES, *HISTORY_TABLES):
            self.connection.from_arrow(PUBLISHED_TABLES[name].table()).create(name)
        self.connection.execute(f"create view site_status as from {_missing('site_status')}")

    def audit(
        self,
        rules=None,
        *,
        subjects=(),
        changes=(),
        sitemaps=None,
        drop=None,
        at=None,
        site="shop",
        hosts=None,
        ignored=0,
        changed=(),
        **facts,
    ):
        """`rules` has the statuses other than pass, `sitemaps` each file's (status, depth), `changed` the settings."""
        self.today = at or self.today + timedelta(days=1)
        self._labels = {"site_id": site, "audit_id": f"{site}-{self.today.isoformat()}", "started_at": self.today}
        insert = self.insert
        for name in LATEST_TABLES:
            self.connection.execute(f"delete from {name} where site_id = ?", [site])
        facts = {"finished_at": self.today, "own_hosts": hosts or ["127.0.0.1"], "is_complete": True} | facts
        insert("audits", [facts | {"shows_removals": facts["is_complete"]}])
        insert("setting_changes", [EFFECTS[name] | {"changed_at": self.today} for name in changed])
        statuses = dict.fromkeys(RULES, "pass") | (rules or {})
        verdicts = [
            RULES[number] | {"rule_id": number, "status": status, "message": f"Verdict {number}.", "ignored": ignored}
            for number, status in statuses.items()
        ]
        insert("trigger_summary", verdicts)
        insert("trigger_history", verdicts)
        failing = [verdict for verdict in verdicts if verdict["status"] == "fail"]
        insert("trigger_findings", [rule | {"subject": self._absolute(one)} for rule in failing for one in subjects])
        files = [
            {"sitemap_id": path, "url": self._absolute(path), "status": status, "depth": depth}
            for path, (status, depth) in ({"/sitemap.xml": ("generated", 0)} if sitemaps is None else sitemaps).items()
        ]
        errors = {"failed": "It answered 503."}
        insert("sitemaps", [file | {"error": errors.get(file["status"])} for file in files])
        insert("tree", files)
        insert(
            "url_changes", [{"url_key": identity_key(self._absolute(url)), "changed_at": self.today} for url in changes]
        )
        if drop:
            finding = {"code": "URL_COUNT_DROPPED", "last_seen_at": self.today, "is_ignored": False}
            insert("finding_history", [finding | {"severity": "warning"} | drop])

    def insert(self, name, rows):
        """Add rows to the latest audit."""
        if rows:
            self.connection.from_arrow(PUBLISHED_TABLES[name].table(self._labels | row for row in rows)).insert_into(
                name
            )

    def _absolute(self, url):
        return self.url + url if url.startswith("/") else url


@pytest.fixture
def warehouse(site):
    warehouse = Warehouse(site.url)
    yield warehouse
    warehouse.connection.close()


@pytest.fixture
def ledger(tmp_path):
    return Ledger(tmp_path / "ledger")


@pytest.fixture
def webhook(make_site):
    return Webhook(make_site())


@pytest.fixture
def configure(site, webhook):
    def make(**settings):
        return Site(**{"name": "shop", "url": site.url, "allow_hosts": "127.0.0.1", "alerts": webhook.url} | settings)

    return make


@pytest.fixture
def news(warehouse, ledger, webhook, configure):
    """Send what is due, and return the lines below the heading."""

    def send(**settings):
        send_alerts(warehouse.connection, configure(**settings), ledger)
        messages = webhook.take()
        assert len(messages) <= 1
        return [line for message in messages for line in message.splitlines()[1:]]

    return send


@pytest.fixture
def full_disk():
    """Within `with full_disk(size)`, the system lets no file of this process grow past that size."""

    @contextmanager
    def limited(size=0):
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
            signal.signal(signal.SIGXFSZ, handler)

    return limited
