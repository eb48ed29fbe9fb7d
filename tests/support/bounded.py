"""Run a function of a test module in a child process, under limits of CPU time and memory."""

import json
import resource
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run_bounded(function, *, cpu_seconds, megabytes):
    """Return what the function yields. If a limit ends the child, the failure shows how far it got."""
    command = [sys.executable, "-m", __name__, function.__module__, function.__name__, str(cpu_seconds)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"exit {done.returncode} after {done.stdout[-300:]}\n{done.stderr[-2000:]}"
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(result, peak) for result, peak in rows if peak > megabytes][:1] == []
    return [result for result, _ in rows]


def _peak_megabytes():
    """`getrusage` would give the peak of the test process, from which this one was forked."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) >> 10


if __name__ == "__main__":
    from importlib import import_module

    module, name, seconds = sys.argv[1:]
    resource.setrlimit(resource.RLIMIT_CPU, (int(seconds), int(seconds)))
    resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
    import_module("sitemap_ingest")  # It keeps Arrow from reserving a third of the cap.
    for result in getattr(import_module(module), name)():
        print(json.dumps([result, _peak_megabytes()]), flush=True)
