"""Each bad day is its site's first cause, and each ordinary day is silent. All stories are judged as one batch."""

from contextlib import ExitStack, closing

import pytest

from sitemap_ingest.contracts.validation import validate
from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.storage.home import Home
from sitemap_ingest.warehouse.page_lists import page_list, save_page_lists
from tests.rules.incident_stories import STORIES
from tests.support.journal import EVERY, POSTS, Journal, judge_journals
from tests.support.judge import PROJECT

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def journals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("journals")
    with ExitStack() as stack:
        journals = {name: stack.enter_context(closing(Journal(name, folder))) for name in STORIES}
        for name, journal in journals.items():
            STORIES[name](journal)
    return journals


@pytest.fixture(scope="module")
def judged(journals):
    return judge_journals(journals.values())


@pytest.fixture(scope="module")
def ask(judged, journals):
    """Select from a table's rows of one story, or of one of its days, and leave the site's origin out of the result."""

    def select(columns, table, name, day=None, rest=""):
        journal = journals[name]
        scope = f"site_id = '{name}'" if day is None else f"audit_id = '{journal.audits[day].audit_id}'"
        rows = judged.sql(f"select {columns} from {table} where {scope} {rest}")
        return [tuple(each.replace(journal.url, "") if isinstance(each, str) else each for each in row) for row in rows]

    return select


@pytest.mark.parametrize("name", STORIES)
def test_each_day_has_its_causes_and_no_others(name, journals, ask):
    expected, label, open_ones = (
        journals[name].expected,
        "concat_ws(' ', code, severity, pattern)",
        "severity <> 'info'",
    )

    for day, causes in enumerate(expected):
        found = ask(label, "cause_history", name, day, f"and {open_ones} and not is_ignored")
        assert (day, sorted(cause for (cause,) in found)) == (day, sorted(causes))
    ranked = ask(label, "causes", name, rest=f"and {open_ones} and not is_ignored order by rank")
    assert [cause for (cause,) in ranked] == expected[-1]


def test_the_marts_keep_their_contracts(judged):
    for name in ("page_versions", "page_changes", "pages", "causes"):
        validate(PUBLISHED_TABLES[name], judged.models.table(name))
    assert judged.sql("select code, message from int_findings where message not like '%.'") == []


def test_a_lost_url_names_its_successor(ask):
    assert ask("message", "int_findings", "renamed", 1, "and code = 'URL_LOST'") == [
        ("/spring-wren/ has left the sitemaps, and now answers 404. Its successor is /guides/spring-wren/.",)
    ]
    assert ask("url_count", "cause_history", "permalinks", 3, "and code = 'URL_LOST'") == [(1,)]


def test_a_hidden_site_without_a_sitemap_counts_its_pages(ask):
    assert ask("url_count", "cause_history", "discouraged", 2, "and severity = 'error'") == [(len(EVERY),)]


def test_deleted_pages_are_a_note(ask):
    assert ask("severity, url_count", "causes", "a_few_deleted", rest="and code = 'URL_LOST'") == [("info", 4)]


@pytest.mark.parametrize(
    ("name", "code", "ends"),
    [("permalinks", "URL_LOST", {"fixed": 23, "event": 1}), ("regression_lasts", "PAGES_REGRESSED", {"event": 25})],
)
def test_a_finding_that_only_grew_old_was_not_fixed(ask, name, code, ends):
    assert dict(ask("resolution, count(*)", "finding_history", name, rest=f"and code = '{code}' group by all")) == ends


def test_a_regression_shows_before_and_after(ask):
    messages = ask("message", "int_findings", "regressions", rest=f"and url like '%{POSTS[0]}' and code like 'PAGES_%'")

    assert sorted(message.removeprefix(f"{POSTS[0]} ") for (message,) in messages) == [
        "had 410 characters of text, and now has 10.",
        'had no robots directive, and now says "nofollow".',
        'had the canonical "/spring-wren/", and now has none.',
        'had the description "Where to see the spring wren.", and now has none.',
        'had the title "The spring wren", and now has none.',
        'was titled "The spring wren", and is now titled "Untitled".',
    ]


