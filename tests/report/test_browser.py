"""The report in Chromium. `visit` also fails a test on any console message or request."""

import csv
import io

import pytest

from sitemap_ingest import report_sitemap
from tests.support import xml

pytestmark = pytest.mark.xdist_group("report")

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
        *FORMULAS,
    ]
    text = xml.urlset(*(xml.url(loc, "=HYPERLINK(&lt;b&gt;)") for loc in locs))
    output = tmp_path_factory.mktemp("hostile") / "report.html"
    report_sitemap(text.encode(), offline=True, output=output, title=MARKUP)
    return output


def column(page, place=1):
    return page.locator(f"#url-table tbody td:nth-child({place})").all_inner_texts()


def exported(page):
    with page.expect_download() as download:
        page.click("#export")
    return list(csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig"))))


def background(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


def test_search_takes_every_word_in_any_column(demo):
    demo.fill("#search", "NOINDEX shop")
    assert column(demo) == ["/shop/coffee/ethiopia-guji/"]
    demo.fill("#search", "no such page")
    assert (column(demo), demo.inner_text("#range")) == ([], "No URL matches")


def test_sorting_goes_both_ways_with_what_is_missing_last(demo):
    demo.click("th[data-column=http_status] button")
    assert column(demo, 3)[0] == "200"
    demo.click("th[data-column=http_status] button")
    assert column(demo, 3)[:4] == ["410", "404", "301", "200"]
    for _ in range(3):
        demo.click("#next", force=True)
    assert (demo.inner_text("#range"), column(demo)[-1]) == ("51–60 of 60", "/cart/")


def test_export_has_every_match_and_whole_addresses(demo):
    demo.fill("#search", "sitemap-products")
    assert len(exported(demo)) == 25
    demo.fill("#search", "")
    rows = exported(demo)
    (gone,) = [row for row in rows if row["http_status"] == "410"]
    assert len(rows) == 60
    assert gone["url"].startswith("http://127.0.0.1:") and (gone["state"], gone["segment"]) == ("error", "shop")


def test_the_theme_follows_the_system_and_the_switch_wins_both_ways(visit, home):
    light, dark = (visit(home.reports / "index.html", color_scheme=scheme) for scheme in ("light", "dark"))
    before = background(light), background(dark)
    light.click("#theme")
    dark.click("#theme")
    assert before[0] != before[1]
    assert (background(dark), background(light)) == before
    light.get_by_role("link", name="index", exact=True).click()
    light.wait_for_selector("#url-table td")
    assert (light.inner_text("h1"), background(light)) == ("index", before[1])


def test_the_keyboard_alone_gets_from_the_top_to_the_evidence(demo):
    for key in ("Tab", "Enter", "Tab", "Tab", "Tab", "Tab", "Tab"):
        demo.keyboard.press(key)
    assert demo.inner_text(":focus") == "Wrong separator in hreflang"
    demo.keyboard.press("Enter")
    assert "de_DE" in demo.inner_text(":target")
    demo.press("#rule-6 summary", "Space")
    assert "Disallow: /cart/" in demo.inner_text("#rule-6")
    demo.press("#expand", "Enter")
    assert "brewers/" in demo.inner_text("#folders")


def test_the_first_screen_of_a_laptop_shows_all_ten_rules(visit, home):
    page = visit(home.reports / "demo.html", viewport={"width": 1366, "height": 768})
    box = page.locator("#rule-10").bounding_box()
    assert box["y"] + box["height"] <= 768


def test_nothing_is_wider_than_a_phone(visit, home, hostile):
    for path in (home.reports / "demo.html", home.reports / "index.html", hostile):
        page = visit(path, viewport={"width": 360, "height": 740})
        page.evaluate("document.querySelectorAll('details').forEach(row => row.open = true)")
        cut_off = page.evaluate(
            "[...document.querySelectorAll('html, .card')].filter(e => e.scrollWidth > e.clientWidth).length"
        )
        assert cut_off == 0, path.name


def test_a_sites_text_stays_text(visit, hostile):
    page = visit(hostile)
    assert page.locator("#planted, img, b").count() == 0
    assert page.title() == page.inner_text("h1") == MARKUP
    assert {f"https://example.com/{MARKUP}", "javascript:planted()", "https://example.com/\\u202egpj.exe"} <= set(
        column(page)
    )
    assert set(page.eval_on_selector_all("a", "links => links.map(link => link.protocol)")) == {"file:", "https:"}
    assert "hunter2" not in hostile.read_text(encoding="utf-8")
    page.fill("#search", "café")
    assert column(page) == ["https://example.com/caf%C3%A9"]


def test_no_exported_cell_is_a_formula(visit, hostile):
    rows = exported(visit(hostile))
    assert {"'=1+1", "'+1", "'-1", "'@SUM(A1)", "'＝1", "a;'=1", f"https://example.com/{MARKUP}"} <= {
        row["url"] for row in rows
    }
    assert {row["lastmod"] for row in rows} == {"'=HYPERLINK(<b>)"}


def test_the_policy_stops_a_script_that_is_not_the_reports_own(visit, home, tmp_path):
    html = (home.reports / "index.html").read_text(encoding="utf-8")
    (tmp_path / "altered.html").write_text(html.replace("<footer>", "<script>document.title = 'ran'</script>"), "utf-8")
    page = visit(tmp_path / "altered.html")
    assert page.title() == "Sitemap audits"
    assert "Content Security Policy" in page.complaints.pop()
