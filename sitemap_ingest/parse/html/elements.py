"""The elements that break a text into lines."""

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
CELLS = frozenset({"td", "th"})
BLOCKS = frozenset(
    {"p", "div", "br", "hr", "pre", "blockquote", "address", "section", "article", "aside", "details", "summary"}
    | {"ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "tr", "figure", "figcaption", "fieldset", "center"}
)
