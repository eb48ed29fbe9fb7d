import os
import subprocess

import pytest

from scripts import generate_dbt_sources
from sitemap_ingest.judge.project import BUNDLED, Project
from sitemap_ingest.judge.runner import Models
from sitemap_ingest.sources.audits import load_raw
from sitemap_ingest.storage.database import connect
from sitemap_orchestration.programs import program

PROJECT = Project()


def test_plain_dbt_builds_the_project_and_its_unit_tests_pass(tmp_path):
    paths = ["--target-path", tmp_path / "target", "--log-path", tmp_path / "logs"]
    environment = os.environ | {"SITEMAP_AUDIT_WORK": str(tmp_path)}

    done = subprocess.run(
        [program("dbt"), "build", *paths], cwd=BUNDLED, env=environment, capture_output=True, text=True
    )

    assert done.returncode == 0, done.stdout[-5000:]
    marts = PROJECT.models_in("marts")
    untested = [
        name
        for name in PROJECT.models
        if name.startswith(("rule_", "trigger_")) and name not in marts and f"PASS {name}::" not in done.stdout
    ]
    assert untested == []


def test_the_descriptions_of_the_sources_follow_the_contracts():
    assert generate_dbt_sources.TARGET.read_text() == generate_dbt_sources.text(), "run `make generate`"


@pytest.fixture(scope="module")
def models():
    connection = connect()
    load_raw(connection, [])
    return Models(connection, PROJECT)


@pytest.mark.parametrize("name", PROJECT.models)
def test_every_model_and_column_is_described(models, name):
    described = {column for (model, column), text in PROJECT.descriptions.items() if model == name and text}

    assert described == {None, *models.table(name).column_names}
