"""Which changes of causes, files and segments a webhook is told."""

import json

import pytest

from sitemap_ingest.storage.ledger import fingerprint
from tests.support.web import Response


def cause(pattern, count, new=0, first_checked=0, **columns):
    counts = {"url_count": count, "new_url_count": new, "first_checked_url_count": first_checked}
    names = {"cause_id": pattern, "pattern": pattern, "code": "NOINDEX", "title": "Hidden"}
    return {**names, **counts, "severity": "warning", "is_ignored": False, **columns}


@pytest.fixture
def audit(warehouse, news):
    """Add an audit with these causes. `fixed`, `unseen` and `dismissed` count findings by cause."""
    first_seen = {}

    def add(*causes, fixed=None, unseen=None, dismissed=None, **facts):
        warehouse.audit(**facts)
        warehouse.insert("cause_history", causes)
        dates = [{"first_seen_at": first_seen.setdefault(one["cause_id"], warehouse.today)} for one in causes]
        warehouse.insert("causes", list(map(dict.__or__, causes, dates)))
        warehouse.connection.execute("delete from finding_history where state = 'not_rechecked'")
        resolved, waiting = (
            {"state": "resolved", "resolved_at": warehouse.today, "resolution": "fixed"},
            {"state": "not_rechecked"},
        )
        reconfigured = resolved | {"resolution": "reconfigured", "changed_setting": "robots"}
        for counts, state in ((fixed, resolved), (unseen, waiting), (dismissed, reconfigured)):
            for name, count in (counts or {}).items():
                warehouse.insert("finding_history", [{"cause_id": name} | state] * count)

    add()
    assert news() == []
    return add


def test_a_cause_is_told_once_when_it_begins_doubles_shrinks_back_and_ends(audit, news):
    audit(cause("/a/", 8, new=8, examples=["/a/1", "/a/2", "/a/3", "/a/4"]))
    assert news() == ["• New warning: Hidden (NOINDEX), 8 URLs. `/a/`", "    `/a/1`, `/a/2`, `/a/3` and 5 more"]
    audit(cause("/a/", 17, new=9))
    assert news() == []
    audit(cause("/a/", 18, new=1))
    assert (news(), news()) == (["• Growing warning: Hidden (NOINDEX), from 8 to 18 URLs. `/a/`"], [])
    audit(cause("/a/", 35, new=17))
    assert news() == []
    audit(cause("/a/", 8), fixed={"/a/": 27})
    assert news() == ["• Shrunk: Hidden (NOINDEX), from 18 to 8 URLs. `/a/`"]
    audit(fixed={"/a/": 8})
    assert (news(), news()) == (["• Ended: Hidden (NOINDEX), which had 8 URLs. `/a/`"], [])


def test_pages_checked_for_the_first_time_neither_begin_nor_double_a_cause(audit, news):
    audit(cause("/a/", 5, new=5))
    news()
    audit(cause("/a/", 50, first_checked=45), cause("/b/", 30, first_checked=30))
    assert news() == []
    audit(cause("/a/", 62, new=12), fixed={"/b/": 30})
    assert news() == []


def test_a_fault_that_moves_between_pages_has_not_grown(audit, news):
    audit(cause("/a/", 12, new=12))
    news()
    audit(cause("/a/", 12, new=12), fixed={"/a/": 12})
    assert news() == []


def test_a_pattern_that_shifts_is_no_news_and_its_end_is(audit, news):
    audit(cause("/a/b/", 6, new=6))
    news()
    audit(cause("/a/", 9, new=1, first_checked=3), fixed={"/a/b/": 1})
    assert news() == []
    audit(fixed={"/a/": 9})
    assert news() == ["• Ended: Hidden (NOINDEX), which had 9 URLs. `/a/`"]


def test_a_cause_has_not_ended_while_all_its_urls_have_the_fault_under_another_pattern(audit, news):
    audit(cause("CCBot, GPTBot", 1, new=1))
    news()
    audit(cause("GPTBot", 1), fixed={"CCBot, GPTBot": 1})
    assert news() == []
    audit(fixed={"GPTBot": 1})
    assert news() == ["• Ended: Hidden (NOINDEX), which had 1 URL. `GPTBot`"]


def test_an_outage_ends_no_cause_and_its_return_is_no_growth(audit, news):
    audit(cause("/a/", 40, new=40))
    news()
    for causes, facts in [
        ([], {"unseen": {"/a/": 40}, "is_complete": False}),
        ([cause("/a/", 5)], {"unseen": {"/a/": 35}, "is_complete": False}),
        ([cause("/a/", 50, new=10)], {}),
    ]:
        audit(*causes, **facts)
        assert news() == []
    audit(fixed={"/a/": 50})
    assert len(news()) == 1