def test_a_change_is_told_against_the_last_check_that_said_something(ask):
    changes = "field, old_value, new_value"
    assert ask(changes, "page_changes", "regression_lasts", rest=f"and url like '%{POSTS[0]}'") == [
        ("title", "The spring wren", "Untitled")
    ]
    assert ask(changes, "page_changes", "unlisted_home", rest="order by changed_at") == [
        ("robots", "noindex", None),
        ("status", "200", "500"),
    ]


def test_pages_know_their_depth_and_their_links(ask):
    assert ask("url, depth, inlink_count", "pages", "linked", rest="order by url") == [
        ("/", 0, 4),
        ("/alone/", None, 0),
        ("/deep/", 2, 1),
        ("/old/", 2, 1),
        ("/spring-robin/", 1, 1),
        ("/spring-wren/", 1, 1),
    ]
    assert ask("head_title, description, response_ms >= 0", "pages", "linked", rest="and depth = 0") == [
        ("The journal", "Where to see the journal.", True)
    ]


def test_advice_on_a_page_that_worked_last_time_is_to_restore_it(ask):
    advice = dict(ask("code, fix", "causes", "accidents", rest="and severity <> 'info'"))

    advice |= dict(ask("code, fix", "causes", "all_down", rest="and severity = 'error'"))
    assert advice.pop("PAGE_CANONICAL_MISMATCH").startswith("List the canonical URL")
    assert all(fix.startswith("Restore the page") and "sitemap" not in fix for fix in advice.values())


def test_a_key_page_is_named_with_its_fault(ask):
    messages = ask("message", "int_findings", "key_pages", rest="and code = 'KEY_PAGE_BROKEN' order by audit_id")

    assert [message for (message,) in messages] == [
        "The key page /spring-wren/ redirects to the home page.",
        "The key page /spring-wren/ redirects without end.",
        "The key page /spring-wren/ answers 410.",
        "The key page /spring-wren/ answers 500.",
        "The key page /spring-wren/ names /spring-robin/ as canonical.",
        'The key page /basket/ is blocked by "Disallow: /basket/" in robots.txt.',
    ]


def test_the_next_audit_is_told_which_pages_to_fetch_again(judged, journals, tmp_path):
    for name in ("finding_history", "page_versions", "url_changes", "sites", "url_funnel", "causes", "links"):
        judged.models.create(name)
    save_page_lists(judged.connection, Home(tmp_path), PROJECT)

    def wanted(name, kind="open_findings"):
        return {url.removeprefix(journals[name].url) for url in page_list(Home(tmp_path), kind, name)}

    assert wanted("permalinks_sent_home") == set(POSTS)
    assert wanted("discouraged_by_robots") == set(EVERY)
    assert wanted("a_few_deleted") == wanted("permalinks_redirected") == set()
    assert wanted("hidden_today", "hidden_pages") == set(EVERY)
    assert wanted("hidden_for_weeks", "hidden_pages") == wanted("regressed_today", "hidden_pages") == set()
    assert wanted("rechecks_of_a_crawl", "broken_links") == {"/still-broken/", POSTS[2]}


def test_a_recheck_resolves_only_what_it_saw_mended(ask):
    assert ask("url, state", "finding_history", "rechecks_of_a_crawl", rest="order by url") == [
        ("/alone/", "not_rechecked"),
        ("/forgotten/", "not_rechecked"),
        ("/now-listed/", "resolved"),
        ("/restored/", "resolved"),
        ("/still-broken/", "not_rechecked"),
        ("/unlinked/", "resolved"),
    ]


def test_a_recheck_keeps_the_folders_of_what_it_remembers(ask):
    assert ask("explanation", "causes", "recheck_of_folders", rest="and pattern = '/tag/'") == [
        ("All 4 fetched pages under /tag/ are in no sitemap.",)
    ]


def test_a_sitemap_that_never_worked_hides_neither_a_loss_nor_its_repair(ask):
    assert ask("resolution, count(*)", "finding_history", "dead_sitemap", rest="and code = 'URL_LOST' group by 1") == [
        ("fixed", len(POSTS))
    ]
    for name in ("failing_sitemaps", "second_page_down"):
        assert ask("count(*)", "url_changes", name, rest="and change = 'removed'") == [(0,)]
