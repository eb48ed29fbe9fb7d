"""audit_sitemap, and the Audit that it returns."""

import json
import tarfile
from pathlib import Path

import pyarrow as pa
import pytest

from sitemap_ingest import (
    Audit,
    ContractError,
    PageInspection,
    RequestPolicy,
    RobotsContext,
    SettingsError,
    StorageError,
    audit_sitemap,
    compare_audits,
    read_sitemap,
    report_sitemap,
    validate_sitemap,
)
from sitemap_ingest.api.results import marts_of
from sitemap_ingest.api.tables import FINDINGS, PUBLIC_TABLES, RULESET_COLUMNS
from tests.support.folders import BASE, built_site, write_files
from tests.support.xml import url, urlset

pytestmark = pytest.mark.slow

GATE = {"offline": True, "base_url": BASE}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return built_site(tmp_path_factory.mktemp("public"))


@pytest.fixture(scope="module")
def audit(folder):
    return audit_sitemap(folder, **GATE)


def listed(*entries):
    return Audit(urls=read_sitemap(urlset(*entries)).urls)


def locs(rows):
    return [loc.removeprefix(BASE) for loc in rows["loc"].to_pylist()]


def test_an_audit_is_a_reading_and_a_validation_in_one_pass(folder, audit):
    reading = read_sitemap(folder, **GATE)

    assert (audit.urls, audit.tree, audit.problems) == (reading.urls, reading.tree, reading.problems)
    assert audit.findings == validate_sitemap(folder, **GATE)
    assert [(row["code"], row["evidence"]["line"]) for row in audit.findings.to_pylist()] == [
        ("SCHEMA_INVALID", 3),
        ("PROTOCOL_PRIORITY_OUT_OF_RANGE", 3),
    ]
    assert [getattr(audit, name).schema for name in PUBLIC_TABLES] == [one.schema for one in PUBLIC_TABLES.values()]
    assert (audit.url_count, audit.triggers["rule_id"].to_pylist()) == (3, list(range(1, 11)))


def test_streaming_changes_nothing_but_where_the_rows_go(folder, audit):
    parts = []

    streamed = audit_sitemap(folder, **GATE, on_urls=lambda rows, source: parts.append(rows))

    assert (streamed.urls.num_rows, streamed.url_count) == (0, 3)
    assert (pa.concat_tables(parts), streamed.findings) == (audit.urls, audit.findings)
    with pytest.raises(SettingsError, match="streamed"):
        compare_audits(audit, streamed)


def test_robots_pages_and_an_engine_add_their_findings_columns_and_coverage(site, policy, tmp_path):
    site.robots("User-agent: Googlebot\nDisallow: /private")
    site.sitemap("/sitemap.xml", dict.fromkeys(["/z", "/private", "/gone"]))
    site.page("/z")
    site.page("/private")

    audit = audit_sitemap(
        site.url, ruleset="google", robots=RobotsContext.preset("google"), pages=PageInspection(), policy=policy
    )
    audit.save(tmp_path)

    alarms = [row["code"] for row in audit.findings.to_pylist() if row["severity"] != "info"]
    assert alarms == ["PAGE_STATUS_ERROR", "ROBOTS_DISALLOWED"]
    assert Audit.load(tmp_path).findings.column_names == [*FINDINGS.schema.names, *RULESET_COLUMNS]
    assert audit.coverage.select(["attempted", "failed"]).to_pylist() == [{"attempted": 3, "failed": 1}]
    assert marts_of(audit)["urls"]["http_status"].to_pylist() == [200, 200, 404]
    assert site.statuses("/sitemap.xml") == [200]
    assert audit.urls == read_sitemap(site.url, policy=policy).urls


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"mode": "lax"}, "strict, non-strict"),
        ({"ruleset": "yahoo"}, "There is no ruleset"),
        ({"context": RobotsContext()}, "must be a RulesetContext"),
        ({"on_urls": []}, "must be a function"),
        ({"rules_dir": 3}, "must be a path"),
        ({"robots": "google"}, "must be a RobotsContext"),
        ({"rules_dir": "no-such-rules"}, "does not exist"),
    ],
)
def test_a_wrong_option_is_refused_before_any_request(site, policy, options, cause):
    with pytest.raises(SettingsError, match=cause):
        audit_sitemap(site.url, policy=policy, **options)

    assert site.requests == []


def test_a_saved_audit_comes_back_whole(audit, tmp_path):
    listed(url(BASE)).save(tmp_path)
    audit.save(tmp_path)

    loaded = Audit.load(tmp_path)

    for name, rows in marts_of(audit).items():
        assert marts_of(loaded)[name].select(rows.column_names) == rows
    assert {"checks", "sitemaps", "recommendations"} <= marts_of(loaded).keys()
    assert compare_audits(audit, loaded).unchanged


def test_an_audit_that_the_first_release_saved_loads_compares_and_reports(audit, tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "fixtures" / "saved-audit-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")

    old = Audit.load(tmp_path / "saved")

    assert [getattr(old, name).schema for name in PUBLIC_TABLES] == [one.schema for one in PUBLIC_TABLES.values()]
    assert (old.url_count, old.findings.num_rows, old.causes.num_rows) == (3, 2, 0)
    assert [rows.num_rows for rows in vars(compare_audits(old, audit).findings).values()] == [0, 0, 0]
    assert "PROTOCOL_PRIORITY_OUT_OF_RANGE" in report_sitemap(old)


