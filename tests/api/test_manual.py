"""The manual's page on the API."""

import re
from pathlib import Path

import pytest

import sitemap_ingest
from sitemap_ingest.api.tables import PUBLIC_TABLES
from tests.support.folders import built_site

pytestmark = pytest.mark.slow

MANUAL = (Path(__file__).parents[2] / "docs" / "python-api.md").read_text(encoding="utf-8")


def test_the_examples_run_in_order(site, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(built_site(tmp_path / "public").parent)
    site.robots()
    site.index("/sitemap.xml", ["/blog.xml", "/shop.xml"])
    site.sitemap("/blog.xml", ["/post"])
    site.sitemap("/shop.xml", ["/item"])
    program = "".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL))

    exec(program.replace("https://staging.example.com", site.url).replace("staging.example.com", "127.0.0.1"), {})

    printed = capsys.readouterr().out
    expected = ["3 URLs", "2 pages inspected", f"['{site.url}/post']", "2 listed", "sitemap_index 2", "unchanged: True"]
    assert [text for text in expected if text not in printed] == []
    assert "Before the release" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_every_public_name_and_column_is_in_it():
    assert [name for name in sitemap_ingest.__all__ if name not in MANUAL] == []
    for contract in PUBLIC_TABLES.values():
        assert ", ".join(f"`{name}`" for name in contract.schema.names) in MANUAL
