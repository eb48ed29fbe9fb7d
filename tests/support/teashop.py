"""A site of 120 pages whose validators a test controls."""

from dataclasses import replace

from tests.support.web import Response

PATHS = [f"/tea/{number}" for number in range(120)]


class Shop:
    """Each page has a fixed `etag` or `date`, or else an ETag that follows its body."""

    def __init__(self, site):
        self.site, self.etag, self.date, self.on_304, self.pages = site, None, None, {}, {}
        site.sitemap("/sitemap.xml", PATHS)
        self.write(PATHS)

    def write(self, paths, text="A fine tea.", head="", **headers):
        for path in paths:
            page = self.site.page(path, f'<h1>{path}</h1><p>{text}</p><a href="/about">Us</a><img src="/a.jpg">', head)
            self.pages[path] = replace(page, headers={name.replace("_", "-"): text for name, text in headers.items()})
            self.site.routes[path] = self.answer_to

    def answer_to(self, request, handler):
        page = self.pages[request.path]
        if not (self.etag or self.date):
            return replace(page, has_etag=True)
        name, condition = ("ETag", "If-None-Match") if self.etag else ("Last-Modified", "If-Modified-Since")
        asked = request.headers[condition] or ""
        if self.etag in asked.split(", ") if self.etag else asked == self.date:
            return Response(status=304, content_type=None, headers=self.on_304)
        return replace(page, headers=page.headers | ({name: self.etag or self.date} if page.status == 200 else {}))

    def downloaded(self):
        """The pages that were sent whole since the last call."""
        requests, self.site.requests = self.site.requests, []
        return {request.path for request in requests if request.status == 200 and request.path in PATHS}
