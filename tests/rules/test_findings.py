"""What int_findings adds to the rules' rows: refs, evidence, severities, contexts, identity and a team's own rules."""

import json

import pytest

from sitemap_ingest.contracts.findings import FINDINGS, FINDINGS_ORDER
from sitemap_ingest.judge.project import Project
from sitemap_ingest.settings.contexts import RulesetContext
from sitemap_ingest.settings.weighing import Ignore
from tests.rules.file_cases import CLEAN, OTHER, PAGE, archive, field, link, linked, locs, long_url, video_field
from tests.support.judge import PROJECT, Judged, judge_files, land_site, store_files
from tests.support.xml import index, url, urlset

pytestmark = pytest.mark.slow

SERVED_AT = "https://example.com/blog/sitemap.xml"
FAULTY = urlset(url(PAGE, "2025-05-04", "<priority>2</priority>"), url(OTHER, more="<priority>3</priority>"))
SPREAD = locs("https://example.com/blog/in", "https://example.com/up", "https://shop.test/x", "https://else.test/x")
SUBMITTED = RulesetContext.gsc_submission("https://shop.test/")
SCOPE = {"served_at": SERVED_AT, "ruleset": "google"}
ACCEPTED = (Ignore(code="PROTOCOL_PRIORITY_OUT_OF_RANGE", prefix=OTHER), Ignore(code="schema_invalid"))

AUDITS = {
    "strict": ([FAULTY], {}),
    "lenient": ([FAULTY], {"mode": "non-strict"}),
    "yandex": ([FAULTY], {"ruleset": "yandex"}),
    "ignoring": ([FAULTY], {"ignore": ACCEPTED}),
    "refs": (
        [
            f"\n{PAGE}/1#a",
            linked(link("x-default"), link("en-gb")),
            video_field("live", "maybe"),
            archive({"in/a.xml": locs(f"{PAGE}/2#a")}),
            index("https://example.com/child.xml"),
        ],
        {},
    ),
    "namespaces": ([urlset(url(PAGE, more='<a:x xmlns:a="urn:a"/><b:x xmlns:b="urn:b"/>'))], {}),
    "escapes": ([locs(f"{PAGE} b", f"{PAGE}/é")], {}),
    "secret": ([locs(f"https://ann:{'hunter2' * 100}@example.com/")], {}),
    "long": ([field("changefreq", "very often " * 500), long_url(3000) + "#"], {}),
    "plain scope": ([SPREAD], SCOPE),
    "submitted": ([SPREAD], SCOPE | {"context": SUBMITTED}),
    "referenced": ([SPREAD], SCOPE | {"context": RulesetContext.robots_cross_submission()}),
    "submitted to bing": ([SPREAD], SCOPE | {"context": SUBMITTED, "ruleset": "bing"}),
    "mostly alike": (
        [urlset(url(PAGE, "2025"), url(OTHER, "2025"), url(f"{PAGE}/c", "2024"))],
        {"context": RulesetContext(identical_lastmod_ratio=0.6)},
    ),
    "clean": ([CLEAN], {"mode": "non-strict"}),
}


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("audits")
    return Judged([store_files(folder, *files, site_id=name, **options) for name, (files, options) in AUDITS.items()])


@pytest.fixture
def found(judged):
    def select(site_id, columns, where="true"):
        return judged.sql(
            f"select {columns} from findings where site_id = '{site_id}' and {where} order by {FINDINGS_ORDER}"
        )

    return select


def test_findings_have_the_columns_of_their_contract(judged):
    assert judged.models.table("findings").schema == FINDINGS.schema


def test_findings_sort_by_layer_severity_and_subject(found):
    assert found("strict", "code, severity, subject_type, subject_ref, evidence.excerpt, evidence.line") == [
        ("SCHEMA_INVALID", "error", "field", "sitemap://file-1#field:priority", "2", 3),
        ("PROTOCOL_PRIORITY_OUT_OF_RANGE", "error", "entry", "sitemap://file-1#entry:1", "2", 3),
        ("PROTOCOL_PRIORITY_OUT_OF_RANGE", "error", "entry", "sitemap://file-1#entry:2", "3", 4),
        ("PROTOCOL_LASTMOD_DATE_ONLY", "info", "entry", "sitemap://file-1#entry:1", "2025-05-04", 3),
    ]


def test_non_strict_mode_softens_the_schema_and_drops_strict_only_codes(found):
    assert [row[1] for row in found("lenient", "code, severity")] == ["warning", "error", "error"]


