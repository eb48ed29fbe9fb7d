"""The programs that are measured: ours, the last release, and the peers. Each has its own environment."""

import shutil
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

from tests.benchmarks.measure import BenchmarkFailed, Tool, execute

SITEMAP_AUDIT = Path(sys.executable).with_name("sitemap-audit")
LOOPBACK = "127.0.0.1"
RELEASE = "878c2ce"  # the commit of the last release

_SPIDER = "0.0.157"
_PEERS = Path(__file__).with_name("peers")
_ROOT = Path(__file__).parents[2]
_ASK_DUCKDB = "import duckdb, sys; print(duckdb.execute(sys.argv[1]).fetchone()[0])"


def peer(package, script, origin, rows):
    """Return a script of `peers/`, named after the package and version that it runs."""
    name, python = peer_program(package, "python")
    return Tool(name, [python, _PEERS / script, origin], rows)


def peer_program(package, program):
    """Return a package's name with its version, and the path of a program in the peers' environment."""
    pins = dict(line.split("==") for line in (_PEERS / "requirements.txt").read_text().splitlines() if "==" in line)
    return f"{package} {pins[package.lower()]}", _peer_python().with_name(program)


def spider(origin, rows):
    """Return spider-rs, a crawler in Rust, through its package for Node."""
    if not shutil.which("npm"):
        raise BenchmarkFailed("npm is not installed. Install Debian's npm package.")
    folder = _ROOT / ".venv-spider"
    if not (folder / "node_modules" / "@spider-rs").exists():
        command = ["npm", "install", "--silent", "--no-audit", "--prefix", folder, f"@spider-rs/spider-rs@{_SPIDER}"]
        if subprocess.run(command, check=False).returncode:
            raise BenchmarkFailed(f"{folder} could not be installed. Remove it and try again.")
    return Tool(f"spider-rs {_SPIDER}, follows links", ["node", _PEERS / "spider.js", folder, origin], rows)


def floor(origin, rows):
    """Return the least that a reader built on libxml2 does, on one core."""
    return Tool("floor: gunzip and libxml2", [_peer_python(), _PEERS / "floor.py", origin], rows)


def of_release(tool):
    """Return the same command, run by the last release."""
    program, *arguments = tool.command
    return replace(
        tool, name=f"{tool.name}, last release", command=[_release_programs() / Path(program).name, *arguments]
    )


def ask_duckdb(query):
    """Return the number that a query gives. Another process asks, so that this one stays small."""
    return int(execute([sys.executable, "-c", _ASK_DUCKDB, query])[1])


@cache
def _peer_python():
    return _install(_ROOT / ".venv-peers", "sync", _PEERS / "requirements.txt")


@cache
def _release_programs():
    environment = _ROOT / f".venv-{RELEASE}"
    if not (environment / "bin" / SITEMAP_AUDIT.name).exists():
        with tempfile.TemporaryDirectory() as folder:
            archive = Path(folder, "release.tar")
            execute(["git", "-C", _ROOT, "archive", "--output", archive, RELEASE])
            execute(["tar", "--extract", "--file", archive, "--directory", folder])
            _install(environment, "install", "--constraint", Path(folder, "constraints.txt"), folder)
    return environment / "bin"


def _install(environment, *arguments):
    uv, python = Path(sys.executable).with_name("uv"), environment / "bin" / "python"
    for command in (
        ["venv", "--allow-existing", "--python", sys.executable, environment],
        ["pip", *arguments, "--compile-bytecode", "--python", python],
    ):
        if subprocess.run([uv, "--quiet", *command], check=False).returncode:
            raise BenchmarkFailed(f"{environment} could not be installed. Remove it and try again.")
    return python
