import shutil
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from sitemap_ingest.contracts.warehouse import PUBLISHED_TABLES
from sitemap_ingest.report.writing import write_reports
from sitemap_ingest.storage.database import literal
from sitemap_ingest.storage.home import Home
from tests.report.stories import STORIES
from tests.support.demo import land_demo
from tests.support.judge import Judged
from tests.support.programs import need
from tests.support.web import WebSite


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """A warehouse and its reports: the demo on two days, and the sites of `stories`."""
    home = Home(tmp_path_factory.mktemp("home"))
    audits = land_demo(home.landing.folder)
    for story in STORIES:
        with closing(WebSite()) as site:
            audits += story(home.landing.folder, site)
    judged = Judged(audits)
    judged.connection.execute(f"attach {literal(home.warehouse)} as published")
    for name in PUBLISHED_TABLES:
        judged.connection.execute(f"create table published.{name} as from {judged.models.create(name)}")
    judged.connection.close()
    write_reports(home)
    return home


@pytest.fixture(scope="module")
def browser():
    program = need(shutil.which("chromium"), "chromium")
    flags = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def visit(browser):
    """Open a file. The test fails if the page logs anything, raises, or asks for anything but a report."""
    contexts, complaints = [], []

    def open_file(path, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda request: request.is_navigation_request() or complaints.append(request.url))
        page.goto(path.as_uri())
        page.complaints = complaints
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert complaints == []
