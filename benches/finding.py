"""Times searches of Debian's word lists (`wamerican` and `miscfiles`), and prints a Markdown table.

With `--beside`, another build of the program runs each search too, and must print the same.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "target/release/cryptarith"
STOPPED = 3


@dataclass
class Search:
    arguments: str
    dictionary: str | None = None
    letters: str = ""
    sample: int | None = None

    def words(self) -> str:
        if self.dictionary is None:
            return ""
        entries = Path("/usr/share/dict", self.dictionary).read_text("utf-8").split()
        words = [word for word in entries if re.fullmatch(f"[a-z]{{{self.letters}}}", word)]
        return "\n".join(random.Random(1).sample(words, self.sample) if self.sample else words)


EVERYDAY = "american-english"
SEARCHES = [
    Search("sums --ideal --count", EVERYDAY, "4,5"),
    Search("sums --ideal --sort smallest --limit 10", EVERYDAY, "4,5"),
    *(Search("sums --ideal --threads 1", EVERYDAY, letters, 500) for letters in "6789"),
    Search("sums --ideal", "web2", "12"),
    Search("sums --ideal", "web2", "13"),
    Search("sums --count", EVERYDAY, "3,4", 600),
    Search("sums --ideal --count --base 8", EVERYDAY, "3,4", 1000),
    Search("sums --ideal --count --base 11", EVERYDAY, "8", 300),
    Search("products --count", EVERYDAY, "2,5", 500),
    Search("shapes 5+4=5 --ideal"),
    *(Search(f"sums --sample {size}", EVERYDAY, "1,") for size in (1000, 10_000, 100_000)),
    *(
        Search(f"{search} --key ATMOSPHERIC --threads 1", EVERYDAY, "1,")
        for search in ("sums", "products --worked", "roots --degree 3 --key-order 1-0")
    ),
]


@dataclass
class Run:
    output: bytes | None
    cell: str


def run(program: Path, search: Search, timeout: int) -> Run:
    with tempfile.NamedTemporaryFile("r") as usage:
        timed = ["time", "--quiet", "--format=%e %M", f"--output={usage.name}"]
        command = [*timed, str(program), "find", *search.arguments.split(), f"--timeout={timeout}"]
        words = search.words().encode()
        if words:
            command.append("--all-words")
        done = subprocess.run(command, input=words, capture_output=True, check=False)
        seconds, kilobytes = usage.read().split()
    if done.returncode == STOPPED:
        return Run(None, f"over {timeout} s")
    if done.returncode != 0:
        sys.exit(f"{command} failed: {done.stderr!r}")
    return Run(done.stdout, f"{seconds} s, {int(kilobytes) // 1000} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="PROGRAM")
    parser.add_argument("--timeout", type=int, default=90)
    parser.add_argument("--rows", type=int, nargs="+", default=range(len(SEARCHES)))
    flags = parser.parse_args()
    print("| Words | Search | Found | Time | Beside |\n|---|---|--:|--:|--:|")
    for search in (SEARCHES[row] for row in flags.rows):
        ours = run(PROGRAM, search, flags.timeout)
        theirs = run(flags.beside, search, flags.timeout) if flags.beside else Run(None, "")
        if None not in (ours.output, theirs.output) and ours.output != theirs.output:
            sys.exit(f"the two programs differ on {search}")
        lines = (ours.output or b"").decode().splitlines()
        found = lines[0] if lines and "--count" in search.arguments else len(lines)
        words = f"{search.sample or 'all'} of {search.letters} letters" if search.letters else ""
        print(
            f"| {words} | `{search.arguments}` | {found} | {ours.cell} | {theirs.cell} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
