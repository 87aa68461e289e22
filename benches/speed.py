#!/usr/bin/env python3
"""Times a whole diagnosis beside coverage.py, each as a ratio to plain Python in the same run.

    benches/speed.py target/release/rootward [--python PATH] [--rounds 3] [NAME...]

coverage.py (`pip install coverage`) notes only which lines ran, with a tracer written in C. "ends well"
is the same program without its last statement, which fails. The rows whose names end in a number show
how the cost grows with the length of the run or of the source. Memory is that of the largest
process, and never reads below this script's own.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WORKLOADS = Path(__file__).resolve().parent / "workloads"
COLUMNS = ["plain (s)", "fails", "ends well", "coverage.py", "plain (MB)", "fails (MB)"]


def branches(count: int) -> str:
    chain = "".join(f"elif x == {number}:\n    y = {number}\n" for number in range(1, count))
    return f"x = {count}\nif x == 0:\n    y = 0\n{chain}else:\n    y = 'many'  # cause\nprint(y + 1)\n"


def items(count: int) -> str:
    return f"xs = {[number % 1000 for number in range(count)]}  # cause\nprint(sum(xs) + 'a')\n"


def ending_well(source: str) -> str:
    return source[: max(line.start() for line in re.finditer(r"(?m)^\S", source))]


def timed(command: list[str], folder: str, source: str) -> tuple[float, float, str]:
    """Seconds, megabytes and output."""
    Path(folder, "main.py").write_text(source)
    nothing, start = subprocess.DEVNULL, time.perf_counter()
    with subprocess.Popen(
        command, cwd=folder, stdin=nothing, stdout=subprocess.PIPE, stderr=nothing
    ) as child:
        output = child.stdout.read().decode() if child.stdout else ""
        usage = os.wait4(child.pid, 0)[2]
    return (
        time.perf_counter() - start,
        usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024),
        output,
    )


def measure(source: str, options: argparse.Namespace) -> list[float]:
    """A figure for each of `COLUMNS`."""
    plainly = [options.python, "main.py"]
    rootward = [os.path.abspath(options.binary), "--python", options.python, "--format", "json"]
    rootward += ["--no-experiments", "--timeout", "600", "main.py"]
    cause, mended = source[: source.index("  # cause")].count("\n") + 1, ending_well(source)
    rounds = []
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(options.rounds):
            plain, plain_memory, _ = timed(plainly, folder, source)
            traced, memory, report = timed(rootward, folder, source)
            if all(span["line"] != cause for span in json.loads(report)["slice"]):
                sys.exit("the slice lacks the marked cause")
            covered, _, _ = timed([options.python, "-m", "coverage", "run", "main.py"], folder, source)
            plain_well, _, output = timed(plainly, folder, mended)
            well, _, report = timed(rootward, folder, mended)
            if json.loads(report)["stdout"] != output:
                sys.exit("the output is not plain Python's")
            rounds.append((plain, traced / plain, well / plain_well, covered / plain, plain_memory, memory))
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
    sources.update({f"elifs_{count}": branches(count) for count in (300, 3000)})
    sources.update({f"list_{count}": items(count) for count in (30_000, 300_000)})
    if unknown := set(options.names) - set(sources):
        parser.error(f"no such row: {', '.join(sorted(unknown))}")
    print(f"{'':14}", *(f"{title:>11}" for title in COLUMNS))
    for name in options.names or sources:
        plain, *ratios = measure(sources[name], options)
        print(f"{name:14} {plain:11.3f}", *(f"{ratio:11.1f}" for ratio in ratios), flush=True)


if __name__ == "__main__":
    main()
