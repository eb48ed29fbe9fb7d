"""The programs that are measured: ours, and the peers in an environment of their own."""

import subprocess
import sys
from functools import cache
from pathlib import Path

from tests.benchmarks.measure import BenchmarkFailed, Tool, execute

SITEMAP_AUDIT = Path(sys.executable).with_name("sitemap-audit")
LOOPBACK = "127.0.0.1"

_PEERS = Path(__file__).with_name("peers")
_PEER_ENVIRONMENT = Path(__file__).parents[2] / ".venv-peers"
_ASK_DUCKDB = "import duckdb, sys; print(duckdb.execute(sys.argv[1]).fetchone()[0])"


def peer(package, script, origin, rows):
    """Return a script of `peers/`, named after the package and version that it runs."""
    pins = dict(line.split("==") for line in (_PEERS / "requirements.txt").read_text().splitlines() if "==" in line)
    return Tool(f"{package} {pins[package.lower()]}", [_peer_python(), _PEERS / script, origin], rows)


def floor(origin, rows):
    """Return the least that a reader built on libxml2 does, on one core."""
    return Tool("floor: gunzip and libxml2", [_peer_python(), _PEERS / "floor.py", origin], rows)


def ask_duckdb(query):
    """Return the number that a query gives. Another process asks, so that this one stays small."""
    return int(execute([sys.executable, "-c", _ASK_DUCKDB, query])[1])


@cache
def _peer_python():
    uv, python = Path(sys.executable).with_name("uv"), _PEER_ENVIRONMENT / "bin" / "python"
    for arguments in (
        ["venv", "--allow-existing", "--python", sys.executable, _PEER_ENVIRONMENT],
        ["pip", "sync", "--compile-bytecode", "--python", python, _PEERS / "requirements.txt"],
    ):
        if subprocess.run([uv, "--quiet", *arguments], check=False).returncode:
            raise BenchmarkFailed(f"The peers could not be installed. Remove {_PEER_ENVIRONMENT} and try again.")
    return python
