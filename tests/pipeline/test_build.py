"""The steps of a build that need neither Dagster nor dbt."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from sitemap_ingest.contracts.sitemaps import SOURCES
from sitemap_ingest.errors import ContractError, SettingsError, SitemapError
from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.build import Build
from sitemap_ingest.warehouse.checks import require
from sitemap_orchestration.instance import dagster_home
from tests.support.judge import land_site


@pytest.fixture
def build(tmp_path, site):
    site.sitemap("/sitemap.xml", ["/a"])
    build = Build(Home(tmp_path), Project())
    build.home.work.mkdir()
    build.home.warehouse.write_bytes(b"published")
    for name in ("a", "b", "c"):
        land_site(build.home.landing.folder, site, name=name, pages={"max_pages": 0})
    return build


def spoil(build, name, column, value):
    (path,) = build.home.landing.open(*build.home.landing.ids(name)).parts(SOURCES)
    rows = pq.read_table(path)
    spoilt = pa.array([value] * rows.num_rows, rows[column].type)
    pq.write_table(rows.set_column(rows.column_names.index(column), column, spoilt), path)


def sites_that_wait(build):
    return [audit_id[0] for audit_id in build.waiting()]


def fail_in_dbt(build):
    build.load()
    with build.modelling():
        raise SitemapError("dbt failed")


def test_a_broken_column_stops_the_build_and_leaves_the_warehouse(build):
    spoil(build, "b", "state", "lost")
    build.load()

    with pytest.raises(ContractError, match=r"The audit b/.* column state"):
        require(build.check_raw())

    assert sites_that_wait(build) == ["a", "c"]
    assert build.home.warehouse.read_bytes() == b"published"


def test_an_audit_on_which_the_models_fail_is_set_aside(build):
    spoil(build, "b", "requested_url", None)

    with pytest.raises(ContractError, match="The audit b/"):
        fail_in_dbt(build)

    assert sites_that_wait(build) == ["a", "c"]


def test_no_audit_is_blamed_when_dbt_fails_for_another_reason(build):
    with pytest.raises(SitemapError, match="dbt failed"):
        fail_in_dbt(build)

    assert sites_that_wait(build) == ["a", "b", "c"]


@pytest.mark.parametrize("name", ["what?", "my%20home"])
def test_a_home_that_dagster_would_misread_is_refused(tmp_path, name):
    with pytest.raises(SettingsError, match="another --home"):
        dagster_home(Home(tmp_path / name))