def test_an_engine_sets_severity_and_provenance(found):
    assert found("yandex", "severity, provenance, ruleset, ruleset_revision")[:2] == [
        ("error", "inherited_protocol", "yandex", "2026-07-16"),
        ("warning", "documented", "yandex", "2026-07-16"),
    ]
    assert set(found("strict", "ruleset, ruleset_revision, context, provenance")) == {(None,) * 4}


def test_ignore_matches_by_code_and_prefix_and_drops_nothing(found):
    assert found("ignoring", "is_ignored") == [(True,), (False,), (True,), (False,)]


def test_a_ref_has_at_most_one_fragment(found):
    assert dict(found("refs", "subject_ref, code", "layer <> 'schema' and code <> 'URL_IN_SEVERAL_SITEMAPS'")) == {
        "sitemap://file-1#line:1": "PROTOCOL_TEXT_BLANK_LINE",
        "sitemap://file-1#line:2": "PROTOCOL_URL_FRAGMENT",
        "sitemap://file-2#entry:1:link:2": "HREFLANG_NONSTANDARD_CASE",
        "sitemap://file-3#entry:1:video:1": "PROTOCOL_VIDEO_FIELD_INVALID",
        "sitemap://file-4#archive-member:in/a.xml:entry:1": "PROTOCOL_URL_FRAGMENT",
        "sitemap://file-5#index-child:https://example.com/child.xml": "INDEX_CHILD_NOT_READ",
    }


def test_text_outside_ascii_is_only_info_and_is_shown_encoded(found):
    assert found("escapes", "severity, message", "layer = 'protocol'") == [
        ("warning", f"{PAGE} b holds a character that must be written as %20."),
        ("info", f"The URL holds characters outside ASCII. Encoded, it is {PAGE}/%C3%A9."),
    ]


def test_each_unknown_namespace_has_a_finding_of_its_own(found):
    assert sorted(found("namespaces", "evidence.excerpt")) == [("urn:a",), ("urn:b",)]


def test_a_password_is_masked(found):
    masked = "https://ann:***@example.com/"
    assert found("secret", "message, evidence.excerpt") == [(f"{masked} has a user name before its host.", masked)]


def test_long_text_is_cut_and_the_sentence_kept(found):
    [(message, excerpt)] = found("long", "message, evidence.excerpt", "code = 'PROTOCOL_CHANGEFREQ_INVALID'")
    assert (len(message), len(excerpt)) == (800, 500)
    assert message.endswith("values of changefreq.")
    assert found("long", "length(message), length(evidence.excerpt)", "code = 'PROTOCOL_URL_FRAGMENT'") == [(217, 200)]


@pytest.mark.parametrize(
    ("site_id", "positions"),
    [("plain scope", "234"), ("submitted", "4"), ("referenced", ""), ("submitted to bing", "234")],
)
def test_only_google_lets_the_context_widen_the_scope(found, site_id, positions):
    assert found(site_id, "subject_ref") == [(f"sitemap://file-1#entry:{position}",) for position in positions]


def test_the_ratio_lowers_the_share_of_identical_dates(found):
    assert found("mostly alike", "message", "severity = 'warning'") == [("2 of 3 dated URLs have the same lastmod.",)]


def test_checks_tell_found_nothing_from_did_not_look(judged):
    checks = judged.sql("select code, status, reason from checks where site_id = 'clean'")
    verdicts = {code: reason or status for code, status, reason in checks}
    assert len(checks) == len(PROJECT.seed("finding_codes"))
    assert verdicts["PROTOCOL_DUPLICATE_LOC"] == "passed"
    assert verdicts["PROTOCOL_LASTMOD_DATE_ONLY"] == "Only in strict mode."
    assert verdicts["PROTOCOL_URL_DECODED_TOO_LONG"] == "Not in the sitemaps.org ruleset."
    assert verdicts["PAGE_STATUS_REDIRECT"] == "No listed page gave a conclusive answer."
    assert verdicts["PROTOCOL_URL_OUT_OF_SCOPE"].endswith("A local file needs a base URL.")


def test_every_need_has_a_reason():
    needs = {row["needs"] for row in PROJECT.seed("finding_codes")}
    assert needs == {row["need"] for row in PROJECT.seed("check_needs")}


