"""One `run` over several sites, two of them made by real generators."""

import re
from pathlib import Path

import duckdb
import pytest

from sitemap_cli.pipeline import Outcome
from sitemap_ingest import PageInspection, RequestPolicy, RobotsContext, audit_sitemap
from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_orchestration.instance import open_instance
from tests.support import xml
from tests.support.generators import MKDOCS_PAGES, serve_django, serve_mkdocs
from tests.support.pipeline import Workspace
from tests.support.web import Response, WebSite

pytestmark = pytest.mark.slow

SECRET = "s3cret-t0ken-value"


def faulty(site):
    site.robots("User-agent: *\nDisallow: /shut")
    site.index("/sitemap.xml", ["/a.xml", "/gone.xml"])
    link = f'<xhtml:link rel="alternate" hreflang="en_GB" href="{site.url}/hidden"/>'
    entries = [("/hidden", "2025-01-01", link), ("/shut", "soon", "<priority>2</priority>"), ("/copy", None, "")]
    site.document("/a.xml", xml.urlset(*(xml.url(site.url + path, *rest) for path, *rest in entries), xml.url("/x")))
    site.page("/hidden", head='<meta name="robots" content="noindex">')
    site.page("/copy", canonical=f"{site.url}/hidden")


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    sites = {name: WebSite() for name in ("mkdocs", "mkdocs-gaps", "django", "faulty", "down", "closed")}
    serve_mkdocs(sites["mkdocs"], tmp_path_factory.mktemp("mkdocs"))
    gaps = sites["mkdocs-gaps"]
    serve_mkdocs(
        gaps, tmp_path_factory.mktemp("mkdocs"), MKDOCS_PAGES | {"lonely.md": "# Lonely\n\nNobody links here."}
    )
    del gaps.routes["/sitemap.xml.gz"]
    listing = gaps.routes["/sitemap.xml"]
    listing.body = re.sub(rb"<url>\s*<loc>[^<]*/faq/</loc>.*?</url>", b"", listing.body, flags=re.DOTALL)
    serve_django(sites["django"])
    faulty(sites["faulty"])
    sites["down"].otherwise = Response("Down", 503)
    sites["closed"].close()
    yield sites
    for site in sites.values():
        site.close()


@pytest.fixture(scope="module")
def workspace(tmp_path_factory, sites):
    workspace = Workspace(tmp_path_factory, keeps_events=True)
    request = {"retry": {"max_tries": 1}, "headers": {"X-Token": SECRET}}
    for name, site in sites.items():
        pages = {"follow_links": "mkdocs" in name, "content": True}
        alerts = [sites["down"].url] * (name == "faulty")
        repair = {"repair": {"output": f"repaired/{name}"}} if name in ("mkdocs-gaps", "down") else {}
        workspace.add(name, site, pages=pages, request=request, alerts=alerts, **repair)
        if name == "django":
            workspace.add("typo", site, pagse={})
    workspace.add("idle", sites["down"])
    workspace.configure(export_parquet="exports")
    workspace.output = workspace.command(
        "run", *(f"--site={name}" for name in sites), "--fail-on-rule", "critical", status=1
    )
    return workspace


def rules_that_do_not_pass(workspace, name):
    return dict(
        workspace.sql("select rule_id, status from trigger_summary where site_id = ? and status <> 'pass'", name)
    )


def paths(workspace, site, query, *parameters):
    return sorted(url.removeprefix(site.url) for (url,) in workspace.sql(query, *parameters))


def test_an_mkdocs_site_lacks_only_a_line_in_robots_txt(workspace, sites):
    assert paths(workspace, sites["mkdocs"], "select url from urls where site_id = 'mkdocs'") == [
        "/",
        "/faq/",
        "/guide/setup/",
    ]
    assert rules_that_do_not_pass(workspace, "mkdocs") == {8: "fail"}
    assert workspace.sql("select code from findings where site_id = 'mkdocs' and severity in ('fatal', 'error')") == []
    assert (
        workspace.sql("select code from findings where site_id = 'mkdocs' and layer = 'page' and severity <> 'info'")
        == []
    )


def test_a_missing_and_an_orphaned_mkdocs_page_are_reported_and_no_other(workspace, sites):
    query = "select code, url from findings where site_id = 'mkdocs-gaps' and layer = 'page' and severity <> 'info'"
    base = sites["mkdocs-gaps"].url

    assert sorted(workspace.sql(query)) == [("PAGE_NOT_IN_SITEMAP", f"{base}/faq/"), ("PAGE_ORPHAN", f"{base}/lonely/")]


