"""Build a page's tree in a child process first, where running out of time or memory harms nothing.

Run as a program, this file is that child. It imports nothing of the project, so that it starts quickly.
"""

from __future__ import annotations

import atexit
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser

# The densest 2 MB of sound markup needs about a quarter of this time and half of this memory.
_BASE_SECONDS, _SECONDS_PER_BYTE = 0.5, 0.25e-6
_BASE_MEMORY, _MEMORY_PER_BYTE = 128 << 20, 80
_LENGTH_BYTES = 8
_FITS = b"+"


def build_tree(markup: bytes) -> LexborHTMLParser:
    """Parse UTF-8 markup, without any bound."""
    from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

    # With scripting off, a tracking pixel in <noscript> would end the head, and hide the canonical below it.
    # The events only serve <selectedcontent>, and take time in the square of a list's options.
    return LexborHTMLParser(markup, scripting=True, options=LexborDocumentOptions.WO_EVENTS)


class _Trials:
    """Keeps one child for all threads. A page that passes a limit ends it, and the next page starts another."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def fits(self, markup: bytes) -> bool:
        """Tell whether the tree can be built within the limits."""
        with self._lock:
            if self._child and self._child.poll() is not None:
                self.stop()
            self._child = child = self._child or subprocess.Popen(
                [sys.executable, "-P", __file__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
            assert child.stdin and child.stdout
            answer = b""
            try:
                with suppress(BrokenPipeError):
                    child.stdin.writelines([len(markup).to_bytes(_LENGTH_BYTES), markup])
                    child.stdin.flush()
                    answer = child.stdout.read(1)
            finally:
                if answer != _FITS:
                    self.stop()
            return answer == _FITS

    def stop(self) -> None:
        """End the child, if there is one."""
        if child := self._child:
            self._child = None
            with suppress(BrokenPipeError), child:
                child.kill()


_trials = _Trials()
atexit.register(_trials.stop)
fits = _trials.fits


def _serve() -> None:
    """Build each page that arrives, until the parent closes the pipe."""
    build_tree(b"")
    while size := int.from_bytes(sys.stdin.buffer.read(_LENGTH_BYTES)):
        _limit(_BASE_SECONDS + _SECONDS_PER_BYTE * size, _BASE_MEMORY + _MEMORY_PER_BYTE * size)
        build_tree(sys.stdin.buffer.read(size))
        os.write(sys.stdout.fileno(), _FITS)


def _limit(cpu_seconds: float, memory: int) -> None:
    if sys.platform != "win32":
        import resource

        signal.signal(signal.SIGPROF, signal.SIG_DFL)  # ends the process, also in the middle of C code
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
        with suppress(ValueError, OSError):  # A lower cap is in force, or the system has none.
            resource.setrlimit(resource.RLIMIT_AS, (memory, resource.getrlimit(resource.RLIMIT_AS)[1]))


if __name__ == "__main__":
    _serve()