@pytest.mark.parametrize(
    ("causes", "facts"),
    [
        ([cause("/a/", 20, is_ignored=True)], {}),
        ([cause("/a/", 20, new=None, severity="info")], {}),
        ([], {"dismissed": {"/a/": 20}}),
    ],
)
def test_a_change_of_settings_is_no_recovery(audit, news, causes, facts):
    audit(cause("/a/", 20, new=20))
    news()
    audit(*causes, **facts)
    assert news() == []


def test_the_worst_comes_first_and_min_severity_filters_causes_and_rules(audit, news, webhook):
    causes = [
        cause("/small/", 1, new=1),
        cause("/large/", 9, new=9),
        cause("/grave/", 1, new=1, severity="error"),
        cause("/note/", 99, new=None, severity="info"),
        cause("/accepted/", 99, new=99, is_ignored=True),
    ]
    audit(*causes, rules={8: "fail"})

    def details(severity):
        return [line.split("`")[1] for line in news(alerts=[{"webhook": webhook.url, "min_severity": severity}])]

    webhook.script = [Response(status=500)]
    assert details("warning") == []
    assert details("error") == ["/grave/"]
    assert details("info") == ["/large/", "/small/", "/note/", "Verdict 8."]


@pytest.mark.parametrize("min_severity", ["warning", "error"])
def test_a_cause_that_turns_into_an_error_is_told_once_each_time_and_so_is_its_end(audit, news, webhook, min_severity):
    def told(*causes, **facts):
        audit(*causes, **facts)
        return news(alerts={"webhook": webhook.url, "min_severity": min_severity})

    told()
    told(cause("/a/", 8, first_checked=8))
    for _ in range(2):
        assert told(cause("/a/", 8, severity="error")) == ["• Now an error: Hidden (NOINDEX), 8 URLs. `/a/`"]
        assert told(cause("/a/", 8, severity="error")) == told(cause("/a/", 8)) == []
    assert told(fixed={"/a/": 8}) == ["• Ended: Hidden (NOINDEX), which had 8 URLs. `/a/`"]


def test_the_setting_that_ended_a_cause_is_named_in_a_message_with_other_news(audit, news):
    audit(cause("/a/", 20, new=20))
    news()
    audit(cause("/b/", 1, new=1), dismissed={"/a/": 20})
    assert news()[1:] == [
        "• No longer reported since the setting `robots` changed: Hidden (NOINDEX), which had 20 URLs. `/a/`"
    ]


def test_rules_that_an_earlier_release_told_and_that_are_too_mild_now_end_in_silence(audit, news, webhook, tmp_path):
    released = {"failing_rules": [7, 8, 9], "drops_until": 1, "causes": [], "audited_at": 1}
    record = {"format": 1, "kind": "alert", "webhook": fingerprint(webhook.url), **released}
    (tmp_path / "ledger/shop.jsonl").write_text(json.dumps(record) + "\n")
    audit(rules={7: "fail", 9: "fail"})
    assert news() == []


def test_a_rule_stands_by_itself_when_its_cause_is_no_news_and_names_it(audit, warehouse, news):
    audit(cause("/a/", 2, new=2))
    news()
    audit(cause("/a/", 4, new=2), rules={7: "fail"})
    warehouse.insert("trigger_causes", [{"rule_id": 7, "cause_id": "/a/"}])
    assert news() == ["• Rule 7 noindex (warning) now fails. `Verdict 7.`", "    Its cause: Hidden (NOINDEX)."]
    audit(fixed={"/a/": 4})
    assert news() == ["• Ended: Hidden (NOINDEX), which had 4 URLs. `/a/`", "    Rule 7 noindex passes again."]


def test_a_rule_with_two_new_causes_is_told_below_the_first_and_another_rule_apart(audit, warehouse, news):
    audit(cause("/a/", 2, new=2, rank=2), cause("/b/", 3, new=3, rank=1), rules={7: "fail", 6: "fail"})
    warehouse.insert("trigger_causes", [{"rule_id": 7, "cause_id": name} for name in ("/a/", "/b/")])
    assert news() == [
        "• New warning: Hidden (NOINDEX), 3 URLs. `/b/`",
        "    Rule 7 noindex (warning) now fails.",
        "• New warning: Hidden (NOINDEX), 2 URLs. `/a/`",
        "• Rule 6 blocked_by_robots (warning) now fails. `Verdict 6.`",
    ]


def test_a_new_webhook_hears_the_causes_that_a_site_has(warehouse, news):
    warehouse.audit()
    warehouse.insert("causes", [cause("/a/", 1), cause("/note/", 1, severity="info")])
    assert news() == ["• New warning: Hidden (NOINDEX), 1 URL. `/a/`"]


