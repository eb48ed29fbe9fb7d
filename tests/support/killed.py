"""`python -m tests.support.killed MODULE:FUNCTION TEXT ARGUMENT…` runs the command line and dies as by `kill -9`.

It dies on entering that function with TEXT in the repr of its arguments.
"""

import os
import pkgutil
import signal
import sys

from sitemap_cli import main

place, text = sys.argv[1:3]
module, _, path = place.partition(":")
holder, _, name = path.rpartition(".")
owner = pkgutil.resolve_name(f"{module}:{holder}")
original = getattr(owner, name)


def fatal(*arguments, **options):
    if text in repr((arguments, options)):
        os.kill(os.getpid(), signal.SIGKILL)
    return original(*arguments, **options)


setattr(owner, name, fatal)
del sys.argv[1:3]
main()
