"""Sites made by real generators, served on loopback."""

import mimetypes
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from types import ModuleType

from tests.support.folders import write_files
from tests.support.programs import need
from tests.support.web import Response

MKDOCS_PAGES = {
    "index.md": "# Home\n\nStart with the [guide](guide/setup.md).",
    "guide/setup.md": "# Setup\n\nInstall it.\n\n## Linux\n\nUse the package manager. See the [FAQ](../faq.md).",
    "faq.md": "# Questions\n\nAsk away.",
}


def serve_mkdocs(site, folder, pages=MKDOCS_PAGES, nav=tuple(MKDOCS_PAGES)):
    for name, text in pages.items():
        (folder / "docs" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "docs" / name).write_text(text)
    (folder / "mkdocs.yml").write_text(f"site_name: Manual\nsite_url: {site.url}/\nnav: {list(nav)}\n")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=folder, check=True, capture_output=True)
    serve_folder(site, folder / "site")


def build_hugo(folder, base_url, posts, layout, settings=""):
    """Build a blog in English and German, with pages of two posts, and return its folder. `layout` shows one post."""
    frame = (
        '<!doctype html><title>{{ .Title }}</title><link rel="canonical" href="{{ .Permalink }}"><nav>'
        '{{ range union site.Sections site.Home.AllTranslations }}<a href="{{ .RelPermalink }}">Go</a>{{ end }}'
        "</nav><main><h1>{{ .Title }}</h1>%s</main>"
    )
    teasers = '{{ range (.Paginate site.RegularPages 2).Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}'
    files = {
        "config.toml": f'baseURL = "{base_url}/"\ntitle = "Tea"\nenableRobotsTXT = true\n'
        'disableKinds = ["taxonomy", "term"]\n[languages.en]\nweight = 1\n[languages.de]\nweight = 2\n' + settings,
        "layouts/_default/single.html": frame % layout,
        "layouts/_default/list.html": frame % (teasers + '{{ template "_internal/pagination.html" . }}'),
        "layouts/404.html": frame % "<p>Nothing is here.</p>",
    }
    for day, (name, text) in enumerate(posts.items(), 1):
        files[f"content/posts/{name}.md"] = f"---\ntitle: {name}\ndate: 2025-03-{day:02}T10:00:00Z\n---\n{text}"
    hugo = need(shutil.which("hugo"), "Hugo")
    subprocess.run([hugo, "--minify"], cwd=write_files(folder, files), check=True, capture_output=True)
    return folder / "public"


def serve_folder(site, folder):
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        route = "/" + path.relative_to(folder).as_posix()
        response = Response(path.read_bytes(), content_type=mimetypes.guess_type(path.name)[0], has_etag=True)
        site.routes[route] = site.routes[route.removesuffix("index.html")] = response


def serve_django(site):
    """An index over five dated articles, two to a file, and two undated pages, of which one is gone."""
    import django
    from django.conf import settings

    urls = sys.modules["django_urls"] = ModuleType("django_urls")
    if not settings.configured:
        settings.configure(
            ROOT_URLCONF=urls.__name__,
            ALLOWED_HOSTS=["127.0.0.1"],
            INSTALLED_APPS=["django.contrib.sitemaps"],
            MIDDLEWARE=["django.middleware.http.ConditionalGetMiddleware"],
            TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
            TIME_ZONE="UTC",
        )
        django.setup()
    from django.contrib.sitemaps import Sitemap, views
    from django.http import HttpResponse
    from django.test import Client
    from django.urls import path

    class Articles(Sitemap):
        limit, changefreq, priority = 2, "weekly", 0.7

        def items(self):
            return range(1, 6)

        def location(self, number):
            return f"/articles/{number}/"

        def lastmod(self, number):
            return datetime(2025, 1, number, tzinfo=UTC)

    class Static(Sitemap):
        def items(self):
            return ["/", "/retired/"]

        def location(self, item):
            return item

    def page(request, number=0):
        return HttpResponse(f"<!doctype html><title>Page {number}</title><p>Text.</p>")

    sitemaps = {"sitemaps": {"articles": Articles, "static": Static}}
    urls.urlpatterns = [
        path("", page),
        path("articles/<int:number>/", page),
        path("sitemap.xml", views.index, sitemaps),
        path("sitemap-<section>.xml", views.sitemap, sitemaps, name="django.contrib.sitemaps.views.sitemap"),
    ]

    def answer(request, handler):
        response = Client().get(request.path, headers=dict(request.headers))
        headers = {name: value for name, value in response.items() if name != "Content-Length"}
        return Response(response.content, response.status_code, None, headers)

    site.otherwise = answer
