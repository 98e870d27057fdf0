"""Times `--engine auto` beside each engine alone, on seeded random puzzles that mislead a guess.

For each kind it prints how near `auto` came to its promise: at most three times the better
engine, plus 50 ms. A puzzle that neither engine solves in time is left out.
"""

import argparse
import random
import string
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "target/release/cryptarith"


def spelt(number: int, key: list[str]) -> str:
    high, low = divmod(number, len(key))
    return (spelt(high, key) if high else "") + key[low]


def with_digits(rng: random.Random, count: int, base: int) -> int:
    return rng.randrange(base ** (count - 1), base**count)


def long_sum(rng: random.Random) -> str:
    key = rng.sample(string.ascii_uppercase, rng.randint(16, 24))
    length = rng.randint(12, 40)
    addends = [with_digits(rng, length, len(key)) for _ in range(rng.randint(2, 3))]
    left = " + ".join(spelt(addend, key) for addend in addends)
    return f"{left} = {spelt(sum(addends), key)} (base {len(key)})"


def skeleton(rng: random.Random) -> str:
    a, b = (with_digits(rng, rng.randint(4, 8), 10) for _ in range(2))
    rows = [str(a * int(digit)) for digit in reversed(str(b)) if digit != "0"]
    text = f"{a} * {b} = {'; + '.join(rows)} = {a * b}"
    return "".join("□" if one.isdigit() and rng.random() < 0.75 else one for one in text)


def product(rng: random.Random) -> str:
    key = rng.sample(string.ascii_uppercase, rng.randint(10, 16))
    a, b = (with_digits(rng, rng.randint(3, 7), len(key)) for _ in range(2))
    return f"{spelt(a, key)} * {spelt(b, key)} = {spelt(a * b, key)} (base {len(key)})"


KINDS: dict[str, Callable[[random.Random], str]] = {
    "long sums": long_sum,
    "skeletons": skeleton,
    "products": product,
}


def seconds(puzzle: str, engine: str, threads: int, timeout: float) -> float:
    """Infinity if the time ran out."""
    flags = [f"--engine={engine}", f"--threads={threads}", f"--timeout={timeout}"]
    started = time.perf_counter()
    done = subprocess.run([str(PROGRAM), "solve", *flags, puzzle], capture_output=True, check=False)
    if done.returncode == 2:
        raise SystemExit(f"{puzzle}: {done.stderr.decode()}")
    return time.perf_counter() - started if done.returncode < 2 else float("inf")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=20, help="of each kind")
    parser.add_argument("--timeout", type=float, default=1, help="seconds for an engine alone")
    flags = parser.parse_args()
    print("| Kind | Threads | Puzzles | SAT is better | Largest share of the allowance |")
    print("|---|--:|--:|--:|--:|")
    for name, make in KINDS.items():
        for threads in [1, 2]:
            shares: list[float] = []
            sat_wins = 0
            for seed in range(flags.puzzles):
                puzzle = make(random.Random(seed))
                sat = seconds(puzzle, "sat", threads, flags.timeout)
                search = seconds(puzzle, "search", threads, min(flags.timeout, sat))
                if min(sat, search) <= flags.timeout:
                    auto = seconds(puzzle, "auto", threads, 10 * flags.timeout)
                    shares.append(auto / (3 * min(sat, search) + 0.05))
                    sat_wins += sat < search
            print(f"| {name} | {threads} | {len(shares)} | {sat_wins} | {max(shares):.2f} |")


if __name__ == "__main__":
    main()
