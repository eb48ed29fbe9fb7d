"""read, tree, probe and explain."""

import json
import re
import subprocess
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from sitemap_cli import COMMANDS
from sitemap_ingest import read_sitemap
from tests.support.commands import LOOPBACK, command
from tests.support.folders import BASE, built_site, listing, write_files
from tests.support.pipeline import program


def test_read_writes_the_format_that_the_files_ending_names(tmp_path):
    public = built_site(tmp_path / "public")
    for name in ("urls.parquet", "urls.JSON", "urls.jsonl", "urls.csv", "urls.txt"):
        done = command("read", public, "--offline", "--output", tmp_path / name)
        assert vars(done) == {"status": 0, "out": "", "err": "Read 3 URLs in 3 files.\n"}

    rows = read_sitemap(public, offline=True).urls.to_pylist()
    assert pq.read_table(tmp_path / "urls.parquet").to_pylist() == rows
    assert json.loads((tmp_path / "urls.JSON").read_text()) == rows
    assert list(map(json.loads, (tmp_path / "urls.jsonl").read_text().splitlines())) == rows
    assert [len((tmp_path / name).read_text().splitlines()) for name in ("urls.csv", "urls.txt")] == [4, 5]


def test_read_warns_of_a_failed_source_and_exits_2_only_when_all_fail(tmp_path):
    write_files(tmp_path, {"good.xml": listing("/a"), "page.xml": "<html></html>", "out.json": "earlier"})

    some = command("read", tmp_path / "page.xml", tmp_path / "good.xml", "--format", "json")
    none = command("read", tmp_path / "page.xml", "--output", tmp_path / "out.json")

    assert (some.status, [row["loc"] for row in some.json], none.status) == (0, [f"{BASE}/a"], 2)
    assert "It is an HTML page" in some.err
    assert "It is an HTML page" in none.err
    assert (tmp_path / "out.json").read_text() == "earlier"
    assert len(list(tmp_path.iterdir())) == 3


def test_an_output_that_cannot_be_written_is_named(tmp_path):
    done = command("read", "-", "--output", tmp_path, stdin=listing("/a"))

    assert (done.status, done.err.startswith(f"Error: {tmp_path} cannot be written")) == (2, True)


def test_a_closed_pipe_is_quiet(tmp_path):
    write_files(tmp_path, {"urls.txt": "".join(f"{BASE}/{number}\n" for number in range(20_000))})
    arguments = [program("sitemap-audit"), "read", tmp_path / "urls.txt", "--offline"]

    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()

        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_tree_draws_each_file_under_its_index(site):
    site.robots(sitemaps=["/index.xml"])
    site.index("/index.xml", ["/inner.xml", "/gone.xml"])
    site.index("/inner.xml", ["/a.xml", "/b.xml"])
    site.sitemap("/a.xml", ["/1", "/2"])

    done = command("tree", site.url, *LOOPBACK, "--children", "inner|gone|a\\.xml")

    assert done.out.replace(site.url, "").splitlines() == [
        "/index.xml  (2 sitemaps, in robots.txt)",
        "├─ /inner.xml  (2 sitemaps)",
        "│  ├─ /a.xml  (2 URLs)",
        "│  └─ /b.xml  (not read: filtered)",
        "└─ /gone.xml  (not read: http-error)",
        "12 guessed paths gave no further sitemap.",
    ]


def test_probe_shows_a_sites_text_without_obeying_it(site):
    site.document("/robots.txt", "User-agent: *\nDisallow: /\x1b[2J")

    done = command("probe", f"{site.url}/robots.txt", *LOOPBACK)

    assert "detected_type   robots_txt\n" in done.out
    assert "Disallow: /\\x1b[2J\n" in done.out
    assert command("probe", f"{site.url}/x", *LOOPBACK, "--format", "json").json[0]["detected_type"] == "not_found"


@pytest.mark.parametrize(
    ("asked", "name"),
    [
        ("fetch-timeout", "FETCH_TIMEOUT"),
        ("2", "sitemap_absent"),
        ("rule 9", "missing_lastmod"),
        ("NOINDEX", "noindex"),
    ],
)
def test_explain_takes_a_code_or_a_rule_in_any_spelling(asked, name):
    done = command("explain", asked)

    assert done.out.startswith(f"{name}: ")
    assert "\nFix: " in done.out
    assert re.search(rf"^{name} ", command("explain").out, re.MULTILINE)


def test_explain_suggests_the_nearest_code():
    done = command("explain", "FETCH_TIMEUOT")

    assert (done.status, "Did you mean FETCH_TIMEOUT" in done.err) == (2, True)


def test_the_manual_has_every_command_and_only_options_that_exist():
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    helps = "".join(command(name, "--help").out for name in COMMANDS)
    tables = "\n".join(block for block in manual.split("\n\n") if block.startswith("| Command "))

    assert set(re.findall(r"^\| `([a-z]+)[ `]", tables, re.MULTILINE)) == set(COMMANDS)
    assert set(re.findall(r"--[a-z][a-z-]+", manual)) <= set(re.findall(r"--[a-z][a-z-]+", helps))
