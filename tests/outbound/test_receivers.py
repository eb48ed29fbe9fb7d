"""E-mail and other services through Apprise, events for programs, and the table of what was sent."""

import logging
import sys
from contextlib import closing
from datetime import UTC, datetime

import pytest

from sitemap_ingest.contracts.ledger import ALERTS
from sitemap_ingest.errors import SettingsError
from sitemap_ingest.outbound.alerts import Delivery, send_alerts, send_failure_alert
from tests.support.receivers import MailServer, Program
from tests.support.web import Response

HOSTILE = "/a\r\nBcc: spy@other.test <b>@everyone</b> <!channel> [x](https://other.test)`"


@pytest.fixture
def mail():
    with closing(MailServer()) as server:
        yield server


@pytest.fixture
def program(make_site):
    return Program(make_site())


@pytest.fixture
def send(warehouse, configure, ledger):
    return lambda *alerts: send_alerts(warehouse.connection, configure(alerts=alerts), ledger)


def test_an_email_is_sent_once_and_the_sites_text_stays_text(warehouse, send, mail, site):
    warehouse.audit({7: "fail"}, subjects=[HOSTILE])
    assert (send({"notify": mail.url()}), send({"notify": mail.url()})) == ([Delivery("notify 1", count=1)], [])
    [message] = mail.accepted
    assert (message["Subject"], message["Bcc"]) == ("shop: Rule 7 noindex (warning) now fails.", None)
    assert message.get_content_type() == "text/plain"
    assert message.get_content().splitlines() == [
        f"Sitemap audit of shop {site.url}",
        "• Rule 7 noindex (warning) now fails. `Verdict 7.`",
        "    `/a Bcc: spy[@]other[.]test ‹b›[@]everyone‹/b› ‹!channel› [x](https[:]//other[.]test)'`",
    ]


def test_a_refused_email_is_sent_by_a_later_build_and_leaks_nothing(warehouse, send, mail, ledger, tmp_path, caplog):
    caplog.set_level(1)
    caplog.set_level(logging.ERROR, "mail.log")  # the server's own
    warehouse.audit({7: "fail"})
    mail.unknown = {"ops@shop.test"}
    [failed] = send({"notify": mail.url()})
    assert ("will be tried again" in failed.error, ledger.table(ALERTS).num_rows) == (True, 0)
    mail.unknown = set()
    assert [[one.ok for one in send({"notify": mail.url()})] for _ in range(2)] == [[True], []]
    assert (len(mail.accepted), ledger.table(ALERTS)["receiver"].to_pylist()) == (1, ["notify 1"])
    assert "shop.test" not in failed.error + caplog.text + (tmp_path / "ledger/shop.jsonl").read_text()


def test_a_recipient_who_is_refused_does_not_make_the_others_get_it_twice(warehouse, send, mail):
    warehouse.audit({7: "fail"})
    alert, mail.unknown = {"notify": mail.url("left@shop.test,ops@shop.test")}, {"left@shop.test"}
    [delivery] = send(alert)
    assert ("only some" in delivery.error, send(alert), len(mail.accepted)) == (True, [], 1)


def test_a_failed_run_and_its_recovery_go_through_apprise_and_no_token_is_logged(
    warehouse, send, program, configure, ledger, caplog
):
    caplog.set_level(1)
    alert = {"notify": program.url.replace("http", "json", 1)}
    send_failure_alert(configure(alerts=alert), ledger, f"Cannot reach {alert['notify']}")
    warehouse.audit(at=datetime.now(UTC))
    send(alert)
    assert [(message["type"], message["message"].splitlines()[1]) for message in program.take()] == [
        ("failure", "• The run failed, so the published results are not up to date. `Cannot reach [secret]`"),
        ("success", "• The run has recovered."),
    ]
    assert "program-secret" not in caplog.text + str(ledger.table(ALERTS).to_pylist())


