"""The report in Chromium. `visit` also fails a test on any console message or request."""

import csv
import io

import pytest
from playwright.sync_api import expect

from sitemap_ingest import report_sitemap
from tests.support import xml

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("report")]

DESKTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}
MARKUP = '"></script><!--<script></td><img id="planted" src="x">'
FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "a;=1"]


@pytest.fixture
def demo(visit, home):
    return visit(home.reports / "demo.html")


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    locs = [
        f"https://example.com/{MARKUP}",
        "javascript:planted()",
        "https://ann:hunter2@example.com/",
        "https://example.com/\u202egpj.exe",
        "https://example.com/caf%C3%A9",
        f"https://example.com/{'w' * 3000}",
        "https://example.com/twice",
        "https://example.com:443/twice",
        *FORMULAS,
    ]
    text = xml.urlset(*(xml.url(loc, "=HYPERLINK(&lt;b&gt;)") for loc in locs))
    output = tmp_path_factory.mktemp("hostile") / "report.html"
    report_sitemap(text.encode(), offline=True, output=output, title=MARKUP)
    return output


def column(page, name="url", view="urls"):
    return page.locator(f"#{view}-list td.{name}").all_inner_texts()


def search(page, words, view="urls"):
    page.fill(f"#{view}-list [name=search]", words)


def choose(page, **choices):
    for name, value in choices.items():
        page.select_option(f"#urls-list [name={name}]", value)


def count(page, view="urls"):
    return int(page.inner_text(f"#{view}-list .range").rpartition(" of ")[2])


