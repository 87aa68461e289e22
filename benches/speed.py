#!/usr/bin/env python3
"""Times a whole diagnosis beside coverage.py, each as a ratio to plain Python in the same run.

    benches/speed.py target/release/rootward [--python PATH] [--rounds 3] [NAME...]

coverage.py (`pip install coverage`) notes only which lines ran, with a tracer written in C. The rows
whose names end in a number show how the cost grows with the length of the run or of the source.
"""

from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WORKLOADS = Path(__file__).resolve().parent / "workloads"


def branches(count: int) -> str:
    chain = "".join(f"elif x == {number}:\n    y = {number}\n" for number in range(1, count))
    return f"x = {count}\nif x == 0:\n    y = 0\n{chain}else:\n    y = 'many'  # cause\nprint(y + 1)\n"


def items(count: int) -> str:
    return f"xs = {[number % 1000 for number in range(count)]}  # cause\nprint(sum(xs) + 'a')\n"


def timed(command: list[str], folder: str) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, input="", capture_output=True, text=True)
    return time.perf_counter() - start, done.stdout


def measure(source: str, options: argparse.Namespace) -> list[float]:
    """Plain Python's seconds, then the ratios of rootward and of coverage.py."""
    rootward = [os.path.abspath(options.binary), "--python", options.python, "--format", "json"]
    rootward += ["--no-experiments", "--timeout", "600", "main.py"]
    cause = source[: source.index("  # cause")].count("\n") + 1
    rounds = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.py").write_text(source)
        for _ in range(options.rounds):
            plain, _ = timed([options.python, "main.py"], folder)
            traced, report = timed(rootward, folder)
            if all(span["line"] != cause for span in json.loads(report)["slice"]):
                sys.exit("the slice lacks the marked cause")
            covered, _ = timed([options.python, "-m", "coverage", "run", "main.py"], folder)
            rounds.append((plain, traced / plain, covered / plain))
    return [statistics.median(column) for column in zip(*rounds)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("names", nargs="*", help="the rows to measure, if not all")
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_intermixed_args()
    if subprocess.run([options.python, "-c", "import coverage"], capture_output=True).returncode:
        sys.exit(f"{options.python} lacks coverage.py")
    sources = {path.stem: path.read_text() for path in sorted(WORKLOADS.glob("*.py"))}
    sources["gradebook_x10"] = sources["gradebook"].replace("main(60000)", "main(600000)")
    sources.update({f"elifs_{count}": branches(count) for count in (300, 900)})
    sources.update({f"list_{count}": items(count) for count in (30_000, 300_000)})
    if unknown := set(options.names) - set(sources):
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    print(f"{'':14}", *(f"{title:>11}" for title in ["plain (s)", "rootward", "coverage.py"]))
    for name in options.names or sources:
        plain, *ratios = measure(sources[name], options)
        print(f"{name:14} {plain:11.3f}", *(f"{ratio:11.1f}" for ratio in ratios), flush=True)


if __name__ == "__main__":
    main()
