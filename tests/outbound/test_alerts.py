import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from sitemap_ingest.outbound.alerts import Delivery, send_alerts, send_failure_alert
from tests.support.receivers import Webhook
from tests.support.web import Response, moved

DOWN = {"rules": dict.fromkeys(range(1, 11), "unknown"), "sitemaps": {}}
DROP = {"message": "From 20 to 9."}


def test_a_healthy_site_is_never_mentioned(warehouse, news):
    assert news() == []
    warehouse.audit({5: "unknown", 9: "not_applicable"})
    warehouse.audit({7: "fail"}, site="another", drop=DROP)
    assert news() == []


def test_a_site_without_alerts_needs_no_warehouse_and_no_ledger(configure, ledger, tmp_path):
    assert send_alerts(None, configure(alerts=[]), ledger) == []
    assert send_failure_alert(configure(alerts=[]), ledger, "Broken.") == []
    assert list(tmp_path.iterdir()) == []


def test_rules_that_fail_at_the_first_audit_are_told_once_in_one_message(warehouse, ledger, webhook, configure, site):
    warehouse.audit({1: "fail", 7: "fail"}, subjects=["/e", "/d", "/c", "/b", "/a", "/a"])
    assert send_alerts(warehouse.connection, configure(), ledger) == [Delivery("webhook 1", count=2)]
    assert send_alerts(warehouse.connection, configure(), ledger) == []
    assert webhook.take() == [
        f"*Sitemap audit of shop* {site.url}\n"
        "• Rule 1 sitemap_unreachable (critical) now fails. `Verdict 1.`\n"
        "    `/a`, `/b`, `/c` and 2 more\n"
        "• Rule 7 noindex (warning) now fails. `Verdict 7.`\n"
        "    `/a`, `/b`, `/c` and 2 more"
    ]


def test_unknown_neither_starts_nor_ends_a_failure(warehouse, news):
    fails = ["• Rule 7 noindex (warning) now fails. `Verdict 7.`"]
    for status, told in [
        ("unknown", []),
        ("fail", fails),
        ("unknown", []),
        ("fail", []),
        ("unknown", []),
        ("pass", ["• Rule 7 noindex passes again."]),
        ("fail", fails),
        ("not_applicable", ["• Rule 7 noindex no longer applies."]),
    ]:
        warehouse.audit({7: status})
        assert news() == told


def test_an_outage_is_told_when_it_begins_and_ends_and_resolves_nothing(warehouse, news):
    warehouse.audit({7: "fail"})
    news()
    warehouse.audit(**DOWN)
    assert news() == ["• The site could not be audited: no sitemap could be read. `Verdict 2.`"]
    warehouse.audit(**DOWN)
    assert news() == []
    warehouse.audit({7: "fail"})
    assert news() == ["• The site can be audited again."]


def test_an_outage_names_the_error_of_the_sitemap(warehouse, news):
    warehouse.audit({1: "unknown"}, sitemaps={"/sitemap.xml": ("failed", 0)})
    assert news() == ["• The site could not be audited: no sitemap could be read. `It answered 503.`"]


def test_a_site_known_to_have_no_sitemap_has_no_outage(warehouse, news):
    warehouse.audit({2: "fail"}, sitemaps={})
    assert news() == ["• Rule 2 sitemap_absent (critical) now fails. `Verdict 2.`"]


def test_a_drop_is_told_once_although_a_later_audit_was_built_with_it(warehouse, news):
    warehouse.audit()
    news()
    warehouse.audit(drop=DROP)
    warehouse.audit()
    assert news() == ["• The URL count dropped on 2024-01-03 (URL_COUNT_DROPPED). `From 20 to 9.`"]
    assert news() == []


def test_a_drop_outlasts_weeks_of_failed_deliveries(warehouse, news, webhook):
    warehouse.audit(drop=DROP)
    webhook.script = [Response(status=500)]
    assert news() == []
    warehouse.audit(at=warehouse.today + timedelta(weeks=5))
    assert news() == ["• The URL count dropped on 2024-01-02 (URL_COUNT_DROPPED). `From 20 to 9.`"]


