"""Measures the length, processor time and memory of explanations.

Usage: explaining.py PROGRAM [--sums FILE] [--layouts FILE]

`--sums` has a puzzle on each line, of which the sums of two addends are taken. `--layouts` has a
JSON object on each line, with `text` and perhaps `args`, of which the worked layouts with one
solution are taken. Each puzzle gets a process of its own, so its time includes starting up.
"""

import argparse
import json
import math
import os
import re
import statistics
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Measured:
    """Only a summary is kept, since a child's peak memory starts at its parent's."""

    puzzle: str
    steps: float
    grade: str
    milliseconds: float
    megabytes: float


def length(steps: list[Json]) -> int:
    """Counts nested steps and each case."""
    cases = [case for step in steps for case in step.get("cases", [])]
    return len(steps) + sum(1 + length(case["steps"]) for case in cases)


def measure(program: str, text: str, flags: list[str]) -> Measured:
    command = [program, "explain", "--format", "json", "--threads", "1", *flags, "--", text]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdout is not None
        output = child.stdout.read()
        _, _, usage = os.wait4(child.pid, 0)
    record: Json = json.loads(output.splitlines()[0])
    if record["verdict"] == "error":
        raise SystemExit(f"{text}: {record['error']}")
    # A puzzle that is too hard to explain counts as longer than any other.
    steps = length(record["steps"]) if record["complete"] else math.inf
    milliseconds = 1000 * (usage.ru_utime + usage.ru_stime)
    return Measured(record["puzzle"], steps, record["grade"], milliseconds, usage.ru_maxrss / 1024)


def report(name: str, results: list[Measured]) -> None:
    lengths = sorted(one.steps for one in results)
    times = sorted(one.milliseconds for one in results)
    ninth = len(results) * 9 // 10
    too_hard = lengths.count(math.inf)
    grades = Counter(one.grade for one in results)
    print(f"{name}: {len(results)} puzzles, {too_hard} too hard")
    print(f"  steps: median {statistics.median(lengths)}, nine in ten at most {lengths[ninth]}")
    print(f"  ms: median {statistics.median(times):.1f}, nine in ten at most {times[ninth]:.1f}")
    print(f"  most: {times[-1]:.0f} ms, {max(one.megabytes for one in results):.0f} MB")
    print(f"  grades: {dict(grades.most_common())}")


def two_addend_sums(program: str, path: Path) -> list[Measured]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [measure(program, line, []) for line in lines if line.count("+") == 1]


def worked_layouts(program: str, path: Path) -> list[Measured]:
    cases: list[Json] = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    unique = [case for case in cases if case.get("count") == 1]
    results = [measure(program, case["text"], case.get("args", [])) for case in unique]
    # On one line, rows of working follow a semicolon and a sign.
    return [one for one in results if re.search("; [-+]", one.puzzle)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--sums", type=Path)
    parser.add_argument("--layouts", type=Path)
    arguments = parser.parse_args()
    program: str = arguments.program
    report("SEND + MORE", [measure(program, "SEND + MORE = MONEY", [])])
    report("DONALD + GERALD", [measure(program, "DONALD + GERALD = ROBERT", ["--given", "D=5"])])
    if arguments.sums:
        report("sums of two addends", two_addend_sums(program, arguments.sums))
    if arguments.layouts:
        report("worked layouts", worked_layouts(program, arguments.layouts))


if __name__ == "__main__":
    main()
