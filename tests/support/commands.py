"""Run the command line in this process."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

from sitemap_cli import main

LOOPBACK = ("--allow-host", "127.0.0.1")


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def command(*arguments, stdin=""):
    given = io.BytesIO(stdin.encode())
    given.name = "<stdin>"
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
    streams = patch.multiple(sys, argv=["sitemap-audit", *map(str, arguments)], stdin=io.TextIOWrapper(given))
    status = 0
    with streams, redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as stop:
            status = stop.code
    return Done(status, out.buffer.getvalue().decode(), err.getvalue())