def test_a_fault_that_came_and_went_while_the_webhook_was_down_is_told_once(warehouse, news, webhook):
    for rules in ({7: "fail"}, {7: "fail", 6: "fail"}):
        warehouse.audit(rules)
        webhook.script = [Response(status=500)]
        assert news() == []
    warehouse.audit({6: "fail"})
    assert news() == [
        "• Rule 6 blocked_by_robots (warning) now fails. `Verdict 6.`",
        "• Not delivered on 2024-01-02, and no longer seen: Rule 7 noindex (warning) now fails.",
    ]
    warehouse.audit({6: "fail"})
    assert news() == []


def test_an_undelivered_failure_is_told_with_the_next_audit(warehouse, ledger, webhook, configure, news):
    warehouse.audit()
    webhook.script = [Response(status=500)]
    send_failure_alert(configure(), ledger, "No room.")
    assert news() == []
    warehouse.audit(at=datetime.now(UTC))
    (line,) = news()
    assert line.endswith("no longer seen: The run failed, so the published results are not up to date.")


def test_ignored_drops_and_those_long_before_the_webhook_are_not_told(warehouse, news):
    warehouse.audit(drop=DROP)
    warehouse.audit(drop=DROP | {"is_ignored": True}, at=warehouse.today + timedelta(days=8))
    assert news() == []


def test_many_drops_are_summed_up(warehouse, news):
    for _ in range(5):
        warehouse.audit(drop=DROP)
    lines = news()
    assert (len(lines), lines[0]) == (
        3,
        "• Earlier drops of the URL count: 3, the first on 2024-01-02.",
    )


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        (Response(Webhook.path, 404), "The webhook answered 404. It or its channel does not exist."),
        (Response(status=503), "The webhook answered 503. It is busy or down"),
        (moved("/elsewhere"), "The webhook answered 301. Redirects are not followed."),
        (lambda request: None, "The webhook "),
    ],
)
def test_a_failed_delivery_is_tried_again_for_that_webhook_alone(
    warehouse, ledger, webhook, configure, make_site, tmp_path, answer, error
):
    other = Webhook(make_site())
    settings = configure(alerts=[webhook.url, other.url, other.url])
    warehouse.audit({7: "fail"})
    webhook.script = [answer]
    failed, delivered = send_alerts(warehouse.connection, settings, ledger)
    assert (failed.ok, failed.error[: len(error)], delivered.ok) == (False, error, True)
    assert send_alerts(warehouse.connection, settings, ledger) == [Delivery("webhook 1", count=1)]
    assert (len(webhook.accepted), len(other.accepted)) == (1, 1)
    written = failed.error + (tmp_path / "ledger/shop.jsonl").read_text()
    assert "hook-secret" not in written
    assert "127.0.0.1" not in written


def test_a_rate_limit_is_waited_out(warehouse, news, webhook):
    warehouse.audit({7: "fail"})
    webhook.script = [Response(status=429, headers={"Retry-After": "0"})]
    assert len(news()) == 1


def test_a_webhook_that_is_not_listening_is_an_error_and_no_exception(configure, ledger):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        [delivery] = send_failure_alert(configure(alerts=f"http://127.0.0.1:{unused.getsockname()[1]}/x"), ledger, "")
    assert delivery.error.startswith("The webhook could not be reached.")


def test_a_private_webhook_needs_allow_hosts(configure, ledger, webhook):
    [delivery] = send_failure_alert(configure(allow_hosts=[]), ledger, "Broken.")
    assert "`allow_hosts`" in delivery.error
    assert webhook.server.requests == []


def test_the_sites_headers_and_login_stay_away_from_a_webhook_on_its_host(configure, ledger, webhook):
    settings = configure(url=webhook.server.url, request={"headers": {"X-Env": "staging"}, "auth": {"token": "t"}})
    send_failure_alert(settings, ledger, "Broken.")
    [request] = webhook.server.requests
    assert (request.headers["X-Env"], request.headers["Authorization"]) == (None, None)


def test_the_sites_proxy_is_used(configure, ledger, webhook, make_site):
    proxy = make_site()
    proxy.otherwise = Response("ok")
    send_failure_alert(configure(request={"proxy": proxy.url}), ledger, "Broken.")
    assert [request.path for request in proxy.requests] == [webhook.url]


