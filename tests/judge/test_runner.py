import re

import pytest

from sitemap_ingest.errors import SettingsError
from sitemap_ingest.judge.project import Project
from tests.support import xml
from tests.support.judge import PROJECT, Judged, judge_files, store_files

PAGE = "https://example.test/a"
ALTERNATE = f'<xhtml:link rel="alternate" hreflang="en" href="{PAGE}"/>'


def relations(judged):
    return {name for (name,) in judged.connection.sql("select table_name from information_schema.tables").fetchall()}


def judge_with_rule(folder, sql):
    (folder / "codes.csv").write_text("code,severity\nOWN,warning\n")
    (folder / "own.sql").write_text(sql)
    return Judged([store_files(folder, xml.urlset(xml.url(PAGE)))], Project(folder))


@pytest.mark.parametrize(("more", "is_planned"), [("", False), (ALTERNATE, True)])
def test_a_rule_is_planned_only_when_its_input_has_rows(more, is_planned):
    judged = judge_files(xml.urlset(xml.url(PAGE, more=more)))

    judged.rows("causes")

    assert ("int_alternate_links" in relations(judged)) == is_planned
    assert relations(judged).isdisjoint({"int_page_states", "int_engine_audits", "int_trigger_verdicts"})


def test_only_rules_declare_their_input_and_in_a_form_that_the_runner_reads():
    declaring = {name: PROJECT.files[path] for name, path in PROJECT.models.items()}
    declaring = {name: text for name, text in declaring.items() if "needs_rows" in text}

    assert declaring
    assert [name for name in declaring if not name.startswith("rule_")] == []
    assert [name for name, text in declaring.items() if not re.search(r"(?m)^{{ needs_rows\(.+\) }}$", text)] == []


@pytest.mark.parametrize("rule", ["rule_priorities", "rule_pages", "rule_lastmod_stale"])
def test_a_teams_rule_can_read_every_column_of_a_rule_that_would_be_skipped(tmp_path, rule):
    judged = judge_with_rule(tmp_path, "select audit_id, url, 'OWN' as code, excerpt from {{ ref('" + rule + "') }}")

    assert judged.sql("select count(*) from findings where code = 'OWN'") == [(0,)]


def test_a_model_made_on_another_thread_has_the_same_rows_and_may_be_read_meanwhile():
    document = xml.urlset(xml.url(PAGE))
    judged = judge_files(document)

    with judged.models.creating("trigger_summary"):
        meanwhile = judged.rows("trigger_summary")

    assert meanwhile == judge_files(document).rows("trigger_summary")


def test_an_error_on_the_other_thread_reaches_the_caller(tmp_path):
    judged = judge_with_rule(tmp_path, "select no_such_column")

    with pytest.raises(SettingsError, match=r"own\.sql does not run"), judged.models.creating("findings"):
        pass