def test_the_repair_asset_and_the_command_add_the_missing_page_and_an_outage_writes_nothing(workspace, sites, tmp_path):
    repaired = workspace.folder / "repaired"

    workspace.command("repair", "--site", "mkdocs-gaps", "--output", tmp_path)

    assert f"<loc>{sites['mkdocs-gaps'].url}/faq/</loc>" in (tmp_path / "sitemap.xml").read_text()
    assert (repaired / "mkdocs-gaps" / "sitemap.xml").read_text() == (tmp_path / "sitemap.xml").read_text()
    assert ("`repair --site down` failed" in workspace.output.stderr, (repaired / "down").exists()) == (True, False)


def test_a_django_index_is_read_page_by_page(workspace, sites):
    files = workspace.sql(
        "select url, url_count from sitemaps where site_id = 'django' and type = 'urlset' order by url"
    )

    assert [(url.removeprefix(sites["django"].url), count) for url, count in files] == [
        ("/sitemap-articles.xml", 2),
        ("/sitemap-articles.xml?p=2", 2),
        ("/sitemap-articles.xml?p=3", 1),
        ("/sitemap-static.xml", 2),
    ]
    assert rules_that_do_not_pass(workspace, "django") == {5: "fail", 8: "fail", 9: "fail"}
    query = "select url from findings where site_id = 'django' and severity in ('fatal', 'error')"
    assert paths(workspace, sites["django"], query) == ["/retired/"]


@pytest.mark.parametrize("name", ["down", "closed"])
def test_an_unreachable_site_gets_rows_that_say_so(workspace, name):
    assert rules_that_do_not_pass(workspace, name) == dict.fromkeys(range(1, 11), "unknown")
    assert workspace.sql("select is_complete from audits where site_id = ?", name) == [(False,)]
    assert workspace.sql("select count(*) > 0 from problems where site_id = ?", name) == [(True,)]


def test_the_one_shot_api_gives_the_same_findings_as_dbt(workspace, sites):
    columns = (
        "code, severity, layer, subject_type, subject_ref, message, evidence, mode, is_strict_only, remediation_hint"
    )
    findings = audit_sitemap(  # noqa: F841 - DuckDB reads it by name
        sites["faulty"].url,
        robots=RobotsContext.preset("google"),
        pages=PageInspection(mode="full", respect_robots=True),
        policy=RequestPolicy(allow_hosts=["127.0.0.1"]),
    ).findings

    by_dbt = workspace.sql(f"select {columns} from findings where site_id = 'faulty' order by all")

    assert duckdb.connect().execute(f"select {columns} from findings order by all").fetchall() == by_dbt
    assert {row[2] for row in by_dbt} >= {"fetch", "schema", "protocol", "page", "robots"}


def test_the_result_is_a_short_table_without_logs(workspace):
    printed = workspace.output

    assert re.search(r"faulty +Critical +3 +FAIL +pass", printed.stdout), "a relative address is no URL"
    assert len(printed.stdout.splitlines()) < 30, printed.stdout
    assert not re.search("dagster - |DEBUG|Running with dbt", printed.stdout + printed.stderr)


def test_every_published_table_and_column_is_described(workspace):
    tables = dict(workspace.sql("select table_name, comment from duckdb_tables()"))

    assert tables.keys() == PUBLISHED_TABLES.keys()
    assert all(tables.values())
    assert (
        workspace.sql("select table_name, column_name from duckdb_columns() where not internal and comment is null")
        == []
    )


def test_older_duckdb_versions_can_open_the_warehouse(workspace):
    query = "select tags['storage_version'] from duckdb_databases() where not internal"

    assert workspace.sql(query) == [("v1.4.0+",)]


def test_each_table_is_exported_as_parquet(workspace):
    exports = workspace.folder / "exports"

    assert {path.stem for path in exports.iterdir()} == PUBLISHED_TABLES.keys()
    assert duckdb.connect().read_parquet(str(exports / "trigger_summary.parquet")).shape[0] == 60


def test_a_secret_is_sent_and_stored_nowhere(workspace, sites):
    assert sites["faulty"].requests[0].headers["X-Token"] == SECRET
    assert [
        path for path in workspace.home.path.rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()
    ] == []


def test_dagster_has_row_counts_column_schemas_lineage_and_the_rules_as_checks(workspace):
    from dagster import AssetCheckKey, AssetKey

    with open_instance(workspace.home) as instance:
        event = instance.get_latest_materialization_event(AssetKey(["sitemap_audit", "trigger_summary"]))
        of_rules = instance.get_latest_materialization_event(AssetKey(["sitemap_audit", "int_rule_results"]))
        partitions = instance.get_materialized_partitions(AssetKey(["sitemap_audit", "landed_audit"]))
        check = instance.get_latest_asset_check_evaluation_record(
            AssetCheckKey(AssetKey(["sitemap_audit", "warehouse"]), "noindex")
        )

    metadata, undescribed = event.asset_materialization.metadata, of_rules.asset_materialization.metadata
    assert metadata["dagster/row_count"].value == 60
    assert "status" in [column.name for column in metadata["dagster/column_schema"].value.columns]
    assert [
        (source.asset_key.path[-1], source.column_name)
        for source in metadata["dagster/column_lineage"].value.deps_by_column["status"]
    ] == [("int_trigger_statuses", "status")]
    assert "code" in [column.name for column in undescribed["dagster/column_schema"].value.columns]
    assert undescribed["dagster/column_lineage"].value.deps_by_column["url"]
    assert len(partitions) == 6
    assert not check.evaluation.passed
    assert check.evaluation.description.startswith("Fails: faulty. Unknown: closed, down, idle, typo.")
    rows = {row.data["site"]: row.data for row in check.evaluation.metadata["sites"].records}
    assert ("noindex" in rows["faulty"]["cause"], bool(rows["faulty"]["fix"])) == (True, True)
    assert rows["idle"]["cause"] == "The site has not been audited yet."
    assert "`pagse` is not a known setting" in rows["typo"]["cause"]