def test_a_failed_run_is_told_once_and_only_a_later_audit_ends_it(warehouse, ledger, webhook, configure, news):
    warehouse.audit({7: "fail"})
    news()
    webhook.script = [Response(status=500)]
    outcomes = [[one.ok for one in send_failure_alert(configure(), ledger, "No room.")] for _ in range(3)]
    assert outcomes == [[False], [True], []]
    assert webhook.take()[0].endswith("• The run failed, so the published results are not up to date. `No room.`")
    assert news() == []
    warehouse.audit({7: "fail"}, at=datetime.now(UTC))
    assert news() == ["• The run has recovered."]
    assert len(send_failure_alert(configure(), ledger, "No room.")) == 1


def test_on_a_full_disk_news_waits_and_the_failure_goes_out(warehouse, ledger, webhook, configure, news, full_disk):
    warehouse.audit()
    news()
    warehouse.audit({7: "fail"})
    with full_disk(1000):
        [held_back] = send_alerts(warehouse.connection, configure(), ledger)
    with full_disk():
        [failure] = send_failure_alert(configure(), ledger, "No room.")
    assert ("free space" in held_back.error, failure.ok, len(webhook.take())) == (True, True, 1)
    assert news() == ["• Rule 7 noindex (warning) now fails. `Verdict 7.`"]


def test_a_failure_goes_out_although_the_ledger_cannot_be_made(ledger, configure, webhook, tmp_path):
    (tmp_path / "ledger").write_text("A file where the folder should be.")
    assert send_failure_alert(configure(), ledger, "Broken.") == [Delivery("webhook 1", count=1)]


def test_runs_at_once_send_one_message(warehouse, ledger, webhook, configure):
    warehouse.audit({7: "fail"})
    connections = [warehouse.connection.cursor() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda connection: send_alerts(connection, configure(), ledger), connections))
    assert len(webhook.accepted) == 1


def test_a_run_that_still_sees_an_older_warehouse_takes_nothing_back(warehouse, ledger, configure, news):
    warehouse.audit()
    older = warehouse.connection.cursor()
    older.execute("begin; select * from audits").fetchall()
    warehouse.audit({7: "fail"})
    assert len(news()) == 1
    assert send_alerts(older, configure(), ledger) == []


@pytest.mark.parametrize("change", [{"ignored": 4}, {"changed": ["robots"]}])
def test_a_rule_that_the_settings_make_pass_has_not_recovered(warehouse, news, change):
    warehouse.audit({7: "fail"})
    news()
    warehouse.audit(**change)
    assert news() == []
    warehouse.audit({7: "fail"}, **change)
    assert news() == ["• Rule 7 noindex (warning) now fails. `Verdict 7.`"]
    warehouse.audit(**change | {"changed": ["segments", "pages.max_pages"]})
    assert news() == ["• Rule 7 noindex passes again."]


@pytest.mark.parametrize("code", ["FETCH_FAILED", "UNSUPPORTED_HTML_MASQUERADE"])
def test_an_unreadable_sitemap_that_was_not_requested_again_has_not_recovered(warehouse, news, code):
    warehouse.audit({1: "fail"})
    news()
    finding = {"code": code, "state": "not_rechecked", "is_ignored": False, "last_seen_at": warehouse.today}
    warehouse.audit(is_complete=False)
    warehouse.insert("finding_history", [finding])
    assert news() == []
    warehouse.connection.execute("update finding_history set state = 'resolved'")
    warehouse.audit()
    assert news() == ["• Rule 1 sitemap_unreachable passes again."]


def test_what_was_told_under_a_clock_years_ahead_silences_nothing(warehouse, news):
    warehouse.audit({7: "fail"}, at=datetime.now(UTC) + timedelta(days=700))
    news()
    warehouse.connection.execute("delete from audits")
    warehouse.audit({6: "fail"}, at=datetime.now(UTC))
    assert news() == ["• Rule 6 blocked_by_robots (warning) now fails. `Verdict 6.`"]
