"""Every code fires on its case and spares its near miss."""

import re
from collections import defaultdict
from contextlib import closing
from dataclasses import replace

import pytest

from sitemap_ingest.api.sources import plan_sources
from sitemap_ingest.collect.audit import collect_audit
from sitemap_ingest.contracts.findings import CHECKS, FINDINGS
from sitemap_ingest.contracts.validation import validate
from sitemap_ingest.storage.audits import AuditStore
from tests.rules.engine_cases import ENGINE_CASES
from tests.rules.file_cases import FILE_CASES
from tests.rules.folder_cases import FOLDER_CASES
from tests.rules.incident_stories import INCIDENT_CODES
from tests.rules.site_cases import SITE_CASES
from tests.rules.site_scenes import SCENES
from tests.support.folders import write_files
from tests.support.judge import PROJECT, Judged, judge_files, land_site, reworded_project, store_files
from tests.support.web import WebSite

pytestmark = pytest.mark.slow


def code_of(case):
    return case.code


@pytest.fixture(scope="module")
def documents():
    by_ruleset = defaultdict(dict)
    for case in FILE_CASES:
        by_ruleset[case.ruleset] |= dict.fromkeys([case.fires, case.spares])
    return by_ruleset


@pytest.fixture(scope="module")
def file_audits(tmp_path_factory, documents):
    folder = tmp_path_factory.mktemp("files")
    return [store_files(folder, *documents[name], site_id=name, ruleset=name, check=None) for name in documents]


@pytest.fixture(scope="module")
def files(file_audits):
    return Judged(file_audits)


@pytest.fixture(scope="module")
def file_codes(files, documents):
    """The codes of each document, by ruleset and document."""
    validate(FINDINGS, files.models.table("findings"))
    codes = defaultdict(set)
    for ruleset, ref, code in files.sql("select site_id, subject_ref, code from findings"):
        number = int(re.match(r"sitemap://file-(\d+)", ref)[1])
        codes[ruleset, list(documents[ruleset])[number - 1]].add(code)
    return codes


@pytest.fixture(scope="module")
def folder_codes(tmp_path_factory):
    """The pairs of a built site's name, such as `fires-0`, and a code that it got."""
    audits = []
    for number, case in enumerate(FOLDER_CASES):
        for name, files in ((f"fires-{number}", case.fires), (f"spares-{number}", case.spares)):
            folder = write_files(tmp_path_factory.mktemp(name), {"index.html": "<title>Tea</title>", **files})
            plan = replace(plan_sources(folder, base_url=case.base_url, offline=True), site_id=name)
            store = AuditStore(tmp_path_factory.mktemp("store"))
            audits.append(store.stored(name, f"{name}/1", collect_audit(plan, store)))
    return Judged(audits).sql("select site_id, code from findings")


