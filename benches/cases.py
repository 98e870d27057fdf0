"""Times each engine on each case of JSON Lines files, as whole processes on all cores.

A case has an `id`, the puzzle as `text`, and perhaps `args`. One with `error` is passed over.
"""

import argparse
import json
import statistics
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "target/release/cryptarith"
ENGINES = ["sat", "search", "auto"]


def milliseconds(command: list[str], text: str) -> float:
    """The median of three runs, or one run if it is slow."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 1000:
        started = time.perf_counter()
        done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
        times.append((time.perf_counter() - started) * 1000)
        if done.returncode > 1:
            raise SystemExit(f"no answer to {text}: {done.stderr.decode()}")
    return statistics.median(times)


def is_layout(arguments: list[str], text: str) -> bool:
    """Whether the puzzle is a worked layout or a skeleton, by how the program reads it."""
    command = [str(PROGRAM), "solve", "--format=json", *arguments]
    done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
    return any(sign in json.loads(done.stdout)["puzzle"] for sign in ";?")


def summarise(title: str, rows: dict[str, dict[str, float]]) -> None:
    for engine in ENGINES if rows else []:
        times = {name: row[engine] for name, row in rows.items()}
        worst = max(times, key=times.__getitem__)
        median = statistics.median(times.values())
        print(f"| {title} | {len(rows)} | {engine} | {median:.0f} | {times[worst]:.0f} | {worst} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--command", default="solve", choices=["solve", "count"])
    flags = parser.parse_args()
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    lines = [line for file in flags.files for line in file.read_text("utf-8").splitlines()]
    groups: dict[bool, dict[str, dict[str, float]]] = {True: {}, False: {}}
    for case in (case for case in map(json.loads, lines) if not case.get("error")):
        arguments, text = case.get("args", []), case["text"]
        command = [str(PROGRAM), flags.command, *arguments, "--engine"]
        row = {engine: milliseconds([*command, engine], text) for engine in ENGINES}
        groups[is_layout(arguments, text)][case["id"]] = row
    print("| Cases | How many | Engine | Median, ms | Slowest, ms | Which |")
    print("|---|--:|---|--:|--:|---|")
    summarise("worked layouts and skeletons", groups[True])
    summarise("others", groups[False])
    rows = [row for group in groups.values() for row in group.values()]
    excess = max(row["auto"] - min(row["sat"], row["search"]) for row in rows)
    print(f"\nauto was at most {excess:.0f} ms slower than the better engine.")


if __name__ == "__main__":
    main()
