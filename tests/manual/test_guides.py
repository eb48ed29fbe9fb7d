"""The one-shot commands print what the README and the guides show."""

from contextlib import chdir, closing
from functools import cache

import pytest

from tests.manual.example import OLD_URLS, ORIGIN, serve, site_files
from tests.manual.pages import assert_shown, commands, transcripts_about
from tests.support.commands import LOOPBACK, command
from tests.support.folders import write_files
from tests.support.web import WebSite

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a command with a loopback server in place of example.com, in a folder that has the guides' files."""
    folder = write_files(tmp_path_factory.mktemp("guides"), {"old-urls.txt": OLD_URLS})
    write_files(folder / "public", site_files(ORIGIN))

    @cache
    def printed_by(*arguments):
        if "--offline" not in arguments:
            arguments = [*(word.replace(ORIGIN, site.url) for word in arguments), *LOOPBACK]
            assert "example.com" not in " ".join(arguments)
        with chdir(folder):
            return command(*arguments).out.replace(site.url, ORIGIN)

    with closing(serve(WebSite())) as site:
        printed_by(*next(words for words in commands("docs/gate.md") if "--update-baseline" in words))
        yield printed_by


@pytest.mark.parametrize(("arguments", "shown"), transcripts_about("example"))
def test_the_shown_output_is_the_real_one(run, arguments, shown):
    assert_shown(shown, run(*arguments))
