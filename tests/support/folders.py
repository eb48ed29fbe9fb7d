"""Built sites on disk."""

from tests.support.xml import index, url, urlset

BASE = "https://example.com"


def listing(*paths):
    return urlset(*(url(BASE + path) for path in paths))


def write_files(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def built_site(folder):
    """An index with two children. The priority on line 3 of pages.xml is out of range."""
    files = {
        "sitemap.xml": index(f"{BASE}/pages.xml", f"{BASE}/blog/posts.xml"),
        "pages.xml": urlset(url(f"{BASE}/", more="<priority>2</priority>"), url(f"{BASE}/about")),
        "blog/posts.xml": listing("/blog/first"),
    }
    return write_files(folder, files)