def test_a_fault_and_its_echo_are_one_cause(audit):
    assert audit.causes.select(["code", "severity", "url_count", "examples"]).to_pylist() == [
        {"code": "PROTOCOL_PRIORITY_OUT_OF_RANGE", "severity": "error", "url_count": 1, "examples": [f"{BASE}/"]}
    ]
    assert Audit(causes=audit.causes).causes == audit.causes


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("audit.json", None, "holds no saved audit"),
        ("audit.json", "{", "is damaged"),
        ("audit.json", json.dumps({"format_version": 2}), "Upgrade"),
        ("urls.parquet", "cut", "is damaged"),
        ("findings.parquet", None, "is damaged"),
    ],
)
def test_a_folder_that_cannot_be_loaded_says_why(audit, tmp_path, name, content, cause):
    audit.save(tmp_path)
    (tmp_path / name).unlink()
    if content:
        (tmp_path / name).write_text(content)

    with pytest.raises(StorageError, match=cause):
        Audit.load(tmp_path)


def test_an_audit_is_assembled_from_any_of_its_tables(audit):
    partial = Audit(findings=audit.findings.select(audit.findings.column_names[::-1]))

    assert (partial.findings, partial.urls) == (audit.findings, Audit().urls)
    assert compare_audits(partial, Audit()).findings.removed.num_rows == 2


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (None, "needs one column"),
        ([None] * 2, "a value in every row"),
        (["bad"] * 2, "only fatal"),
        ([[1]] * 2, "type"),
    ],
)
def test_a_table_with_a_wrong_column_is_refused(audit, values, cause):
    findings = audit.findings.drop_columns("severity")

    with pytest.raises(ContractError, match=cause):
        Audit(findings=findings.append_column("severity", [values]) if values else findings)


def test_rows_are_compared_by_key_and_not_by_place():
    image = "<image:image><image:loc>{}</image:loc></image:image>".format
    kept, twice = url(f"{BASE}/kept"), url(f"{BASE}/twice")
    old = listed(kept, twice, twice, url(f"{BASE}/old"), url(f"{BASE}/dated"), url(f"{BASE}/shown", more=image("a")))
    new = listed(url(f"{BASE}/shown", more=image("b")), url(f"{BASE}/dated", "2025"), url(f"{BASE}/new"), twice, kept)

    diff = compare_audits(old, new)

    assert (locs(diff.urls.added), locs(diff.urls.removed)) == (["/new"], ["/old"])
    assert locs(diff.urls.changed) == ["/dated", "/shown", "/twice"]
    assert diff.summary().to_pylist()[0] == {"table": "urls", "added": 1, "removed": 1, "changed": 3}
    assert not diff.unchanged
    assert compare_audits(listed(kept, twice), listed(twice, kept)).unchanged


def test_a_finding_whose_entry_moved_is_no_change(tmp_path):
    twice, first, second = url(f"{BASE}/twice"), url(f"{BASE}/a", "1/1/2025"), url(f"{BASE}/b", "2/2/2025")
    versions = urlset(twice, twice, first, second), urlset(url(f"{BASE}/a b"), second, first, twice, twice)
    old, new = (audit_sitemap(write_files(tmp_path, {"sitemap.xml": text}), **GATE) for text in versions)

    for pair in ((old, new), (Audit(findings=old.findings), Audit(findings=new.findings))):
        diff = compare_audits(*pair).findings

        assert (diff.added["code"].to_pylist(), diff.removed.num_rows) == (["PROTOCOL_URL_NOT_ESCAPED"], 0)


def test_the_time_that_a_request_took_is_no_change(site, policy):
    site.sitemap("/map.xml", ["/a"])
    old, new = (Audit(**vars(read_sitemap(f"{site.url}/map.xml", policy=policy))) for _ in range(2))

    assert old.sources["timing"] != new.sources["timing"]
    assert compare_audits(old, new).unchanged


def test_an_audit_that_is_too_large_for_memory_gives_the_same_tables(folder, audit, monkeypatch):
    monkeypatch.setattr("sitemap_ingest.api.auditing._MAX_ITEM_BYTES_IN_MEMORY", -1)
    on_disk = audit_sitemap(folder, **GATE)
    assert audit.findings.num_rows > 0
    assert (on_disk.findings, on_disk.urls, on_disk.causes["title"]) == (
        audit.findings,
        audit.urls,
        audit.causes["title"],
    )


def test_key_pages_are_fetched_first_although_they_are_not_listed(site):
    site.sitemap("/sitemap.xml", ["/a", "/b"])
    options = {"policy": RequestPolicy(allow_hosts=["127.0.0.1"]), "pages": PageInspection(sample=1)}

    audit = audit_sitemap(f"{site.url}/sitemap.xml", key_pages="/checkout", **options)

    assert (site.statuses("/checkout"), site.statuses("/a"), site.statuses("/b")) == ([404], [], [])
    assert "KEY_PAGE_BROKEN" in audit.findings["code"].to_pylist()
    with pytest.raises(SettingsError, match="key_pages"):
        audit_sitemap(site.url, key_pages=["checkout"], **options)