def test_a_receiver_that_cannot_work_is_reported_before_there_is_news(warehouse, send, mail, monkeypatch):
    warehouse.audit()
    [unknown] = send({"notify": "nosuchservice://token"})
    assert unknown.error == "Apprise cannot use its URL. Try the URL with `apprise --dry-run -b test URL`."
    monkeypatch.setitem(sys.modules, "apprise", None)
    [missing] = send({"notify": mail.url()})
    assert "pip install 'sitemap-audit[notify]'" in missing.error


def test_a_program_gets_one_event_for_a_cause_and_its_rule(warehouse, send, program, ledger, site):
    warehouse.audit({7: "fail", 6: "fail"}, subjects=["/b"])
    cause = {"cause_id": "c1", "code": "NOINDEX", "severity": "error", "title": "Hidden", "pattern": "/a/"}
    cause |= {"url_count": 2, "examples": [f"{site.url}/a/<1>", f"{site.url}/a/2"]}
    warehouse.insert("causes", [cause | {"is_ignored": False}])
    warehouse.insert("trigger_causes", [{"rule_id": 7, "cause_id": "c1"}])
    program.script = [Response(status=500)]
    assert [[one.ok for one in send({"webhook": program.url, "format": "json"})] for _ in range(2)] == [[False], [True]]
    rule = {"cause_id": None, "code": "rule_6", "severity": "warning", "pattern": None, "url_count": 1}
    rule |= {"title": "Rule 6 blocked_by_robots (warning) now fails. Verdict 6.", "examples": [f"{site.url}/b"]}
    events = [{"kind": "new"} | cause, {"kind": "new"} | rule]
    assert program.take() == [{"site_id": "shop", "audit_id": "shop-2024-01-02T00:00:00+00:00", "events": events}]
    assert ledger.table(ALERTS).select(list(events[0])).to_pylist() == events


def test_an_address_that_is_named_twice_gets_one_message_with_what_either_entry_hears(warehouse, send, program):
    warehouse.audit()
    kinds = {"grave": ("error", "/shop/a"), "own": ("warning", "/blog/a"), "other": ("warning", "/shop/b")}
    for name, (severity, path) in kinds.items():
        cause = {"cause_id": name, "code": name, "title": name, "severity": severity, "is_ignored": False}
        warehouse.insert("causes", [cause | {"url_count": 1, "examples": [warehouse.url + path]}])
        warehouse.insert("cause_urls", [{"cause_id": name, "url": warehouse.url + path}])
    entry = {"webhook": program.url, "format": "json"}
    entries = [entry | {"min_severity": "error"}, entry | {"segments": "/blog/"}]
    send(*entries)
    assert [[event["code"] for event in message["events"]] for message in program.take()] == [["grave", "own"]]
    assert send(*reversed(entries)) == []
    send(entry)
    assert [[event["code"] for event in message["events"]] for message in program.take()] == [["other"]]


def test_a_folder_that_the_site_never_had_is_reported(warehouse, send, webhook):
    warehouse.audit()
    warehouse.insert("url_history", [{"url_key": f"{warehouse.url}/blog/a"}])
    [delivery] = send({"webhook": webhook.url, "segments": ["/blog/", "/blgo/"]})
    assert delivery.error.startswith("The site has never listed a page under /blgo/.")


@pytest.mark.parametrize(
    ("alert", "message"),
    [
        ({"min_severity": "error"}, "alerts.webhook is missing. Add it, or `notify`."),
        ({"notify": "secret@shop.test"}, "alerts.notify must be an Apprise URL"),
        ({"notify": "mailto://secret", "webhook": "https://chat.test"}, "cannot stand beside `webhook`"),
        ({"notify": "mailto://secret", "format": "json"}, "can be json only for a `webhook`"),
    ],
)
def test_a_wrong_entry_is_a_mistake_that_quotes_no_address(configure, alert, message):
    with pytest.raises(SettingsError, match=message) as raised:
        configure(alerts=alert)
    assert "secret" not in str(raised.value)
