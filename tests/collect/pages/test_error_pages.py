import pytest

from sitemap_ingest.collect.pages.error_pages import NO_SUCH_PAGE
from tests.support.web import Response


def probes(site):
    return [request.path.removesuffix(NO_SUCH_PAGE) for request in site.requests if NO_SUCH_PAGE in request.path]


def test_the_error_page_is_read_once_and_is_no_page_of_the_site(site, crawl):
    site.sitemap("/sitemap.xml", ["/"])
    site.page("/")
    site.otherwise = Response(f"<style>{'a{top:0}' * 20_000}</style><main><h1>Oops</h1></main>", 404)

    crawled = crawl()

    (error_page,) = crawled.coverage["error_pages"]
    assert (error_page["final_status"], error_page["title"]) == (404, "Oops")
    assert (probes(site), list(crawled.pages), list(crawled.contents)) == (["/"], ["/"], ["/"])


@pytest.mark.parametrize(
    ("paths", "include", "folders"),
    [(["/docs/", "/docs/a"], [], ["/docs/"]), (["/p/a", "/p/b"], [], ["/"]), (["/p/a", "/q/b"], ["/p/"], ["/p/"])],
)
def test_the_error_page_is_asked_for_in_the_sites_folder_and_within_include(site, crawl, paths, include, folders):
    site.sitemap("/sitemap.xml", paths)
    for path in paths:
        site.page(path)

    crawl(include=include)

    assert probes(site) == folders


def test_what_robots_txt_disallows_is_counted_and_not_asked_for(site, crawl):
    site.robots("User-agent: *\nAllow: /$\nDisallow: /")
    site.sitemap("/sitemap.xml", ["/", "/a", "/b"])
    site.page("/")

    coverage = crawl().coverage

    assert (coverage["eligible"], coverage["kept_out"], probes(site)) == (1, 2, [])