def test_a_few_checks_cover_every_contract(workspace):
    from dagster import AssetCheckKey, AssetKey

    with open_instance(workspace.home) as instance:
        raw, published = (
            instance.get_latest_asset_check_evaluation_record(AssetCheckKey(AssetKey(key), "contract")).evaluation
            for key in (["sitemap_audit", "raw", "batch"], ["sitemap_audit", "warehouse"])
        )

    assert (raw.passed, published.passed, raw.blocking, published.blocking) == (True,) * 4
    assert "audits (6)" in raw.metadata["checked"].value
    assert re.findall(r"(\w+) \([\d,]+\)", published.metadata["checked"].value) == sorted(PUBLISHED_TABLES)


def test_a_build_names_its_sites_and_leaves_each_verdict_on_its_audit(workspace):
    from dagster import AssetKey, AssetRecordsFilter

    with open_instance(workspace.home) as instance:
        build = instance.get_runs(limit=1)[0]
        of_faulty = AssetRecordsFilter(AssetKey(["sitemap_audit", "landed_audit"]), asset_partitions=["faulty"])
        (record,) = instance.fetch_observations(of_faulty, limit=5).records

    metadata = record.asset_observation.metadata
    assert build.tags["sitemap_audit/sites"] == "closed, django, down, faulty, mkdocs, mkdocs-gaps"
    assert (metadata["build"].value, metadata["causes"].records[0].data["severity"]) == (build.run_id, "fatal")
    assert Path(metadata["report"].value).exists()


def test_a_webhook_that_fails_is_a_failed_check_and_a_warning(workspace):
    from dagster import AssetCheckKey, AssetKey

    with open_instance(workspace.home) as instance:
        key = AssetCheckKey(AssetKey(["sitemap_audit", "notifications"]), "delivered")
        evaluation = instance.get_latest_asset_check_evaluation_record(key).evaluation

    assert (evaluation.passed, evaluation.description.partition(":")[0]) == (False, "faulty")
    assert "Warning: faulty: the alert" in workspace.output.stderr


@pytest.mark.parametrize(("name", "status"), [("mkdocs", 0), ("faulty", 1), ("down", 2)])
def test_a_site_that_is_down_does_not_pass_fail_on_rule(workspace, monkeypatch, name, status):
    monkeypatch.setattr("sitemap_cli.pipeline.run_pipeline", lambda config, home, names, **_: Outcome(names))
    workspace.command("run", "--site", name, "--fail-on-rule", "critical", status=status)


def test_a_broken_site_that_was_not_asked_for_is_only_a_warning(workspace):
    assert "Warning: typo cannot be audited. sites.yml, line 1: `pagse`" in workspace.output.stderr


def test_a_site_that_breaks_keeps_its_data_and_is_told_once_while_the_rest_are_audited(
    workspace, tmp_path_factory, make_site
):
    broken, inbox = workspace.copy(tmp_path_factory), make_site()
    inbox.otherwise = Response("ok")
    entries = {entry["name"]: entry for entry in workspace.settings["sites"]}
    unset = entries["django"] | {"contact": "${UNSET_NAME}", "alerts": inbox.url}
    broken.configure(sites=[unset, entries["mkdocs"]], retention="1ms")
    query = "select * from urls where site_id = 'django' order by all"

    said = broken.command("run", status=2).stderr
    broken.command("run", "--site", "django", status=2)
    assert broken.sql("select count(*) from audits where site_id = 'mkdocs'") == [(2,)]
    pruned = broken.command("prune").stderr

    assert "Error: django cannot be audited. sites.yml, line 1: The environment variable UNSET_NAME" in said
    assert "Not audited: django." in said
    assert [b"UNSET_NAME" in request.body for request in inbox.requests] == [True]
    assert ("Warning: django" in pruned, "Deleted 1 audit " in pruned) == (True, True)
    assert broken.sql(query) == workspace.sql(query) != []
    assert broken.home.landing.ids("django") == workspace.home.landing.ids("django")
    assert "django" in (broken.home.reports / "index.html").read_text()
