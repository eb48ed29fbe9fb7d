"""What a CMS does by design is no fault. The markup is cut down from WordPress 6.1 and MediaWiki 1.39."""

from collections import Counter

import pytest

from tests.rules.site_scenes import CRAWL, NOINDEX, anchors
from tests.support.judge import PROJECT
from tests.support.together import together
from tests.support.web import Response

pytestmark = pytest.mark.slow

WORDPRESS = '<meta name="generator" content="WordPress 6.1"><meta name="generator" content="Elementor 3.9">'
MEDIAWIKI = '<meta name="generator" content="MediaWiki 1.39.17">'
NOFOLLOW = '<meta name="robots" content="noindex,nofollow">'


def serve(site, path, body="", head="", classes=""):
    markup = f'<title>{path}</title>{head}<body class="{classes}"><main><h1>{path}</h1>All about {path}.{body}'
    site.routes[path] = Response(f"<!doctype html>{markup}")


def publish(site, *listed):
    site.robots()
    site.sitemap("/sitemap.xml", listed)


def found(judged, code, columns="severity, pattern"):
    return judged.sql(
        f"select regexp_replace(url, '^http://[^/]*', ''), {columns} from int_findings where code = '{code}' order by 1"
    )


@together
def test_attachments_and_archives_by_date_are_not_missing_from_the_sitemap(days, site):
    secondary = {
        "/post/photo/": "attachment attachment-template-default single",
        "/?attachment_id=7": "",
        "/2024/": "archive date",
        "/?m=202405": "archive date",
        "/2024/05/": "",
        "/archives/2024/05/": "",
        "/?s=tea": "search search-results",
        "/post/comment-page-1/": "single",
    }
    missing = {
        "/2023/": "page",
        "/?p=9&lang=de": "single",
        "/category/tea/": "archive category",
        "/emotional-attachment/": "single category-attachment",
        "/reports/2024/05/": "",
        "/search/": "page search",
    }
    for path, classes in (secondary | missing).items():
        serve(site, path, head=WORDPRESS, classes=classes)
    serve(site, "/", anchors(*secondary, *missing))
    publish(site, "/")
    judged = yield days.audit(pages=CRAWL)
    assert found(judged, "PAGE_NOT_IN_SITEMAP", "severity") == [(path, "warning") for path in missing]


@together
def test_an_archive_or_a_template_that_nothing_links_to_is_a_note(days, site):
    for path, classes in {"/": "home", "/author/ann/": "archive author", "/lonely/": "page"}.items():
        serve(site, path, classes=classes)
    serve(site, "/wiki/Template:Note", head=MEDIAWIKI)
    serve(site, "/wiki/Tea", head=MEDIAWIKI)
    publish(site, *site.routes)
    judged = yield days.audit(pages=CRAWL)
    assert found(judged, "PAGE_ORPHAN") == [
        ("/author/ann/", "info", "archive"),
        ("/lonely/", "warning", None),
        ("/wiki/Tea", "warning", None),
        ("/wiki/Template:Note", "info", "namespace"),
    ]


@together
def test_without_a_sitemap_the_missing_pages_are_echoes(days, site):
    serve(site, "/", anchors("/a", "/b"), WORDPRESS)
    serve(site, "/a")
    serve(site, "/b")
    judged = yield days.audit(pages=CRAWL)
    [(code, fix)] = judged.sql("select code, fix from causes where severity <> 'info'")
    assert code == "SITEMAP_NOT_FOUND"
    assert "Settings, Reading" in fix
    assert found(judged, "PAGE_NOT_IN_SITEMAP", "is_echo") == [("/a", True), ("/b", True)]


@together
def test_a_broken_link_is_a_note_only_if_no_link_to_it_is_followed(days, site):
    tools = '<a rel="nofollow" href="/tool">a</a><a rel="nofollow" href="/both">b</a>'
    serve(site, "/", tools + anchors("/edit", "/staging"))
    serve(site, "/edit", anchors("/from-edit"), NOFOLLOW)
    serve(site, "/staging", anchors("/both", "/from-staging"), NOFOLLOW)
    publish(site, "/", "/staging")
    judged = yield days.audit(pages=CRAWL)
    assert found(judged, "PAGE_LINK_BROKEN", "severity, pattern, evidence.excerpt") == [
        ("/both", "warning", None, f"{site.url}/staging"),
        ("/from-edit", "info", "nofollow", f"{site.url}/edit"),
        ("/from-staging", "warning", None, f"{site.url}/staging"),
        ("/tool", "info", "nofollow", f"{site.url}/"),
    ]


