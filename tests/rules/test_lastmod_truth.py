"""Whether a lastmod is true, judged over several audits."""

import pyarrow.parquet as pq
import pytest

from sitemap_ingest.contracts.pages import PAGES
from tests.support.judge import Judged, land_site

pytestmark = pytest.mark.slow

OLD, NEW = "2025-05-04T09:30:00Z", "2025-06-01T10:00:00Z"


@pytest.fixture
def days(site, tmp_path):
    """Audits the site with the text that each path has now. `findings()` gives the lastmod findings of every day."""

    class Days(list):
        def audit(self, texts, lastmods=None, **pages):
            site.sitemap("/sitemap.xml", dict.fromkeys(texts, OLD) | (lastmods or {}))
            for path, text in texts.items():
                site.page(path, f"<main><p>The harvest came early this year, after a mild winter.</p>{text}</main>")
            self.append(land_site(tmp_path, site, pages=pages))

        def findings(self):
            rows = Judged(self).sql(
                "select audit_id, code, url from int_rule_results where code ^@ 'LASTMOD' order by all"
            )
            return [
                [f"{code} {url.removeprefix(site.url)}" for audit_id, code, url in rows if audit_id == day.audit_id]
                for day in self
            ]

    return Days()


def test_a_stale_lastmod_is_reported_until_it_moves_and_that_move_is_no_inflation(days):
    days.audit({"/edited": "<p>Prices stay as they are.</p>", "/story": "<time>3 minutes ago</time>"})
    for minutes, lastmod in ((10, OLD), (17, OLD), (24, NEW), (31, NEW)):
        texts = {"/edited": "<p>Every blend costs more.</p>", "/story": f"<time>{minutes} minutes ago</time>"}
        days.audit(texts, {"/edited": lastmod})
    assert days.findings() == [[], ["LASTMOD_STALE /edited"], ["LASTMOD_STALE /edited"], [], []]


def test_a_new_template_opens_nothing_and_becomes_the_baseline(days):
    before = {f"/{number}": "" for number in range(20)}
    after = dict.fromkeys(before, "<p>Thank you for reading this far.</p>")
    days.audit(before)
    days.audit(before | {"/0": "<p>Prices rise in May.</p>"})
    days.audit(after)
    days.audit(after | {"/1": "<p>Prices fall in June.</p>"})
    assert days.findings()[2:] == [["LASTMOD_STALE /0"], ["LASTMOD_STALE /0", "LASTMOD_STALE /1"]]


def test_a_page_that_was_not_checked_on_the_day_of_a_new_template_is_spared_too(days):
    before = {f"/{number}": "" for number in range(20)} | {"/late": ""}
    after = dict.fromkeys(before, "<p>Thank you for reading this far.</p>")
    days.audit(before)
    days.audit(after, exclude=["/late"])
    days.audit(after)
    assert days.findings() == [[], [], []]


def test_ignored_selectors_hide_a_block_and_naming_one_is_no_edit(days):
    for tip, selectors in (("Warm the pot.", []), ("Use fresh water.", [".tip"]), ("Never boil it.", [".tip"])):
        days.audit({"/": f'<p class="tip">{tip}</p>'}, ignore_selectors=selectors)
    assert days.findings() == [[], [], []]


def test_a_check_that_was_stored_without_a_hash_of_its_words_is_no_baseline(days):
    days.audit({"/": "<time>3 minutes ago</time>"})
    for path in days[0].parts(PAGES):
        pq.write_table(pq.read_table(path).drop_columns(["words_hash", "comparison", "edits"]), path)
    days.audit({"/": "<time>9 minutes ago</time>"})
    days.audit({"/": "<p>Prices rise in May.</p>"})
    assert days.findings() == [[], [], ["LASTMOD_STALE /"]]
    assert days[1].read(PAGES)["previous_content_hash"] == days[0].read(PAGES)["content_hash"]


def byline(number, has_words):
    minutes = f"{number} min" + "s" * (has_words and number > 1)
    return f"<p>Reading this takes {minutes}{f', for its {number * 211:,} words' * has_words}, give or take.</p>"


def test_the_same_edit_of_ten_pages_is_a_template_whatever_their_share_and_their_numbers(days):
    before = {f"/{number}": byline(number, has_words=True) for number in range(1, 31)}
    after = before | {f"/{number}": byline(number, has_words=False) for number in range(1, 13)}
    after["/2"] += "<p>The frost came back in May.</p>"
    days.audit(before)
    days.audit(after, exclude=["/12"])
    days.audit(after)
    assert days.findings() == [[], ["LASTMOD_STALE /2"], ["LASTMOD_STALE /2"]]


def test_ten_edits_of_their_own_or_nine_alike_are_no_template(days):
    before = {f"/{number}": f"<p>A tin costs {number + 10} euros in the shop.</p>" for number in range(50)}
    prices = {f"/{number}": f"<p>A tin costs {number + 11} euros in the shop.</p>" for number in range(10)}
    days.audit(before)
    days.audit(
        before | prices | {f"/{number}": before[f"/{number}"] + "<p>It is sold out.</p>" for number in range(10, 19)}
    )
    assert len(days.findings()[1]) == 19
