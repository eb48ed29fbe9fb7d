"""Sitemap documents as text."""

from xml.sax.saxutils import escape

CORE = "http://www.sitemaps.org/schemas/sitemap/0.9"
EXTENSIONS = {
    "image": "http://www.google.com/schemas/sitemap-image/1.1",
    "video": "http://www.google.com/schemas/sitemap-video/1.1",
    "news": "http://www.google.com/schemas/sitemap-news/0.9",
    "xhtml": "http://www.w3.org/1999/xhtml",
}
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'


def url(loc, lastmod=None, more=""):
    date = "" if lastmod is None else f"<lastmod>{lastmod}</lastmod>"
    return f"<url><loc>{escape(loc)}</loc>{date}{more}</url>"


def urlset(*entries):
    """Entry n stands on line n + 2."""
    prefixes = "".join(f' xmlns:{prefix}="{name}"' for prefix, name in EXTENSIONS.items())
    return "\n".join([DECLARATION, f'<urlset xmlns="{CORE}"{prefixes}>', *entries, "</urlset>\n"])


def index(*locs):
    children = (f"<sitemap><loc>{escape(loc)}</loc></sitemap>" for loc in locs)
    return "\n".join([DECLARATION, f'<sitemapindex xmlns="{CORE}">', *children, "</sitemapindex>\n"])
