"""Read the manual's pages and the examples in them."""

import re
import shlex
from pathlib import Path

import pytest

from tests.manual.example import ORIGIN

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", "CHANGELOG.md", *sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md"))]
# A command ends at the first line break outside quotes.
COMMAND = r'sitemap-audit ((?:"[^"]*"|[^"\n])*)'


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


def blocks(page, language):
    """Return the examples with their continued lines joined."""
    return [block.replace("\\\n", "") for block in examples(page, language)]


def commands(page):
    """Return the arguments of each `sitemap-audit` command in the page's sh blocks."""
    return [shlex.split(line, comments=True) for line in re.findall(f"(?m)^{COMMAND}", "".join(blocks(page, "sh")))]


def transcripts(page):
    """Return the arguments of each console block's command, with the output shown below it."""
    parts = (re.fullmatch(rf"(?s)\$ {COMMAND}\n(.*)", block) for block in blocks(page, "console"))
    return [(shlex.split(part[1]), part[2]) for part in parts]


def transcripts_about(subject):
    """Return test cases for the blocks that name example.com (`"example"`), or for the others (`"demo"`)."""
    return [
        pytest.param(arguments, shown, id=f"{page} {arguments[0]}")
        for page in PAGES
        for arguments, shown in transcripts(page)
        if subject == ("example" if ORIGIN in " ".join(arguments) else "demo")
    ]


def assert_shown(shown, printed):
    """Compare word by word, since line breaks and column widths follow the length of a URL.

    A line of `...` stands for any text that the page leaves out.
    """

    def words(text):
        without_lines = re.sub(r"─+|-{3,}", " ", text)
        return " ".join(re.sub(r"127\.0\.0\.1:\d+", "127.0.0.1:PORT", without_lines).split())

    pattern = ".*".join(re.escape(words(part)) for part in re.split(r"(?m)^ *\.\.\.$", shown))
    assert re.fullmatch(pattern, words(printed)), f"The manual shows:\n{shown}\nThe command printed:\n{printed}"
