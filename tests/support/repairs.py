"""Extensions as XML, and a repair's files as plain values."""

import csv
from xml.sax.saxutils import escape, quoteattr

from lxml import etree

from tests.support import xml

NAMESPACES = {"s": xml.CORE, **xml.EXTENSIONS}


def elements(prefix, **values):
    return "".join(
        f"<{prefix}{name}>{escape(text)}</{prefix}{name}>" for name, text in values.items() if text is not None
    )


def image(loc, **values):
    return f"<image:image>{elements('image:', loc=loc, **values)}</image:image>"


def video(player_loc, more="", **values):
    required = {"thumbnail_loc": "https://cdn.test/still.jpg", "title": "A film", "description": "About tea."}
    return f"<video:video>{elements('video:', **required | values, player_loc=player_loc)}{more}</video:video>"


def article(title="News", language="en", date="2024-03-14"):
    publication = f"<news:publication>{elements('news:', name='The Paper', language=language)}</news:publication>"
    return f"<news:news>{publication}{elements('news:', publication_date=date, title=title)}</news:news>"


def links(hrefs):
    return "".join(
        f'<xhtml:link rel="alternate" hreflang={quoteattr(code)} href={quoteattr(href)}/>'
        for code, href in hrefs.items()
    )


class Written:
    """Reads the files with a strict parser that is not ours."""

    def __init__(self, repair):
        self.repair = repair
        self.entries = [entry for path in repair.sitemaps for entry in etree.parse(path).findall("s:url", NAMESPACES)]
        self.locs = [entry.findtext("s:loc", namespaces=NAMESPACES) for entry in self.entries]
        self.bytes = {path.name: path.read_bytes() for path in repair.sitemaps}
        with repair.changes.open(encoding="utf-8", newline="") as file:
            self.rows = list(csv.DictReader(file))
        self.changes = {row["url"]: row for row in self.rows}

    def texts(self, loc, path):
        """The text of every element or attribute at this XPath in a page's entry."""
        found = self.entries[self.locs.index(loc)].xpath(path, namespaces=NAMESPACES)
        return [str(each) if isinstance(each, str) else each.text for each in found]

    def alternates(self, loc):
        return dict(zip(self.texts(loc, "xhtml:link/@hreflang"), self.texts(loc, "xhtml:link/@href"), strict=True))