def exported(page, view="urls"):
    with page.expect_download() as download:
        page.click(f"#{view}-list [name=export]")
    return list(csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig"))))


def background(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_from_a_cause_to_its_urls_to_one_urls_fix_to_an_export(visit, home, viewport):
    page = visit(home.reports / "demo.html", viewport=viewport)
    expect(page.locator(".cause").first).to_be_in_viewport(ratio=1)

    page.locator(".cause", has_text="/recipes/").get_by_role("link", name="13 URLs").click()
    expect(page.locator("#urls-list td.findings").first).to_be_in_viewport(ratio=1)
    assert count(page) == 13 and all(url.startswith("/recipes/") for url in column(page))

    page.locator("#urls-list").get_by_role("link", name="/recipes/mocha/").click()
    expect(page.locator("#panel .hint")).to_be_in_viewport(ratio=1)
    assert page.inner_text("#panel .hint").startswith("Restore the page, which worked until lately")
    assert "/recipes/mocha/ says noindex in a meta tag." in page.inner_text("#panel .faults")
    history = page.locator("#panel .events > li > div").all_inner_texts()
    assert [" ".join(event.split()) for event in history] == [
        "Page checked HTTP 200, noindex",
        "Finding first seen Page has a noindex meta tag",
        "Page checked HTTP 200",
        "First seen listed",
    ]
    page.click("#close")

    rows = exported(page)
    assert len(rows) == 13
    assert {(row["state"], row["codes"], row["fixes"][:26]) for row in rows} == {
        ("noindex", "PAGE_META_ROBOTS_NOINDEX", "Restore the page, which wo")
    }
    assert all(row["url"].startswith("http://") and row["messages"].startswith(row["url"]) for row in rows)


@pytest.mark.parametrize("site", ["demo", "twice"])
def test_every_count_leads_to_as_many_rows(visit, home, site):
    page = visit(home.reports / f"{site}.html")
    pairs = page.eval_on_selector_all(
        "a.button, #extent a[href*=state], #segments a, #change-counts a",
        """links => links.map(link => {
            const figure = link.closest("#segments tr, #change-counts div")?.querySelector("td, dd") ?? link;
            link.click();
            const range = document.querySelector(`${link.hash.split("?")[0]}-list .range`);
            return [link.hash, parseInt(figure.textContent), parseInt(range.textContent.split(" of ")[1])];
        })""",
    )
    assert len(pairs) > 10
    assert [pair for pair in pairs if pair[1] != pair[2]] == []


def test_rules_about_files_lead_to_their_urls(demo):
    demo.click("#rule-9 summary")
    demo.click("#rule-9 .button")
    assert column(demo) == ["/docs/gift-cards/", "/docs/returns/", "/docs/shipping/", "/docs/warranty/"]
    assert {(row["codes"], row["fixes"][:15]) for row in exported(demo)} == {("missing_lastmod", "Give each entry")}
    choose(demo, problem="high_error_rate")
    assert sorted(set(column(demo, "http_status"))) == ["301", "404", "410"]


def test_filters_narrow_each_other_and_unlisted_pages_open_too(demo):
    choose(demo, severity="error", segment="shop")
    assert column(demo) == ["/shop/coffee/winter-blend/", "/shop/gear/milk-jug/"]
    demo.click("#urls-list [name=clear]")
    choose(demo, problem="any", state="unlisted")
    assert column(demo) == ["/blog/the-new-roastery/", "/shop/coffee/sumatra-gayo/"]
    demo.click("#urls-list td.findings")
    assert demo.inner_text("#panel .hint").startswith("Add the page to a sitemap")


def test_a_status_is_searched_as_a_status_and_ignored_findings_only_when_asked(visit, home):
    page = visit(home.reports / "twice.html")
    for words, found in {"404": ["/p/395"], '"404"': ["/p/404"], "LASTMOD_INVALID p/4": ["/p/400"], "127": []}.items():
        search(page, words)
        assert column(page) == found, words
    search(page, "/p/396")
    assert "noindex" not in column(page, "findings")[0]
    choose(page, severity="ignored")
    assert "noindex" in column(page, "findings")[0]


def test_the_first_sort_puts_the_worst_first_and_what_is_missing_last(demo):
    demo.click("#urls-list th[data-column=findings] button")
    assert column(demo, "findings")[0].startswith("Error")
    demo.click("#urls-list th[data-column=http_status] button")
    assert column(demo, "http_status")[:2] == ["410", "404"]
    demo.click("#urls-list th[data-column=http_status] button")
    assert column(demo, "http_status")[0] == "200"
    for _ in range(5):
        demo.click("#urls-list [name=next]", force=True)
    assert demo.inner_text("#urls-list .range").startswith("101–") and column(demo, "http_status")[-1] == ""


def test_back_closes_the_panel_and_keeps_the_search(demo):
    search(demo, "milk-jug")
    demo.click("#urls-list .opener")
    demo.go_back()
    expect(demo.locator("#panel")).to_be_hidden()
    demo.click("nav >> text=Checks")
    demo.click("text=All sites")
    demo.wait_for_selector("#sites")
    demo.go_back()
    expect(demo.locator("#urls-list td.url")).to_have_text(["/shop/gear/milk-jug/"])
    expect(demo.locator("#urls-list [name=search]")).to_have_value("milk-jug")


def test_an_address_with_filters_can_be_passed_on(demo):
    choose(demo, state="blocked")
    other = demo.context.new_page()
    other.goto(demo.url)
    assert column(other) == ["/cart/"]


def test_every_change_can_be_searched_and_exported(demo):
    demo.get_by_role("link", name="Show: Removed").click()
    rows = exported(demo, "changes")
    assert (len(rows), {row["change"] for row in rows}) == (25, {"removed"})
    search(demo, "summer", "changes")
    demo.click("#changes-list .opener")
    assert "Removed" in demo.inner_text("#panel .facts") and "Finding resolved" in demo.inner_text("#panel .events")


def test_a_phone_has_every_section_in_its_menu(visit, home):
    page = visit(home.reports / "demo.html", viewport=PHONE)
    page.click("#menu")
    for link in page.locator("nav a").all():
        expect(link).to_be_in_viewport(ratio=1)
    page.click("nav >> text=Checks")
    expect(page.locator("nav")).to_be_hidden()
    expect(page.locator("#checks-title")).to_be_in_viewport()


def test_the_theme_follows_the_system_and_the_switch_wins_both_ways(visit, home):
    light, dark = (visit(home.reports / "index.html", color_scheme=scheme) for scheme in ("light", "dark"))
    before = background(light), background(dark)
    light.click("#theme")
    dark.click("#theme")
    assert before[0] != before[1]
    assert (background(dark), background(light)) == before
    light.get_by_role("link", name="index", exact=True).click()
    light.wait_for_selector("#urls-list td")
    assert (light.inner_text("h1"), background(light)) == ("index", before[1])


def test_the_keyboard_alone_gets_from_the_top_to_the_evidence(demo):
    for key in ("Tab", "Enter", "Tab", "Tab", "Tab"):
        demo.keyboard.press(key)
    assert demo.inner_text(":focus") == "rule 5"
    demo.keyboard.press("Tab")
    assert demo.inner_text(":focus") == "6 URLs"
    demo.keyboard.press("Enter")
    demo.keyboard.press("Tab")
    expect(demo.locator("#urls-list [name=search]")).to_be_focused()
    demo.press("#urls-list .opener", "Enter")
    assert "answers 404" in demo.inner_text("#panel")
    demo.keyboard.press("Escape")
    expect(demo.locator("#urls-list .opener").first).to_be_focused()
    demo.press("#rule-6 summary", "Space")
    assert "Disallow: /cart/" in demo.inner_text("#rule-6")
    demo.press("#expand", "Enter")
    assert "brewers/" in demo.inner_text("#folders")


def test_the_first_screen_of_a_laptop_shows_all_ten_rules(visit, home):
    page = visit(home.reports / "demo.html", viewport=DESKTOP)
    box = page.locator("#rule-10").bounding_box()
    assert box["y"] + box["height"] <= 768


def test_nothing_is_wider_than_a_phone(visit, home, hostile):
    for path in (home.reports / "demo.html", home.reports / "index.html", hostile):
        page = visit(path, viewport=PHONE)
        page.evaluate("document.querySelectorAll('details').forEach(row => row.open = true)")
        cut_off = page.evaluate(
            "[...document.querySelectorAll('html, .card, .scroller')].filter(e => e.scrollWidth > e.clientWidth).length"
        )
        assert cut_off == 0, path.name


def test_a_sites_text_stays_text(visit, hostile):
    page = visit(hostile)
    assert page.locator("#planted, img, b").count() == 0
    assert page.title() == page.inner_text("h1") == MARKUP
    assert {f"https://example.com/{MARKUP}", "javascript:planted()", "https://example.com/\\u202egpj.exe"} <= set(
        column(page)
    )
    assert set(page.eval_on_selector_all("a", "links => links.map(link => link.protocol)")) <= {"file:", "https:"}
    assert "hunter2" not in hostile.read_text(encoding="utf-8")
    page.locator("#urls-list .opener", has_text='planted"').click()
    assert page.inner_text("#panel h2") == f"https://example.com/{MARKUP}"
    assert "=HYPERLINK(<b>)" in page.inner_text("#panel") and page.locator("#planted, img, b").count() == 0
    page.keyboard.press("Escape")
    page.wait_for_url(hostile.as_uri())
    search(page, "café")
    assert column(page) == ["https://example.com/caf%C3%A9"]


def test_a_findings_link_opens_a_very_long_url_and_a_second_spelling(visit, hostile):
    page = visit(hostile)
    for code, example in (("PROTOCOL_URL_TOO_LONG", "www"), ("PROTOCOL_URL_EQUIVALENT", "example.com:443")):
        row = page.locator("#findings details", has=page.locator("summary code", has_text=code))
        row.locator("summary").click()
        row.locator("a.address", has_text=example).click()
        expect(page.locator("#panel")).to_contain_text(code)
        page.keyboard.press("Escape")
        page.wait_for_url(hostile.as_uri())


def test_no_exported_cell_is_a_formula(visit, hostile):
    rows = exported(visit(hostile))
    assert {"'=1+1", "'+1", "'-1", "'@SUM(A1)", "'＝1", "a;'=1", f"https://example.com/{MARKUP}"} <= {
        row["url"] for row in rows
    }
    assert {row["lastmod"] for row in rows if row["sitemap"]} == {"'=HYPERLINK(<b>)"}
    assert not any(line.startswith(tuple("=+-@")) for row in rows for line in row["messages"].splitlines())


def test_the_policy_stops_a_script_that_is_not_the_reports_own(visit, home, tmp_path):
    html = (home.reports / "index.html").read_text(encoding="utf-8")
    (tmp_path / "altered.html").write_text(html.replace("<footer>", "<script>document.title = 'ran'</script>"), "utf-8")
    page = visit(tmp_path / "altered.html")
    assert page.title() == "Sitemap audits"
    assert "Content Security Policy" in page.complaints.pop()
