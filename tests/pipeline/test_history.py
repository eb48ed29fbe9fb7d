"""Days of one site, built in different ways, which must all give the same tables."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sitemap_cli.commands.rebuild import rebuild
from sitemap_ingest.contracts.sitemaps import SOURCES
from sitemap_ingest.errors import ContractError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.database import connect
from sitemap_ingest.warehouse import batch
from sitemap_ingest.warehouse.build import Build
from tests.support.pipeline import Workspace
from tests.support.web import Response, WebSite

pytestmark = pytest.mark.xdist_group("history")

KEY = "0123456789abcdef"
OWN_RULE = """
    select audit_id, url, 'OWN_NEW_PAGE' as code, 'It is new.' as message
    from {{ ref('stg_entries') }}
    where url like '%/new'
"""


@pytest.fixture(scope="module")
def days(tmp_path_factory):
    """A first day that is built, then an outage that only lands, and then a day of changes."""
    workspace, site, inbox = Workspace(tmp_path_factory), WebSite(), WebSite()
    inbox.otherwise = Response("ok")
    site.robots()
    site.routes[f"/{KEY}.txt"] = Response(KEY, content_type="text/plain")
    for path in ("/stays", "/goes", "/new"):
        site.page(path)
    site.page("/hidden", head='<meta name="robots" content="noindex">')
    site.sitemap("/sitemap.xml", ["/stays", "/goes", "/hidden"])
    submit = {"indexnow": {"key": KEY, "endpoint": f"{inbox.url}/indexnow"}}
    workspace.add("shop", site, alerts=[{"webhook": f"{inbox.url}/alerts"}], submit=submit)
    workspace.command("run")
    site.routes["/sitemap.xml"] = Response("Down", 503)
    workspace.land()
    site.sitemap("/sitemap.xml", ["/stays", "/new", "/hidden"])
    site.page("/hidden")
    workspace.output = workspace.command("run", "--site", "shop", "--fail-on-rule", "suggestion")
    workspace.site, workspace.inbox = site, inbox
    yield workspace
    site.close()
    inbox.close()


def test_audits_that_landed_between_builds_all_enter_history(days):
    changes = days.sql("select change, replace(url, ?, '') from url_changes order by all", days.site.url)

    assert days.sql("select is_complete from audits order by started_at") == [(True,), (False,), (True,)]
    assert changes == [("added", "/new"), ("removed", "/goes")]
    assert days.sql("select state from finding_history where code = 'PAGE_META_ROBOTS_NOINDEX'") == [("resolved",)]
    assert days.sql("select count(*) from findings where code = 'PAGE_META_ROBOTS_NOINDEX'") == [(0,)]


def test_one_site_is_printed_rule_by_rule(days):
    assert [line.split()[1] for line in days.output.stdout.splitlines() if " pass " in line][:2] == [
        "sitemap_unreachable",
        "sitemap_absent",
    ]


def test_a_run_alerts_submits_and_publishes_its_submissions(days):
    sent = [json.loads(request.body)["urlList"] for request in days.inbox.requests if request.path == "/indexnow"]

    assert len(days.inbox.statuses("/alerts")) == 2
    assert sorted(*sent) == [f"{days.site.url}/goes", f"{days.site.url}/new"]
    assert days.sql("select engine, response_code from submissions") == [("indexnow", 200)]
    assert "nothing to submit" in days.command("submit", "--site", "shop", "--dry-run").stderr


def test_a_rebuild_in_several_passes_gives_the_same_tables_and_sends_nothing(days, monkeypatch):
    before, requests = days.tables(), len(days.site.requests + days.inbox.requests)
    monkeypatch.setattr(batch, "MAX_AUDITS", 2)
    days.home.warehouse.unlink()

    rebuild(days.home.path)

    assert days.tables() == before
    assert len(days.site.requests + days.inbox.requests) == requests


def test_history_outlives_the_audits_that_are_pruned(days):
    before = days.tables()
    days.configure(retention="1s")

    assert "Deleted 2 audits" in days.command("prune").stderr
    days.command("rebuild")

    assert len(days.home.landing.audit_ids("shop")) == 1
    assert days.tables() == before


def test_an_audit_with_a_broken_column_is_set_aside_and_fails_the_run(days):
    published = days.home.warehouse.read_bytes()
    (audit,) = days.land()
    (path,) = audit.parts(SOURCES)
    sources = pq.read_table(path)
    pq.write_table(sources.set_column(sources.column_names.index("state"), "state", pa.array(["lost"])), path)

    message = days.command("run", status=2).stderr

    assert f"The audit {audit.audit_id} cannot be built" in message
    assert "state" in message
    assert audit.audit_id not in days.home.landing.audit_ids("shop")
    assert days.sql("select count(*) from audits where audit_id = ?", audit.audit_id) == [(0,)]
    assert days.home.warehouse.read_bytes() != published, "the sound audit of the same run is built all the same"


def test_a_teams_rule_runs_in_dbt_and_the_latest_audit_is_judged_again(days):
    rules = days.folder / "rules"
    rules.mkdir()
    (rules / "new_pages.sql").write_text(OWN_RULE)
    (rules / "codes.csv").write_text("code,severity,remediation_hint\nOWN_NEW_PAGE,warning,Announce it.\n")
    days.configure(rules_dir="rules")
    history = days.sql("select * from url_history order by all")

    days.command("rebuild", "--config", days.config)

    assert days.sql("select url, severity from findings where code = 'OWN_NEW_PAGE'") == [
        (f"{days.site.url}/new", "warning")
    ]
    assert days.sql("select * from url_history order by all") == history


def test_a_mart_that_breaks_its_contract_is_not_published(days):
    published = days.home.warehouse.read_bytes()
    build = Build(days.home, Project(days.folder / "rules"))
    with build.modelling(), connect(build.marts_path) as marts:
        marts.execute("update trigger_summary set status = 'perhaps'")

    with pytest.raises(ContractError, match="trigger_summary"):
        build.publish()

    assert days.home.warehouse.read_bytes() == published


def test_a_forgotten_site_leaves_every_table_and_does_not_come_back(days, site):
    site.sitemap("/sitemap.xml", ["/a"])
    days.configure(sites=[])
    days.add("other", site, pages={"max_pages": 0})
    days.land()

    assert "Use one of: other, shop" in days.command("prune", "--forget", "../shop", status=2).stderr
    days.command("prune", "--forget", "shop")

    assert not any(days.tables().values())
    assert not (days.home.reports / "shop.html").exists()
    rebuild(days.home.path)
    assert days.sql("select distinct site_id from audits union select site_id from url_history") == [("other",)]
