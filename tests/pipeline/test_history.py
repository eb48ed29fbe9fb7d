"""Days of one site, built in different ways, which must all give the same tables."""

import gzip
import json

import dagster as dg
import pytest

from sitemap_ingest.contracts.sitemaps import SOURCES
from sitemap_ingest.errors import ContractError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.database import connect
from sitemap_ingest.warehouse import batch
from sitemap_ingest.warehouse.build import Build
from sitemap_orchestration import build_definitions
from sitemap_orchestration.instance import open_instance
from tests.support.logs import line, visit
from tests.support.pipeline import Workspace, in_this_process
from tests.support.stored import spoil
from tests.support.web import Response, WebSite

pytestmark = pytest.mark.slow

KEY = "0123456789abcdef"
DAY = 86_400
FIRST_LOG = line("/stays") * 2 + visit("/order", 2 * DAY)
OWN_RULE = """
    select audit_id, url, 'OWN_NEW_PAGE' as code, 'It is new.' as message
    from {{ ref('stg_entries') }}
    where url like '%/new'
"""


@pytest.fixture(scope="module")
def days(tmp_path_factory):
    """A first day that is built, an outage that only lands, and a day of changes. By then the access log is gone."""
    workspace, site, inbox = Workspace(tmp_path_factory), WebSite(), WebSite()
    inbox.otherwise = Response("ok")
    site.robots()
    site.routes[f"/{KEY}.txt"] = Response(KEY, content_type="text/plain")
    for path in ("/stays", "/goes", "/new"):
        site.page(path)
    site.page("/hidden", head='<meta name="robots" content="noindex">')
    site.sitemap("/sitemap.xml", ["/stays", "/goes", "/hidden"])
    submit = {"indexnow": {"key": KEY, "endpoint": f"{inbox.url}/indexnow"}}
    workspace.add("shop", site, alerts=[{"webhook": f"{inbox.url}/alerts"}], submit=submit, logs={"paths": ["*.log"]})
    (workspace.folder / "access.log").write_text(FIRST_LOG)
    workspace.command("run")
    (workspace.folder / "access.log").unlink()
    site.routes["/sitemap.xml"] = Response("Down", 503)
    workspace.land()
    site.sitemap("/sitemap.xml", ["/stays", "/new", "/hidden"])
    site.page("/hidden")
    workspace.output = workspace.command("run", "--site", "shop", "--fail-on-rule", "suggestion")
    workspace.site, workspace.inbox = site, inbox
    yield workspace
    site.close()
    inbox.close()


@pytest.fixture
def home(days, tmp_path_factory):
    return days.copy(tmp_path_factory)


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
    assert days.sql("select count(distinct sent_at), min(receiver) from alerts") == [(2, "webhook 1")]
    assert sorted(*sent) == [f"{days.site.url}/goes", f"{days.site.url}/new"]
    assert days.sql("select engine, response_code from submissions") == [("indexnow", 200)]
    with open_instance(days.home) as instance:
        assert instance.get_runs_count(dg.RunsFilter(job_name="sitemap_audit_build")) == 2, "none is for the ledger"
    assert Build(days.home, Project()).waiting() == {}
    assert "nothing to submit" in days.command("submit", "--site", "shop", "--dry-run").stderr


def test_crawler_hits_add_up_over_a_run_a_rotation_and_an_import(days, home):
    hits, url = "select day::varchar, url, requests from crawler_hits order by all", f"{days.site.url}/stays"
    log, rotated, other = (home.folder / name for name in ("access.log", "access.log.1.gz", "other.log"))
    log.write_text(FIRST_LOG)
    rotated.write_bytes(gzip.compress((FIRST_LOG + line("/stays", 3 * DAY)).encode()))
    other.write_text(line("/stays", client="192.0.2.8"))
    requests = len(days.site.requests)

    home.command("import", rotated, other, log, "--site", "shop")

    assert "No file matches" in days.output.stderr
    assert days.sql(hits) == [("2025-03-01", url, 2)]
    assert home.sql(hits) == [("2025-03-01", url, 3), ("2025-03-04", url, 1)]
    assert home.sql("select day(day) from log_coverage order by all") == [(1,), (3,), (4,)]
    assert home.sql("select sum(rows_read), sum(rows_kept) from imports") == [(5, 4)]
    assert len(days.site.requests) == requests


def test_a_rebuild_in_several_passes_gives_the_same_tables_and_drops_the_future(days, home, monkeypatch):
    (audit,) = home.land()
    manifest = home.home.landing.folder / f"{audit.audit_id.replace('/', '/audits/')}.json"
    manifest.rename(manifest.with_name(f"3{manifest.name[1:]}"))
    requests = len(days.site.requests + days.inbox.requests)
    monkeypatch.setattr(batch, "MAX_AUDITS", 2)
    home.home.warehouse.unlink()

    home.command("rebuild", "--without-future")

    assert home.tables() == days.tables()
    assert len(days.site.requests + days.inbox.requests) == requests


