import dagster as dg
import pytest

from sitemap_orchestration import liveness
from sitemap_orchestration.cluster import RUN_TAGS
from sitemap_orchestration.names import COLLECT_JOB


@dg.job(name=COLLECT_JOB)
def collect():
    pass


@pytest.mark.parametrize(
    ("seconds", "tags", "failures"),
    [(0, {}, 2), (60, {}, 1), (0, {"dagster/auto_retry_run_id": "1"}, 1), (0, {"dagster/max_retries": "0"}, 1)],
    ids=["overdue", "recent", "retried", "no retry wanted"],
)
def test_a_failure_is_reported_again_only_if_its_retry_is_overdue(tmp_path, monkeypatch, seconds, tags, failures):
    monkeypatch.setattr(liveness, "SECONDS_TO_RETRY", seconds)
    with dg.DagsterInstance.local_temp(str(tmp_path), overrides={"run_retries": {"enabled": True}}) as instance:
        run = instance.create_run_for_job(collect, tags=RUN_TAGS | tags)
        instance.report_run_failed(run)

        liveness.repeat_missed_failures(instance)

        assert len(instance.all_logs(run.run_id, dg.DagsterEventType.RUN_FAILURE)) == failures
