"""The `sitemap-audit` command. A command's module imports what is heavy only when the command runs."""

from __future__ import annotations

import atexit
import gc
import keyword
import os
import sys
from importlib import import_module

from sitemap_ingest.errors import SitemapError

COULD_NOT_RUN = 2
_INTERRUPTED = 130

# Each has a module of that name in `commands`, with a function of that name.
COMMANDS = (
    "demo",
    "init",
    "run",
    "import",
    "ui",
    "worker",
    "sql",
    "schema",
    "report",
    "audit",
    "page",
    "repair",
    "read",
    "tree",
    "probe",
    "diff",
    "migration",
    "explain",
    "submit",
    "rebuild",
    "prune",
)


def main() -> None:
    """Run the command line, and turn every failure into a message and an exit status."""
    # At the default of 700, collecting garbage while the libraries load takes a tenth of a short command's time.
    gc.set_threshold(50_000)
    # So does collecting it once more when Python exits.
    atexit.register(gc.freeze)
    try:
        _dispatch(sys.argv[1:])
    except SitemapError as error:
        _fail(str(error))
    except Exception as error:
        if os.environ.get("SITEMAP_AUDIT_DEBUG"):
            raise
        if isinstance(error, MemoryError) or type(error).__name__ == "OutOfMemoryException":
            _fail("There is not enough memory. Allow 2 GB or more, or lower --max-bytes and --max-total-urls.")
        _fail(
            f"sitemap-audit failed unexpectedly: {type(error).__name__}: {error}\n"
            "Run it again with SITEMAP_AUDIT_DEBUG=1 to see where, and report it as a bug."
        )
    except SystemExit as stop:
        if stop.code == _INTERRUPTED:
            # Threads may be waiting for a slow site. Every write is atomic, so there is nothing to wait for.
            sys.stderr.write("\nInterrupted.\n")
            os._exit(_INTERRUPTED)
        raise


def _dispatch(arguments: list[str]) -> None:
    import typer

    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback(context_settings={"help_option_names": ["-h", "--help"]}, invoke_without_command=True)
    def about(version: bool = typer.Option(False, "--version", help="Print the version.")) -> None:
        """Audit and monitor sitemaps. Start with `sitemap-audit demo`, or `sitemap-audit audit example.com`."""
        if version:
            typer.echo(import_module("importlib.metadata").version("sitemap-audit"))

    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        spelt = f"{name}_" if keyword.iskeyword(name) else name
        app.command(name)(getattr(import_module(f"{__name__}.commands.{spelt}"), spelt))
    app(arguments, prog_name="sitemap-audit")


def _fail(message: str) -> None:
    from sitemap_cli.output.terminal import say

    say(f"Error: {message}")
    sys.exit(COULD_NOT_RUN)