def test_history_outlives_pruned_audits_and_the_latest_is_judged_again_by_a_teams_rule(days, home):
    rules = home.folder / "rules"
    rules.mkdir()
    (rules / "new_pages.sql").write_text(OWN_RULE)
    (rules / "codes.csv").write_text("code,severity,remediation_hint\nOWN_NEW_PAGE,warning,Announce it.\n")
    home.configure(retention="1s", rules_dir="rules")

    assert "Deleted 2 audits" in home.command("prune").stderr
    home.home.warehouse.unlink()
    home.command("rebuild", "--config", home.config)

    before, after = days.tables(), home.tables()
    kept = ("audits", "url_history", "url_changes", "trigger_history", "page_history", "submissions", "alerts", "urls")
    assert len(home.home.landing.ids("shop")) == 1
    assert [name for name in kept if after[name] != before[name]] == []
    assert home.sql("select url, severity from findings where code = 'OWN_NEW_PAGE'") == [
        (f"{days.site.url}/new", "warning")
    ]


def test_an_audit_with_a_broken_column_is_set_aside_and_fails_the_run(home):
    (audit,) = home.land()
    spoil(*audit.parts(SOURCES), "state", "lost")

    message = home.command("run", status=2).stderr

    assert f"The audit {audit.audit_id} cannot be built" in message
    assert "state" in message
    assert audit.audit_id not in home.home.landing.ids("shop")
    assert home.sql("select count(*) from audits where audit_id = ?", audit.audit_id) == [(0,)]
    assert home.sql("select count(*) from audits") == [(4,)], "the sound audit of the same run is built all the same"


def test_a_mart_that_breaks_its_contract_is_not_published(home):
    published = home.home.warehouse.read_bytes()
    build = Build(home.home, Project())
    with build.modelling(["trigger_summary"], []), connect(build.marts_path) as marts:
        marts.execute("update trigger_summary set status = 'perhaps'")

    job = build_definitions(home.config, home.home.path).resolve_implicit_global_asset_job_def()
    keys = [dg.AssetKey(["sitemap_audit", name]) for name in ("warehouse", "reports")]

    result = job.execute_in_process(asset_selection=keys, raise_on_error=False)

    (check,) = result.get_asset_check_evaluations()
    assert (result.success, check.check_name, check.passed) == (False, "contract", False)
    assert "trigger_summary breaks its contract in the column status" in check.description
    assert result.get_asset_materialization_events() == []
    with pytest.raises(ContractError, match="trigger_summary"):
        build.publish()
    assert home.home.warehouse.read_bytes() == published


@pytest.mark.parametrize("is_build_finished", [True, False])
def test_the_ledger_is_published_without_dbt_unless_a_build_is_unfinished(home, is_build_finished):
    build, (journal,) = Build(home.home, Project()), home.home.ledger.folder.glob("*.jsonl")
    assert not build.publish_ledger()
    (sent,) = (record for record in journal.read_text().splitlines() if '"kind":"submission"' in record)
    journal.write_text(f"{journal.read_text().rstrip()}\n{sent}\n")
    before = home.tables()
    if not is_build_finished:
        home.land()
        build.load()

    assert build.publish_ledger() == is_build_finished

    after = home.tables()
    assert [name for name in after if after[name] != before[name]] == ["submissions"] * is_build_finished
    assert home.sql("select ordinal from submissions order by all") == [(1,), (2,)][: 1 + is_build_finished]
    assert (build.waiting() == {}) == is_build_finished


def test_any_assets_can_be_materialized_alone_and_change_nothing(days, home):
    keys = [dg.AssetKey(["sitemap_audit", name]) for name in ("trigger_findings", "audits", "warehouse", "reports")]
    job = build_definitions(home.config, home.home.path).resolve_implicit_global_asset_job_def()

    with in_this_process():
        result = job.execute_in_process(asset_selection=keys)

    assert {event.asset_key for event in result.get_asset_materialization_events()} == set(keys)
    assert home.tables() == days.tables()


def test_a_forgotten_site_leaves_every_table_and_does_not_come_back(home):
    assert "Use one of: shop" in home.command("prune", "--forget", "../shop", status=2).stderr

    home.command("prune", "--forget", "shop")

    assert not any(home.tables().values())
    assert not (home.home.reports / "shop.html").exists()
    assert Build(home.home, Project()).waiting() == {}
