"""Call a function in another Python process.

`multiprocessing` does not fit: forking is unsafe beside threads, and spawning runs the user's main script again.
Run as a program, this file is the child. It imports only what the functions that it is sent need.
"""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar, cast

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

# Precedes each result, so that text which something else prints in the child is never unpickled.
_RESULT_MARK = b"\0"
_SECONDS_TO_EXIT = 1.0


class ChildFailed(Exception):
    """The child gave no result: it could not start, it was killed, or the function raised an exception."""


class Child:
    """A process that starts at the first call, and again after a failure. Only one thread may use it at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def call(
        self, function: Callable[_Arguments, _Result], /, *arguments: _Arguments.args, **options: _Arguments.kwargs
    ) -> _Result:
        """Return the result of a module-level function. Its arguments and its result are pickled."""
        try:
            process = self._running_process()
            assert process.stdin and process.stdout
            process.stdin.write(pickle.dumps((function, arguments, options)))
            process.stdin.flush()
            if process.stdout.read(1) != _RESULT_MARK:
                raise EOFError
            return cast(_Result, pickle.load(process.stdout))
        except BaseException as error:
            self.stop()  # Also after Ctrl-C, or the next call would read this call's result.
            if isinstance(error, OSError | EOFError | pickle.UnpicklingError):
                raise ChildFailed from error
            raise

    def stop(self) -> None:
        """End the process, if there is one."""
        if process := self._process:
            self._process = None
            with suppress(BrokenPipeError), process:
                try:
                    # This closes its input. A child that exits by itself also stops any child of its own.
                    process.communicate(timeout=_SECONDS_TO_EXIT)
                except subprocess.TimeoutExpired:
                    process.kill()

    def _running_process(self) -> subprocess.Popen[bytes]:
        if self._process and self._process.poll() is not None:
            self.stop()
        self._process = self._process or subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        )
        return self._process


def _serve() -> None:
    """Make each call that arrives, until the parent closes the pipe."""
    gc.set_threshold(50_000)  # Parsing makes many short-lived objects, and hardly any cycles.
    with suppress(EOFError):
        while True:
            function, arguments, options = pickle.load(sys.stdin.buffer)
            sys.stdout.buffer.write(_RESULT_MARK + pickle.dumps(function(*arguments, **options)))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