def test_an_id_outlasts_shifted_lines_and_a_page_moving_between_files(site, tmp_path):
    site.robots()
    site.index("/sitemap.xml", ["/a.xml", "/b.xml"])
    site.page("/")
    site.sitemap("/a.xml", {"/": "soon", "/gone": None})
    site.sitemap("/b.xml", {"/gone": None})
    first = land_site(tmp_path, site)
    site.sitemap("/a.xml", {"/new": None, "/": "later"})
    site.page("/new")
    query = "select code, count(*), count(distinct finding_id) from int_findings where severity = 'error' group by all"
    assert sorted(Judged([first, land_site(tmp_path, site)]).sql(query)) == [
        ("PAGE_STATUS_ERROR", 3, 1),
        ("PROTOCOL_LASTMOD_INVALID", 2, 1),
        ("SCHEMA_INVALID", 2, 1),
    ]


def test_each_engine_folds_noindex_its_own_way(site, tmp_path):
    site.robots("User-agent: *\nDisallow: /blocked")
    site.index("/sitemap.xml", ["/pages.xml"])
    site.sitemap("/pages.xml", ["/blocked", "/opposed"])
    site.page("/blocked", head='<meta name="robots" content="noindex">').headers = {"X-Robots-Tag": "none"}
    site.page("/opposed", head='<meta name="robots" content="noindex">').headers = {"X-Robots-Tag": "all"}
    profiles = {"google": "google", "bing": "google", "yandex": "yandex"}
    judged = Judged(
        [
            land_site(tmp_path, site, name=ruleset, ruleset=ruleset, robots=robots, pages={"respect_robots": False})
            for ruleset, robots in profiles.items()
        ]
    )
    rows = {(row["site_id"], row["url"].removeprefix(site.url), row["code"]): row for row in judged.rows("findings")}

    def noindex(ruleset, path):
        row = rows[ruleset, path, "PAGE_META_ROBOTS_NOINDEX"]
        return json.loads(row["context"])["verdict"], row["provenance"], "Googlebot" in row["remediation_hint"]

    assert noindex("google", "/blocked") == ("noindex", "inferred", True)
    assert noindex("bing", "/blocked") == ("noindex", "inferred", False)
    assert noindex("google", "/opposed") == ("noindex", "documented", False)
    assert noindex("yandex", "/opposed") == ("index", "documented", False)
    blocked = rows["google", "/blocked", "ROBOTS_DISALLOWED"]
    assert blocked["subject_ref"] == f"sitemap://127.0.0.1:{site.port}/pages.xml#page-url:{site.url}/blocked"
    assert blocked["evidence"] == {"excerpt": "disallow: /blocked", "line": 2, "column": None}
    assert json.loads(blocked["context"]) == {
        "submission_channel": "absent",
        "discovery_provenance": "index_child",
        "property_scope": None,
        "authority_evidence": "absent",
        "product_token": "Googlebot",
        "policy_ruleset": "google",
        "matcher_backend": "google",
    }


def test_a_teams_rule_needs_few_columns_and_its_repeats_collapse(tmp_path):
    rules = tmp_path / "rules"
    rules.mkdir()
    (rules / "codes.csv").write_text(
        "code,severity,remediation_hint,subject_type\nFULL,info,,entry\nBRIEF,warning,Fix,\n"
    )
    selections = {
        "whole": "audit_id, sitemap_id, position, url, 'FULL' as code, 'Full.' as message, 7 as excerpt, line",
        "brief": "audit_id, 'BRIEF' as code, 'Brief.' as message, url",
        "unknown": "audit_id, 'UNKNOWN' as code, 'Unknown.' as message",
    }
    for name, columns in selections.items():
        (rules / f"{name}.sql").write_text(f"select {columns} from {{{{ ref('stg_entries') }}}}, range(2)")
    judged = Judged([store_files(tmp_path, CLEAN)], Project(rules))
    assert judged.sql("select code, severity, layer, subject_ref, evidence.line from findings order by code") == [
        ("BRIEF", "warning", "report", f"sitemap://file-1#page-url:{PAGE}", 3),
        ("FULL", "info", "report", "sitemap://file-1#entry:1", 3),
        ("UNKNOWN", "error", "report", "sitemap://file-1", None),
    ]
    assert judged.sql("select count(*) from checks where status = 'failed'") == [(3,)]


def test_a_missing_file_is_fatal_and_the_others_still_count(tmp_path):
    judged = judge_files(tmp_path / "missing.xml", FAULTY)
    assert judged.sql(f"select code from findings order by {FINDINGS_ORDER} limit 2") == [
        ("FETCH_FAILED",),
        ("SCHEMA_INVALID",),
    ]
