"""Times `generate` as whole processes, and prints Markdown tables.

The first has the jobs of docs/benchmarks.md. The second has twenty puzzles of each kind and grade,
with a dash where the program says that it cannot make them.
"""

import argparse
import subprocess
import time
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "target/release/cryptarith"
KINDS = ["sum", "difference", "product", "long-product", "division", "root"]
GRADES = ["starter", "easy", "medium", "hard", "expert"]
JOBS = [
    "sum --symbols boxes --grade starter..easy --sample 8 | {program} sheet",
    "long-product --lengths 3,3 --symbols boxes --shown fewest",
    "sum --base 26 --lengths 30,30,30,30",
    "sum --sample 100000 --format json",
    "sum --sample 10000 --grade easy..hard --format json | {program} explain --format json",
]
REFUSED = 2


def timed(program: Path, job: str) -> str:
    command = f"set -o pipefail; {program} generate {job.format(program=program)}"
    started = time.perf_counter()
    done = subprocess.run(
        ["bash", "-c", command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False
    )
    if done.returncode == REFUSED and b"could be made" in done.stderr:
        return "-"
    done.check_returncode()
    return f"{time.perf_counter() - started:.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=PROGRAM)
    program = parser.parse_args().program
    print("| `generate` | Time |\n|---|--:|")
    for job in JOBS:
        shown = job.format(program="cryptarith").replace("|", "\\|")
        print(f"| `{shown}` | {timed(program, job)} |", flush=True)
    print(f"\n| Kind | Symbols | {' | '.join(GRADES)} |\n|---|---|{'--:|' * len(GRADES)}")
    for kind in KINDS:
        for symbols in ["letters", "boxes"]:
            jobs = [f"{kind} --symbols {symbols} --grade {grade} --sample 20" for grade in GRADES]
            cells = " | ".join(timed(program, job) for job in jobs)
            print(f"| {kind} | {symbols} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
