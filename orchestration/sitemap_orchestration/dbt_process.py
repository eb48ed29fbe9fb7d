"""dbt in a process of its own: `python -m sitemap_orchestration.dbt_process`, in a project's folder.

It loads dbt and the project, which takes seconds, and only then reads its command from stdin. So it can be started
while the audits are still being collected. It ends when stdin closes, so it never outlives a build that was killed.
"""

import gc
import json
import os
import queue
import sys
import threading

_PATHS = ["--project-dir", ".", "--profiles-dir", ".", "--target-path", "target", "--log-path", "target"]
_LOGS = ["--log-format", "json", "--log-level-file", "error", "--no-use-colors", "--no-use-colors-file"]
_OPTIONS = [*_PATHS, *_LOGS, "--no-send-anonymous-usage-stats"]


def main() -> int:
    """Run one command, given as a JSON list, and return the exit status."""
    commands: queue.Queue[list[str]] = queue.Queue()
    threading.Thread(target=_listen, args=(commands,), daemon=True).start()
    # Collecting garbage among the classes that dbt generates is a fifth of its start-up.
    gc.disable()
    from dbt.cli.main import dbtRunner
    from dbt.contracts.graph.manifest import Manifest

    outcome = dbtRunner().invoke(["parse", *_OPTIONS, "--quiet", "--no-write-json"])
    gc.freeze()
    gc.enable()
    if isinstance(manifest := outcome.result, Manifest):
        if (command := commands.get()) == ["parse"]:
            manifest.write("target/manifest.json")  # type: ignore[no-untyped-call]
        else:
            outcome = dbtRunner(manifest).invoke([*command, *_OPTIONS])
    sys.stdout.flush()
    return 0 if outcome.success else 1


def _listen(commands: queue.Queue[list[str]]) -> None:
    # Reading `sys.stdin` itself would hold a lock that Python needs in order to exit.
    for line in open(sys.stdin.fileno(), "rb", buffering=0, closefd=False):  # noqa: SIM115
        commands.put(json.loads(line))
    os._exit(1)


if __name__ == "__main__":
    sys.exit(main())
