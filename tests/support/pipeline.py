"""Drive the installed command on a home of its own."""

import json
import os
import shutil
import subprocess

import duckdb

from sitemap_ingest.collect.land import land_audit
from sitemap_ingest.judge.project import Project
from sitemap_ingest.storage.home import Home
from sitemap_orchestration.programs import program
from sitemap_orchestration.staging import stage
from tests.support.judge import site_entry


def parsed_project(tmp_path_factory):
    """Parse the dbt project once for all tests and workers, since that takes seconds."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    return stage(Home(shared / "parsed"), Project()).folder


class Workspace:
    """A sites.yml and a home."""

    def __init__(self, tmp_path_factory):
        self.folder = tmp_path_factory.mktemp("workspace")
        self.home = Home(self.folder / "home")
        self.config = self.folder / "sites.yml"
        self.settings = {"sites": []}
        parsed = parsed_project(tmp_path_factory)
        shutil.copytree(parsed, self.home.work / "dbt" / parsed.name)

    def copy(self, tmp_path_factory):
        """Return a workspace with this one's settings and home, for a test that changes them."""
        other = Workspace(tmp_path_factory)
        ignored = shutil.ignore_patterns("dbt", "dagster", "runs")
        shutil.copytree(self.home.path, other.home.path, ignore=ignored, dirs_exist_ok=True)
        other.configure(**self.settings)
        return other

    def add(self, name, site, **settings):
        self.configure(sites=[*self.settings["sites"], site_entry(site, name, **settings)])

    def configure(self, **settings):
        self.settings |= settings
        self.config.write_text(json.dumps(self.settings))

    def arguments(self, *arguments):
        return [program("sitemap-audit"), *map(str, arguments), "--home", str(self.home.path)]

    def command(self, *arguments, status=0):
        done = subprocess.run(self.arguments(*arguments), cwd=self.folder, capture_output=True, text=True, timeout=600)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def land(self):
        """Land an audit of every site without building it, as a schedule does."""
        from sitemap_ingest.settings.load import load_config

        return [land_audit(self.home.landing, site) for site in load_config(self.config).sites]

    def sql(self, query, *parameters):
        with duckdb.connect(self.home.warehouse, read_only=True) as connection:
            return connection.execute(query, parameters).fetchall()

    def tables(self):
        """Every row of every published table."""
        return {name: self.sql(f"select * from {name} order by all") for (name,) in self.sql("show tables")}
