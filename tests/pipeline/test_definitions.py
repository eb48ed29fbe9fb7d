import shutil
from datetime import timedelta
from pathlib import Path

import dagster as dg
import pytest

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.home import Home
from sitemap_orchestration import build_definitions, definitions
from sitemap_orchestration.instance import dagster_home
from tests.support.pipeline import Workspace, in_this_process
from tests.support.web import Response

pytestmark = pytest.mark.slow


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


def add_run(instance, job, status, tags=None, **options):
    return instance.add_run(dg.DagsterRun(job, status=status, tags=tags, **options))


def test_the_assets_form_one_described_graph_from_landing_to_the_warehouse(defs):
    graph = defs.resolve_asset_graph()
    upstream = dg.AssetSelection.assets(key("warehouse")).upstream().resolve(graph)

    assert graph.get_all_asset_keys() - upstream == {key("reports"), key("notifications")}
    assert {
        key("landed_audit"),
        key("raw", "urls"),
        key("landed_logs"),
        key("landed_search_console"),
        *map(key, Project().models_in("marts")),
    } <= upstream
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
        ("15 0,6,12,18 * * *", "Europe/Oslo"),
    ]
    assert [request.partition_key for request in requests] == ["a.b", "a-b"]
    add_run(instance, "sitemap_audit_collect", dg.DagsterRunStatus.STARTED, {"dagster/partition": "a.b"})
    assert [len(each.evaluate_tick(context).run_requests) for each in schedules] == [0, 1]
    from_the_asset_page = {"tags": {"dagster/partition": "a-b"}, "asset_selection": {key("landed_audit")}}
    add_run(instance, "__ASSET_JOB", dg.DagsterRunStatus.STARTED, **from_the_asset_page)
    assert [len(each.evaluate_tick(context).run_requests) for each in schedules] == [0, 0]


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

    defs = definitions.defs()

    assert defs.resolve_assets_def(key("landed_audit")).partitions_def.get_partition_keys() == ["a.b", "a-b"]
    assert defs.resolve_implicit_global_asset_job_def().executor_def.name == "in_process"


def test_an_unreadable_file_gives_one_failed_run_and_a_sensor_that_keeps_failing(tmp_path, monkeypatch, instance):
    (tmp_path / "sites.yml").write_text("sites: [")
    monkeypatch.setenv("SITEMAP_AUDIT_CONFIG", str(tmp_path / "sites.yml"))
    defs, context = definitions.defs(), dg.build_sensor_context(instance=instance)
    (job,), (sensor,) = defs.jobs, defs.sensors

    assert isinstance(sensor(context), dg.RunRequest)
    for fail in (lambda: job.execute_in_process(instance=instance), lambda: sensor(context)):
        with pytest.raises(dg.Failure, match=r"No site is audited .*sites\.yml, line 1"):
            fail()


def test_a_build_that_failed_after_publishing_is_tried_again(defs, instance):
    add_run(instance, "sitemap_audit_build", dg.DagsterRunStatus.FAILURE)

    answer = defs.resolve_sensor_def("sitemap_audit_build_landed")(dg.build_sensor_context(instance=instance))

    assert isinstance(answer, dg.RunRequest)


def test_of_a_run_from_the_asset_page_only_the_site_that_failed_is_marked_and_alerted(workspace, instance, make_site):
    inbox = make_site()
    inbox.otherwise = Response("ok")
    sites = [entry | {"alerts": [f"{inbox.url}/{entry['name']}"]} for entry in workspace.settings["sites"]]
    workspace.configure(sites=sites)
    workspace.home.landing.folder.mkdir()
    (workspace.home.landing.folder / "a-b").write_text("A file stands where its folder belongs.")
    defs = build_definitions(workspace.config, workspace.home.path)
    both = {"dagster/asset_partition_range_start": "a.b", "dagster/asset_partition_range_end": "a-b"}

    job = defs.resolve_implicit_global_asset_job_def()
    result = job.execute_in_process(
        asset_selection=[key("landed_audit")], instance=instance, tags=both, raise_on_error=False
    )
    failure = (result.get_run_failure_event(), instance, instance.get_run_by_id(result.run_id))
    sensor = defs.resolve_sensor_def("sitemap_audit_alert_on_failure")
    sensor(dg.build_run_status_sensor_context(sensor.name, *failure).for_run_failure())

    assert [request.path for request in inbox.requests] == ["/a-b"]
    assert len(workspace.home.landing.ids("a.b")) == 1
    partitions = defs.resolve_assets_def(key("landed_audit")).partitions_def
    statuses = instance.get_status_by_partition(key("landed_audit"), ["a.b", "a-b"], partitions)
    assert {name: status.value for name, status in statuses.items()} == {"a.b": "MATERIALIZED", "a-b": "FAILED"}


