"""What `run` and `demo` print of a published warehouse."""

import re

import pytest

from sitemap_cli.output.verdicts import print_verdicts
from sitemap_ingest.storage.database import literal
from sitemap_ingest.storage.home import Home
from tests.support.commands import LOOPBACK, command
from tests.support.judge import Judged, land_site
from tests.support.web import Response


def publish(judged, folder):
    judged.connection.execute(f"attach {literal(Home(folder).warehouse)} as published")
    for name in ("sites", "audits", "causes", "trigger_summary", "trigger_causes", "site_status"):
        judged.connection.execute(f"create table published.{name} as from {judged.models.create(name)}")
    judged.connection.close()


@pytest.mark.parametrize(("status", "reason"), [(404, "404 Not Found"), (503, "503 Service Unavailable")])
def test_an_outage_is_explained_once_and_every_rule_is_listed(site, tmp_path, capsys, status, reason):
    if status == 404:
        site.robots()
    site.otherwise = Response("No", status)
    publish(Judged([land_site(tmp_path / "landed", site)]), tmp_path)

    print_verdicts(Home(tmp_path), ["test"])

    printed = capsys.readouterr().out
    words = " ".join(printed.split())
    assert "incomplete audit Critical" in words
    assert (words.count(reason), words.count("no sitemap could be read")) == (1, 1)
    assert sorted(map(int, re.findall(r"(?m)^ +(\d+) +\w+_?\w* +(?:critical|warning|suggestion) ", printed))) == [
        *range(1, 11)
    ]
    assert ("FAIL 1 of 1, caused by FETCH_FAILED." in words) == (status == 404)


def test_a_site_opens_with_its_worst_cause_and_one_with_only_accepted_faults_with_its_rules(site, tmp_path, capsys):
    site.robots()
    site.sitemap("/sitemap.xml", {"/a b": "2025-01-01", **{f"/de/{n}": "14/03/2024" for n in range(4)}})
    accepted = [{"code": "PROTOCOL_LASTMOD_INVALID"}, {"code": "PROTOCOL_URL_NOT_ESCAPED"}]
    judged = Judged(
        [
            land_site(tmp_path / "landed", site, name=name, pages={"max_pages": 0}, ignore=ignore)
            for name, ignore in (("faulty", []), ("quiet", accepted))
        ]
    )
    publish(judged, tmp_path)

    print_verdicts(Home(tmp_path), ["faulty", "quiet"])

    faulty, quiet = capsys.readouterr().out.split("\nquiet  ")
    _, worst, second, rest, *_ = faulty.split("\n\n")
    assert worst.startswith("error  PROTOCOL_LASTMOD_INVALID  Invalid lastmod (4 URLs, under /")
    assert "\n  Fix: " in worst
    assert second.startswith("warning  PROTOCOL_URL_NOT_ESCAPED  ")
    assert f"{site.url}/de/3" not in worst
    assert rest.startswith("The report has ")
    assert quiet.split("\n", 1)[1].split()[:2] == ["#", "Rule"]


def test_a_cause_with_few_urls_names_them(site, tmp_path, capsys):
    site.robots()
    site.sitemap("/sitemap.xml", ["/a", "/b"])
    publish(Judged([land_site(tmp_path / "landed", site)]), tmp_path)

    print_verdicts(Home(tmp_path), ["test"])
    for path in ("/a", "/b"):
        site.page(path, canonical=False)
    notes = command("audit", site.url, *LOOPBACK, "--inspect-pages", "all").out

    assert re.search(rf"\n    {site.url}/a *\n    {site.url}/b *\n  Fix: ", capsys.readouterr().out)
    assert re.search(rf"PAGE_CANONICAL_MISSING .*  {site.url}/a  {site.url}/b\n", notes)
