"""Measure speed and memory on seeded loopback sites, and print Markdown tables.

A missed target shows in the table. The exit status is 1 when a tool fails or gives the wrong number of rows.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import bucket, every_page, logs, one_shot, pipeline, repair, watch
from tests.benchmarks.measure import BenchmarkFailed
from tests.benchmarks.results import Results, markdown

BENCHMARKS = {
    function.__name__.replace("_", "-"): function
    for function in (*one_shot.ALL, *every_page.ALL, *pipeline.ALL, *logs.ALL, *repair.ALL, *watch.ALL, *bucket.ALL)
}


def main():
    options = _options()
    finished, status = [], 0
    for name in options.names or BENCHMARKS:
        print(name, file=sys.stderr)
        results = Results(name, options.repeats, options.scale)
        try:
            with tempfile.TemporaryDirectory(prefix="sitemap-bench-") as folder:
                BENCHMARKS[name](results, Path(folder))
        except BenchmarkFailed as failure:
            print(f"{name} failed. {failure}", file=sys.stderr)
            results.targets.append([name, "", "", "", "failed"])
            status = 1
        finished.append(results)
    print(markdown(finished))
    return status


def _options():
    listing = "\n".join(f"  {name:<13}{function.__doc__}" for name, function in BENCHMARKS.items())
    parser = argparse.ArgumentParser(
        prog="python -m tests.benchmarks",
        description=__doc__,
        epilog=f"benchmarks:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="the benchmarks to run (default: all)")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each tool (default: 3)")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the size of large inputs (default: 1)")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in BENCHMARKS]:
        parser.error(f"{unknown[0]} is no benchmark. Choose from {', '.join(BENCHMARKS)}.")
    if options.repeats < 1 or options.scale <= 0:
        parser.error("--repeats and --scale must be above 0.")
    return options


if __name__ == "__main__":
    sys.exit(main())
