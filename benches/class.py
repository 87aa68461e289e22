#!/usr/bin/env python3
"""Times `rootward class` on classes of a given size.

    benches/class.py BINARY [CORPUS.jsonl] [--submissions 300] [--exercises 10] [-- OPTION...]

Without a corpus, each exercise is a script from samples/training, and its submissions are that
script as it is, with a syntax error, and with each of its listed mistakes. An exercise with too few
submissions repeats them. With `--exercises 1` they are all one class. Options after `--` go to rootward.
"""

from __future__ import annotations

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path

TRAINING = Path(__file__).resolve().parent.parent / "samples" / "training"


@dataclass
class Exercise:
    tests: list[dict[str, str]]
    programs: list[str] = field(default_factory=list)


def from_corpus(path: Path) -> Iterator[Exercise]:
    """Each source's largest exercise, then each one's second largest, and so on."""
    sources: dict[str, dict[str, Exercise]] = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        exercises = sources.setdefault(case["source"], {})
        exercises.setdefault(case["exercise"], Exercise(case["tests"])).programs.append(case["buggy"])
    ranked = [sorted(found.values(), key=lambda one: -len(one.programs)) for found in sources.values()]
    for rank in range(max(map(len, ranked))):
        yield from (exercises[rank] for exercises in ranked if rank < len(exercises))


def from_samples() -> Iterator[Exercise]:
    for script in sorted(TRAINING.glob("*/*.py"), key=lambda path: path.name):
        source, facts = script.read_text(), json.loads(script.with_suffix(".json").read_text())
        if facts.get("files") or "random" in source or "open(" in source:
            continue
        tests = [{"stdin": given, "expected": output_of(script, given)} for given in facts["inputs"]]
        mistaken = [edited(source, mistake["edits"]) for mistake in facts["mistakes"]]
        yield Exercise(tests, [source, source.replace(")", "", 1), *mistaken])


def output_of(script: Path, given: str) -> str:
    return subprocess.run([sys.executable, script], input=given, capture_output=True, text=True).stdout


def edited(source: str, edits: list[list[str]]) -> str:
    for old, new in edits:
        source = source.replace(old, new, 1)
    return source


def write_class(folder: Path, exercise: Exercise, size: int) -> str:
    """Returns the path of the tests."""
    files = {f"class/{n}.py": text for n, text in enumerate(islice(cycle(exercise.programs), size))}
    if exercise.tests[0].get("call"):
        examples = (f">>> print(repr({test['call']}))\n{test['expected']}\n" for test in exercise.tests)
        files["tests.txt"] = "\n".join(examples)
    else:
        for number, test in enumerate(exercise.tests):
            files[f"tests/{number}.in"], files[f"tests/{number}.out"] = test["stdin"], test["expected"]
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return "tests.txt" if "tests.txt" in files else "tests"


def busy_seconds() -> float:
    """Of all ended descendants. A fork server's children count once it has been waited for."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary", type=os.path.abspath)
    parser.add_argument("corpus", nargs="?", type=Path)
    parser.add_argument("--submissions", type=int, default=300)
    parser.add_argument("--exercises", type=int, default=10)
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options, others = parser.parse_args(sys.argv[1:split]), sys.argv[split + 1 :]
    found = from_corpus(options.corpus) if options.corpus else from_samples()
    exercises = list(islice(found, options.exercises))
    outcomes: Counter[str] = Counter()
    wall, tests, cpu_before = 0.0, 0, busy_seconds()
    for exercise in exercises:
        with tempfile.TemporaryDirectory() as folder:
            path = write_class(Path(folder), exercise, options.submissions // len(exercises))
            command = [options.binary, "class", "class", "--tests", path, "--format", "json", *others]
            start = time.perf_counter()
            done = subprocess.run([*command, "--python", sys.executable], cwd=folder, stdout=subprocess.PIPE)
            wall += time.perf_counter() - start
        rows = json.loads(done.stdout)["submissions"]
        outcomes.update(row["outcome"] for row in rows)
        tests += sum(row["tests_run"] or 0 for row in rows)
    peak_mb = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    print(f"{sum(outcomes.values())} submissions, {tests} tests: {dict(outcomes)}")
    print(f"wall {wall:.1f} s, CPU {busy_seconds() - cpu_before:.1f} s, largest process {peak_mb} MB")


if __name__ == "__main__":
    main()
