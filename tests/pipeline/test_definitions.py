from datetime import timedelta

import dagster as dg
import pytest

from sitemap_ingest.judge.project import Project
from sitemap_orchestration import build_definitions, definitions
from tests.support.pipeline import Workspace
from tests.support.web import Response

pytestmark = pytest.mark.xdist_group("definitions")


def key(*path):
    return dg.AssetKey(["sitemap_audit", *path])


@pytest.fixture
def workspace(tmp_path_factory, site):
    site.sitemap("/sitemap.xml", ["/a"])
    workspace = Workspace(tmp_path_factory)
    workspace.add("a.b", site, pages={"max_pages": 0})
    workspace.add("a-b", site, pages={"max_pages": 0}, schedule="15 */6 * * *", timezone="Europe/Oslo")
    workspace.configure(retention="30d")
    return workspace


@pytest.fixture
def defs(workspace):
    return build_definitions(workspace.config, workspace.home.path)


@pytest.fixture
def instance(tmp_path):
    with dg.DagsterInstance.local_temp(str(tmp_path), {"telemetry": {"enabled": False}}) as instance:
        yield instance


def add_run(instance, job, status, tags=None):
    return instance.add_run(dg.DagsterRun(job, status=status, tags=tags))


def test_the_assets_form_one_described_graph_from_landing_to_the_warehouse(defs):
    graph = defs.resolve_asset_graph()
    upstream = dg.AssetSelection.assets(key("warehouse")).upstream().resolve(graph)

    assert graph.get_all_asset_keys() - upstream == {key("reports"), key("notifications")}
    assert {key("landed_audit"), key("raw", "urls"), *map(key, Project().models)} <= upstream
    assert [node.key for node in graph.asset_nodes if not node.description or not node.is_materializable] == []
    assert graph.get(key("warehouse")).freshness_policy.warn_window.to_timedelta() == timedelta(hours=8)


def test_every_name_starts_with_sitemap_audit(defs):
    repository = defs.get_repository_def()
    jobs = [job.name for job in repository.get_all_jobs() if job.name != "__ASSET_JOB"]
    others = [
        each.name for each in (*repository.schedule_defs, *repository.sensor_defs) if "automation" not in each.name
    ]
    names = [*jobs, *others, *defs.resources, *(asset.path[0] for asset in repository.asset_graph.get_all_asset_keys())]

    assert len(jobs) == 3
    assert [name for name in names if not name.startswith("sitemap_audit")] == []


def test_each_site_has_a_schedule_that_collects_only_it(defs, instance):
    schedules = [each for each in defs.schedules if each.job_name == "sitemap_audit_collect"]
    context = dg.build_schedule_context(instance, repository_def=defs.get_repository_def())

    requests = [each.evaluate_tick(context).run_requests[0] for each in schedules]

    assert [(each.cron_schedule, each.execution_timezone) for each in schedules] == [
        ("0 3 * * *", "UTC"),
        ("15 */6 * * *", "Europe/Oslo"),
    ]
    assert [request.partition_key for request in requests] == ["a.b", "a-b"]
    add_run(instance, "sitemap_audit_collect", dg.DagsterRunStatus.STARTED, {"dagster/partition": "a.b"})
    assert [len(each.evaluate_tick(context).run_requests) for each in schedules] == [0, 1]


def test_the_sensor_asks_for_one_build_of_whatever_has_landed(defs, workspace):
    sensor = defs.resolve_sensor_def("sitemap_audit_build_landed")
    with dg.DagsterInstance.ephemeral() as instance:
        context = dg.build_sensor_context(instance=instance)
        nothing_landed = sensor(context)
        workspace.land()
        landed, asked_already = sensor(context), sensor(context)
        workspace.land()
        landed_again = sensor(context)

    answers = [nothing_landed, landed, asked_already, landed_again]
    assert list(map(type, answers)) == [dg.SkipReason, dg.RunRequest, dg.SkipReason, dg.RunRequest]


def test_the_code_location_reads_the_file_that_the_environment_names(workspace, monkeypatch):
    monkeypatch.setenv("SITEMAP_AUDIT_CONFIG", str(workspace.config))
    monkeypatch.setenv("SITEMAP_AUDIT_HOME", str(workspace.home.path))

    landed = definitions.defs().resolve_assets_def(key("landed_audit"))

    assert landed.partitions_def.get_partition_keys() == ["a.b", "a-b"]


def test_a_build_that_failed_after_publishing_is_tried_again(defs, instance):
    add_run(instance, "sitemap_audit_build", dg.DagsterRunStatus.FAILURE)

    answer = defs.resolve_sensor_def("sitemap_audit_build_landed")(dg.build_sensor_context(instance=instance))

    assert isinstance(answer, dg.RunRequest)


def test_of_a_run_over_several_sites_only_the_one_that_failed_is_alerted(workspace, instance, make_site):
    inbox = make_site()
    inbox.otherwise = Response("ok")
    sites = [entry | {"alerts": [f"{inbox.url}/{entry['name']}"]} for entry in workspace.settings["sites"]]
    workspace.configure(sites=sites)
    workspace.home.landing.folder.mkdir()
    (workspace.home.landing.folder / "a-b").write_text("A file stands where its folder belongs.")
    defs = build_definitions(workspace.config, workspace.home.path)
    both = {"dagster/asset_partition_range_start": "a.b", "dagster/asset_partition_range_end": "a-b"}

    job = defs.resolve_job_def("sitemap_audit_collect")
    result = job.execute_in_process(instance=instance, tags=both, raise_on_error=False)
    failure = (result.get_run_failure_event(), instance, instance.get_run_by_id(result.run_id))
    sensor = defs.resolve_sensor_def("sitemap_audit_alert_on_failure")
    sensor(dg.build_run_status_sensor_context(sensor.name, *failure).for_run_failure())

    assert [request.path for request in inbox.requests] == ["/a-b"]
    assert len(workspace.home.landing.ids("a.b")) == 1