def test_a_broken_site_keeps_its_schedule_is_shown_and_alerted_and_resumes(workspace, instance, make_site):
    inbox = make_site()
    inbox.otherwise = Response("ok")
    sound, other = workspace.settings["sites"]
    workspace.configure(sites=[other | {"pagse": {}, "alerts": inbox.url}, sound])
    defs = build_definitions(workspace.config, workspace.home.path)
    schedule, check = defs.schedules[0], defs.resolve_sensor_def("sitemap_audit_check_settings")
    context = dg.build_schedule_context(instance, repository_def=defs.get_repository_def())

    def run(definitions):
        (request,) = schedule.evaluate_tick(context).run_requests
        job = definitions.resolve_job_def("sitemap_audit_collect")
        return job.execute_in_process(partition_key=request.partition_key, instance=instance, raise_on_error=False)

    failed = run(defs)
    failure = (failed.get_run_failure_event(), instance, instance.get_run_by_id(failed.run_id))
    sensor = defs.resolve_sensor_def("sitemap_audit_alert_on_failure")
    sensor(dg.build_run_status_sensor_context(sensor.name, *failure).for_run_failure())

    assert (schedule.cron_schedule, "`pagse`" in schedule.description) == ("15 0,6,12,18 * * *", True)
    assert [b"pagse" in request.body for request in inbox.requests] == [True]
    with pytest.raises(dg.Failure, match=r"a-b cannot be audited\. .*`pagse`"):
        check.evaluate_tick(dg.build_sensor_context(instance=instance))
    shutil.rmtree(workspace.home.ledger.folder)
    workspace.config.write_text("sites: [")
    sensor(dg.build_run_status_sensor_context(sensor.name, *failure).for_run_failure())
    assert b"is not closed" in inbox.requests[-1].body  # and not the mistake that the file had when it was loaded
    workspace.configure(sites=[other, sound])
    assert check.evaluate_tick(dg.build_sensor_context(instance=instance)).skip_message
    assert run(build_definitions(workspace.config, workspace.home.path)).success  # A run loads them itself.
    workspace.configure(sites=[other | {"schedule": "@weekly"}, sound])
    with pytest.raises(dg.Failure, match="lacks the new schedule of a-b"):
        check.evaluate_tick(dg.build_sensor_context(instance=instance))


def test_on_a_new_home_a_model_is_built_with_all_that_it_reads_and_nothing_is_published(defs, workspace, instance):
    workspace.land()
    keys = [key("url_images"), key("warehouse"), key("reports"), key("notifications")]

    with in_this_process():
        result = defs.resolve_implicit_global_asset_job_def().execute_in_process(
            asset_selection=keys, instance=instance
        )

    assert [event.asset_key for event in result.get_asset_materialization_events()] == keys[:1]
    assert not workspace.home.warehouse.exists()


def test_the_asset_keys_of_the_first_release_stay(defs):
    released = (Path(__file__).parents[1] / "fixtures" / "asset-keys-1.txt").read_text().split()

    assert set(released) - {key.to_user_string() for key in defs.resolve_asset_graph().get_all_asset_keys()} == set()


@pytest.mark.parametrize("name", ["what?", "my%20home"])
def test_a_home_that_dagster_would_misread_is_refused(tmp_path, name):
    with pytest.raises(SettingsError, match="another --home"):
        dagster_home(Home(tmp_path / name))
