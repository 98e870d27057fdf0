"""Measures time and memory at a usual size and at ten times that, and prints a Markdown table.

It needs GNU time (Debian's `time`), since a child of Python starts with Python's own memory.
"""

import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "target/release/cryptarith"
LETTERS = str.maketrans("0123456789", "QWERTYUIOP")


def sum_of(addends: int, digits: int) -> str:
    """A sum that has a solution: random numbers, with letters for their digits."""
    generator = random.Random(1)
    numbers = [generator.randrange(10 ** (digits - 1), 10**digits) for _ in range(addends)]
    return f"{' + '.join(map(str, numbers))} = {sum(numbers)}".translate(LETTERS)


def with_solutions(count: int) -> str:
    """A puzzle with `count` solutions, which must be 9 times a power of ten."""
    return "?" * len(str(count)) + " > 0"


# What grows, its usual size, the input for a size, and the command.
CASES: list[tuple[str, int, Callable[[int], str], str]] = [
    ("digits in each of two words", 2_000, lambda n: sum_of(2, n), "check --engine sat"),
    ("digits in each of two words", 2_000, lambda n: sum_of(2, n), "check --engine search"),
    ("addends of 12 digits", 200, lambda n: sum_of(n, 12), "solve --engine sat"),
    ("addends of 12 digits", 200, lambda n: sum_of(n, 12), "solve --engine search"),
    ("puzzles", 20_000, lambda n: "SEND + MORE = MONEY\n" * n, "solve --engine search"),
    ("solutions", 900, with_solutions, "solve --all --engine sat"),
    ("solutions", 90_000, with_solutions, "solve --all --engine search"),
]


def measure(text: str, command: str) -> str:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        timed = ["time", "-f", "%e %M", str(PROGRAM), *command.split(), "-f", file.name]
        done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    seconds, kilobytes = done.stderr.split()[-2:]
    return f"{float(seconds):.2f} s, {int(kilobytes) / 1000:.0f} MB"


def main() -> None:
    sys.set_int_max_str_digits(0)
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    print("| What grows | Command | Size | At that size | At ten times |\n|---|---|--:|--:|--:|")
    for name, size, make, command in CASES:
        costs = " | ".join(measure(make(size * times), command) for times in (1, 10))
        print(f"| {name} | `{command}` | {size:,} | {costs} |", flush=True)


if __name__ == "__main__":
    main()
