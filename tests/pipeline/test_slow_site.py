"""One `run` over a slow site, a broken one, and a large one."""

import threading

import pytest

from sitemap_orchestration.defs import landing
from tests.support.journal import EVERY, Journal
from tests.support.pipeline import Workspace
from tests.support.web import NOINDEX, Response

pytestmark = pytest.mark.slow


def test_a_slow_site_holds_back_no_alert_and_a_long_rotation_is_told(tmp_path_factory, make_site, monkeypatch):
    monkeypatch.setattr(landing, "SECONDS_TO_WAIT_FOR_OTHERS", 1)
    slow, hidden, large, receiver = make_site(), Journal("hidden", None), make_site(), make_site()
    alerted, was_alerted = threading.Event(), []
    receiver.otherwise = lambda request, handler: alerted.set() or Response("ok")
    hidden.write(EVERY, head=NOINDEX)
    slow.sitemap("/sitemap.xml", ["/a"])
    slow.routes["/a"] = lambda request, handler: was_alerted.append(alerted.wait(240)) or Response("At last")
    large.sitemap("/sitemap.xml", [f"/{number}" for number in range(1040)])
    large.otherwise = lambda request, handler: Response(f"<h1>Page {request.path}</h1>")
    large.robots()
    workspace = Workspace(tmp_path_factory)
    workspace.add("slow", slow, pages={"max_pages": 5}, limits={"timeout": 300})
    workspace.add("hidden", hidden, pages={"max_pages": 50}, alerts=[receiver.url])
    workspace.add("large", large, pages={"max_pages": 51})

    done = workspace.command("run")
    hidden.close()

    assert was_alerted == [True]
    assert len(receiver.requests) == 1
    advice = (
        "It takes at least 100 runs to check all 1,040 listed pages: 3 months at one run a day. "
        "Raise pages.max_pages, or set it to all."
    )
    assert workspace.sql("select site_id, rotation_runs, rotation_advice from coverage order by 1") == [
        ("hidden", 1, None),
        ("large", 100, advice),
        ("slow", 1, None),
    ]
    assert f"large: {advice}" in " ".join(done.stdout.split())
    assert advice in (workspace.home.reports / "large.html").read_text()