@pytest.fixture(scope="module")
def audits(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sites")
    audits = {}
    for name, build in SCENES.items():
        with closing(WebSite()) as site:

            def audit(name=name, site=site, **settings):
                audits[name] = land_site(folder, site, name=name, **settings)

            build(site, audit)
    return audits


@pytest.fixture(scope="module")
def sites(audits):
    return Judged(list(audits.values()))


@pytest.fixture(scope="module")
def site_places(sites):
    places = defaultdict(set)
    for scene, url, code in sites.sql("select site_id, url, code from findings"):
        places[code] |= {scene, re.sub("^http://[^/]*", scene, url)}
    return places


@pytest.mark.parametrize("case", FILE_CASES, ids=code_of)
def test_a_file_fires_its_code_and_a_near_miss_does_not(case, file_codes):
    assert case.code in file_codes[case.ruleset, case.fires]
    assert case.code not in file_codes[case.ruleset, case.spares]


@pytest.mark.parametrize(("number", "code"), list(enumerate(map(code_of, FOLDER_CASES))))
def test_a_built_site_fires_its_code_and_a_near_miss_does_not(number, code, folder_codes):
    assert (f"fires-{number}", code) in folder_codes
    assert (f"spares-{number}", code) not in folder_codes


@pytest.mark.parametrize("case", SITE_CASES, ids=code_of)
def test_a_site_fires_its_code_and_a_near_miss_does_not(case, site_places):
    assert case.fires in site_places[case.code]
    assert case.spares.partition("/")[0] in SCENES
    assert case.spares not in site_places[case.code]


@pytest.mark.parametrize("kind", ["files", "sites"])
def test_rewording_every_message_changes_no_result(request, kind):
    judged = request.getfixturevalue(kind)
    audits = request.getfixturevalue("file_audits") if kind == "files" else request.getfixturevalue("audits").values()
    reworded = Judged(list(audits), reworded_project())

    assert reworded.sql("select distinct message from findings") == [("Reworded.",)]
    for query in (
        "select * exclude (message) from int_caused_findings",
        "select * exclude (explanation) from causes",
        "select * from cause_urls",
        "select * exclude (message) from finding_history",
        "select site_id, rule_id, status from trigger_summary",
    ):
        assert reworded.sql(f"{query} order by all") == judged.sql(f"{query} order by all")


def test_every_code_has_a_case():
    cases = [*FILE_CASES, *FOLDER_CASES, *SITE_CASES, *ENGINE_CASES]
    assert {case.code for case in cases} | INCIDENT_CODES == {row["code"] for row in PROJECT.seed("finding_codes")}


def test_the_marts_keep_their_contracts_and_every_message_is_a_sentence(sites):
    validate(FINDINGS, sites.models.table("findings"))
    validate(CHECKS, sites.models.table("checks"))
    assert sites.sql("select code, message from findings where message not like '%.'") == []


def test_a_check_that_the_evidence_cannot_support_is_not_passed(sites):
    statuses = dict(sites.sql("select site_id, status from checks where code = 'PAGE_ORPHAN'"))
    assert {scene: status for scene, status in statuses.items() if status != "not_run"} == {
        "crawled": "failed",
        "crawled_with_a_cut_page": "failed",
        "linked_by_other_spellings": "failed",
        "in_a_folder": "passed",
        "partly_included": "failed",
    }


def test_nothing_passes_on_a_site_that_is_down(sites):
    assert sites.sql("select code from checks where site_id = 'down' and status = 'passed'") == []


def test_a_second_address_of_a_file_is_reported_and_the_file_counts_once(sites):
    here = "where site_id = 'aliased'"
    assert sites.sql(f"select code from findings {here} order by code") == [
        ("PROTOCOL_LASTMOD_INVALID",),
        ("SCHEMA_INVALID",),
        ("SITEMAP_REDIRECTED",),
    ]
    assert sites.sql(f"select slug, url_count from sitemaps {here}") == [("new", 2)]
    assert sites.sql(f"select count(*) from urls {here}") == [(2,)]
    assert sites.sql(f"select status, total from trigger_summary {here} and rule_id = 1") == [("pass", 1)]


def test_a_declared_file_past_the_url_budget_is_pending_and_its_reach_unknown(sites):
    here = "where site_id = 'too_many_declared'"
    assert sites.sql(f"select slug, status from sitemaps {here} order by slug") == [
        ("a", "generated"),
        ("b", "pending"),
    ]
    assert sites.sql(f"select status from trigger_summary {here} and rule_id = 1") == [("unknown",)]


@pytest.mark.parametrize("scene", ["too_many_declared", "aliased", "down", "robots_down"])
def test_a_site_alone_is_judged_as_among_others_though_rules_without_input_are_left_out(audits, sites, scene):
    alone = Judged([audits[scene]])
    for table in ("findings", "trigger_summary"):
        query = f"select * from {table} where site_id = '{scene}' order by all"
        assert alone.sql(query) == sites.sql(query)


@pytest.mark.parametrize(
    "code",
    [
        "PROTOCOL_IMAGE_COUNT_EXCEEDED",
        "PROTOCOL_VIDEO_FIELD_INVALID",
        "PROTOCOL_NEWS_FIELD_INVALID",
        "HREFLANG_NON_RECIPROCAL",
    ],
)
def test_one_extension_alone_is_enough_for_its_rules_to_run(code):
    document = next(case.fires for case in FILE_CASES if case.code == code)
    assert (code,) in judge_files(document).sql("select code from findings")
