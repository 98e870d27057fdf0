"""Proves a seeded sample of the puzzles in each file, and has `rate` check every proof."""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "target/release/cryptarith"


@dataclass
class Totals:
    proving: list[float] = field(default_factory=list)
    checking: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)


def processor_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def timed(command: list[str], expected: bytes) -> float:
    before = processor_seconds()
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode != 0 or expected not in done.stdout:
        sys.exit(f"{command} failed: {done.stdout[-200:]!r} {done.stderr[-200:]!r}")
    return processor_seconds() - before


def prove(puzzle: str, base: int, totals: Totals) -> None:
    with tempfile.TemporaryDirectory() as folder:
        cnf, proof = Path(folder, "puzzle.cnf"), Path(folder, "proof.drat")
        command = [str(PROGRAM), "prove", f"--base={base}", "-o", folder, "--", puzzle]
        totals.proving.append(timed(command, b"proved"))
        totals.checking.append(timed(["rate", str(cnf), str(proof)], b"s VERIFIED"))
        totals.megabytes.append(proof.stat().st_size / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="one puzzle a line")
    parser.add_argument("--base", type=int, default=10)
    parser.add_argument("--sample", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    flags = parser.parse_args()
    print("Each figure is the median, and then the largest. Times are of the processor.\n")
    print("| File | Verified | Seconds to prove | Seconds to check | MB of proof |")
    print("|---|--:|--:|--:|--:|")
    for file in flags.files:
        puzzles = file.read_text("utf-8").splitlines()
        sample = random.Random(flags.seed).sample(puzzles, min(flags.sample, len(puzzles)))
        totals = Totals()
        for puzzle in sample:
            prove(puzzle, flags.base, totals)
        columns = [totals.proving, totals.checking, totals.megabytes]
        cells = [f"{statistics.median(column):.2f}, {max(column):.2f}" for column in columns]
        print(f"| {file.name} | {len(sample)} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