@together
def test_a_wikis_unwritten_pages_and_views_are_no_faults_but_its_errors_are(days, site):
    view, unlisted = "/index.php?title=Teas&redirect=no", "/index.php?title=Tea"
    serve(site, "/", anchors("/Wiki:About", "/Crash", "/shop", view, unlisted), MEDIAWIKI)
    serve(site, view, head=MEDIAWIKI)
    serve(site, unlisted, head=MEDIAWIKI)
    serve(site, "/shop", anchors("/gone"))
    site.routes["/Crash"] = Response("No", 500)
    publish(site, "/", "/shop")
    judged = yield days.audit(pages=CRAWL)
    assert found(judged, "PAGE_LINK_BROKEN") == [
        ("/Crash", "warning", None),
        ("/Wiki:About", "info", "wiki"),
        ("/gone", "warning", None),
    ]
    assert found(judged, "PAGE_NOT_IN_SITEMAP", "severity") == [(unlisted, "warning")]


@together
def test_a_wikis_lastmods_are_not_the_time_of_a_build(days, site):
    files = ("/sitemap-wiki-NS_0-0.xml", "/sitemap-pages.xml")
    site.robots(sitemaps=files)
    for file in files:
        site.sitemap(file, [f"{file}/{number}" for number in range(30)])
    judged = yield days.audit(pages={"max_pages": 1})
    assert found(judged, "PROTOCOL_LASTMOD_ALL_IDENTICAL", "is_echo") == [("/sitemap-pages.xml", False)]


@together
def test_a_themes_relative_link_is_one_broken_link(days, site):
    paths = ("/", "/a/", "/b/", "/c/", "/d/")
    for path in paths:
        serve(site, path, anchors("xxx", *paths, *(["twice"] if path in ("/a/", "/b/") else [])))
    serve(site, "/d/", anchors("xxx", "/c/xxx"))
    publish(site, *paths)
    judged = yield days.audit(pages=CRAWL)
    assert found(judged, "PAGE_LINK_BROKEN", "pattern") == [
        ("/a/twice", None),
        ("/b/twice", None),
        ("/c/xxx", None),
        ("/xxx", 'href="xxx"'),
    ]
    [(explanation, fix)] = judged.sql("select explanation, fix from causes where pattern like 'href%'")
    assert explanation.endswith('answers 404. The same relative link, href="xxx", leads to 4 broken URLs.')
    assert fix.startswith("Correct the link in the template")


@pytest.mark.parametrize(
    ("shown_on", "head", "is_named"),
    [
        ("/a /b /c", WORDPRESS, True),
        ("/", WORDPRESS, True),
        ("/a", WORDPRESS, False),
        ("/ /a /b /c", '<meta name="generator" content="WordPress.com">', False),
    ],
)
@together
def test_a_fix_names_the_setting_of_the_generator_that_the_site_shows(days, site, shown_on, head, is_named):
    paths = ("/", "/a", "/b", "/c")
    for path in paths:
        serve(site, path, head=NOINDEX + (head if path in shown_on.split() else ""))
    publish(site, *paths)
    judged = yield days.audit()
    [(fix,)] = judged.sql("select fix from causes where code = 'SITE_NOT_INDEXABLE'")
    assert fix.startswith("Remove the noindex")
    assert fix.endswith("under Settings, Reading.") == is_named


def test_a_generator_has_at_most_one_fix_for_a_cause():
    rows = [(row["generator"], row["code"], row["pattern"]) for row in PROJECT.seed("generator_fixes")]
    per_code = Counter(row[:2] for row in rows)

    assert len(set(rows)) == len(rows)
    assert all(per_code[generator, code] == 1 for generator, code, pattern in rows if not pattern)
    assert {code for _, code in per_code} <= {row["code"] for row in PROJECT.seed("finding_codes")}
