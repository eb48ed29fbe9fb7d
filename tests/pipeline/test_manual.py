"""A newcomer installs the wheel, runs the demo and follows the manual."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

import dagster as dg
import pytest

from scripts import generate_reference
from sitemap_ingest import audit_sitemap, report_sitemap, validate_sitemap
from tests.support import xml
from tests.support.pipeline import Workspace

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("manual")]

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The demo, run from an unpacked wheel that hides the checkout."""
    workspace, installation = Workspace(tmp_path_factory), tmp_path_factory.mktemp("installation")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", workspace.folder], cwd=ROOT, check=True
    )
    zipfile.ZipFile(next(workspace.folder.glob("*.whl"))).extractall(installation)
    before = files_in(installation)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(installation))
        patch.setenv("PYTHONDONTWRITEBYTECODE", "1")
        ask = "from sitemap_ingest.judge.project import BUNDLED; print(BUNDLED)"
        assert str(installation) in subprocess.check_output(
            [sys.executable, "-c", ask], cwd=workspace.folder, text=True
        )
        workspace.output = workspace.command("demo")
    workspace.is_installation_unchanged = files_in(installation) == before
    return workspace


def test_the_demo_runs_from_a_wheel_and_says_what_to_open(demo):
    report = re.search(r"Report: +(.*)", demo.output.stderr)[1]

    assert re.search(r"7 +noindex +warning +FAIL", demo.output.stdout)
    assert "<html" in Path(report).read_text()
    assert demo.is_installation_unchanged


@pytest.mark.parametrize("query", examples("docs/queries.md", "sql"), ids=lambda query: query[:60])
def test_each_worked_query_gives_rows_on_the_demo(demo, query):
    assert demo.sql(query)


def test_the_assets_merge_into_another_project(demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sitemap_audit_home").symlink_to(demo.home.path)
    (tmp_path / "sites.yml").write_text("sites: [{name: demo, url: example.test}]")
    example = {}
    exec(*examples("docs/extending.md", "python"), example)

    dg.Definitions.validate_loadable(example["defs"])

    assert example["failing_sites"]() == ["demo"]
    assert len(example["defs"].resolve_asset_graph().get(dg.AssetKey("failing_sites")).parent_keys) == 1


def test_the_own_rule_finds_what_it_says(tmp_path):
    (tmp_path / "print_versions.sql").write_text(*examples("docs/extending.md", "sql"))
    (tmp_path / "codes.csv").write_text(*examples("docs/extending.md", "csv"))
    sitemap = xml.urlset(xml.url("https://example.test/a?print=1"), xml.url("https://example.test/print=b"))

    findings = validate_sitemap(sitemap.encode(), rules_dir=tmp_path).to_pylist()

    assert "PRINT_VERSION" in report_sitemap(audit_sitemap(sitemap.encode(), rules_dir=tmp_path))
    assert [row["evidence"]["excerpt"] for row in findings if row["code"] == "PRINT_VERSION"] == [
        "https://example.test/a?print=1"
    ]


def test_the_reference_pages_follow_their_definitions():
    stale = [path.name for path, text in generate_reference.files().items() if path.read_text() != text]

    assert stale == [], "run `make generate`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    def exists(link):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not anchor:
            return target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
        return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]

    assert [link for link in re.findall(r"\]\(([^):]+)\)", page.read_text()) if not exists(link)] == []