def test_after_an_upgrade_the_causes_count_as_told(audit, news, webhook, tmp_path):
    released = {"audited_at": None, "failing_rules": [], "has_outage": False, "drops_until": 1, "run_failed_at": None}
    record = {"format": 1, "kind": "alert", "webhook": fingerprint(webhook.url), **released}
    (tmp_path / "ledger/shop.jsonl").write_text(json.dumps(record) + "\n")
    audit(cause("/a/", 20, new=20))
    assert news() == []
    audit(cause("/b/", 1, new=1), fixed={"/a/": 20})
    assert [line.split(":")[0] for line in news()] == ["• New warning", "• Ended"]


@pytest.fixture
def listing(warehouse):
    """Add an audit in which these files and segments have so many URLs."""

    def add(files=None, segments=None, removed=0, afterwards=(), **facts):
        warehouse.audit(**facts)
        rows = [{"trend_id": url, "url": url, "type": "urlset", "url_count": files[url]} for url in files or {}]
        warehouse.insert("sitemap_history", rows)
        warehouse.insert("segment_history", [{"segment": name, "url_count": segments[name]} for name in segments or {}])
        change = {"change": "removed", "url_key": f"{warehouse.url}/blog/a", "changed_at": warehouse.today}
        verdicts = [*afterwards, *[None] * removed][:removed]
        warehouse.insert("url_changes", [change | {"afterwards": verdict} for verdict in verdicts])

    return add


def test_a_file_or_segment_that_halves_is_told_once_and_so_is_its_return(listing, news):
    listing({"/a.xml": 20, "/b.xml": 12}, {"/blog/": 30})
    news()
    listing({"/a.xml": 10}, {"/blog/": 8}, removed=22)
    listing({"/a.xml": 10}, {"/blog/": 8})
    assert news() == [
        "• A segment fell from 30 to 8 URLs. `/blog/`",
        "• A sitemap fell from 20 to 10 URLs. `/a.xml`",
        "• A sitemap fell from 12 to 0 URLs. `/b.xml`",
    ]
    listing({"/a.xml": 11}, {"/blog/": 9})
    assert news() == []
    listing({"/a.xml": 11, "/b.xml": 12}, {"/blog/": 9})
    assert (news(), news()) == (["• A sitemap is back from 0 to 12 URLs. `/b.xml`"], [])


@pytest.mark.parametrize(
    ("before", "after", "facts"),
    [
        (21, {"/a.xml": 11}, {"removed": 10}),
        (9, {"/a.xml": 0}, {"removed": 9}),
        (40, {"/renamed.xml": 38}, {"removed": 2}),
        (40, {}, {"is_complete": False}),
        (40, {}, {"removed": 40, "changed": ["sitemaps"]}),
        (40, {"/a.xml": 0}, {"removed": 40, "afterwards": ["moved"] * 4 + ["lost"]}),
    ],
)
def test_a_small_loss_a_move_an_outage_and_new_settings_are_no_loss(listing, news, before, after, facts):
    listing({"/a.xml": before})
    listing(after, **facts)
    assert news() == []


def test_a_new_sitemap_in_the_settings_does_not_explain_a_file_that_empties(listing, news):
    listing({"/a.xml": 40})
    listing({"/a.xml": 0, "/new.xml": 5}, removed=40, changed=["sitemaps"])
    assert news() == ["• A sitemap fell from 40 to 0 URLs. `/a.xml`"]


def test_a_receiver_of_errors_hears_of_no_loss(listing, news, webhook):
    listing({"/a.xml": 40})
    listing({"/a.xml": 0}, removed=40, drop={"message": "Fewer."})
    assert news(alerts={"webhook": webhook.url, "min_severity": "error"}) == []


def test_a_new_receiver_hears_of_no_loss_that_has_recovered(listing, news):
    listing({"/a.xml": 40}, distinct_url_count=40)
    listing({"/a.xml": 0}, removed=40, drop={"message": "Fewer."}, distinct_url_count=0)
    listing({"/a.xml": 38}, distinct_url_count=38)
    assert news() == []


def test_losses_stand_below_the_cause_that_the_removed_urls_gained(audit, listing, warehouse, news):
    listing({"/a.xml": 40}, {"/blog/": 40})
    listing({"/a.xml": 0}, {"/blog/": 0}, removed=40, drop={"message": "Fewer."})
    lost = cause("/lost/", 40, new=40, severity="error", first_seen_at=warehouse.today)
    for table in ("causes", "cause_history"):
        warehouse.insert(table, [lost])
    warehouse.insert("finding_history", [lost | {"url_key": f"{warehouse.url}/blog/a"}])
    assert news() == [
        "• New error: Hidden (NOINDEX), 40 URLs. `/lost/`",
        "    The URL count dropped on 2024-01-04 (URL_COUNT_DROPPED).",
        "    A sitemap fell from 40 to 0 URLs. `/a.xml`",
        "    A segment fell from 40 to 0 URLs. `/blog/`",
    ]
