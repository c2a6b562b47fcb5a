"""Record what real sorts do with the cycle, for notebook 8.

It needs java, Node 26, go, rustc, g++, python3.11 and python3.15 on the PATH. Each driver reads a
hand from each line, and prints the sorted hand, "complained" or "overran".
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from rpsanalysis import sorting
from rpsanalysis.sorting.recorded import RECORD

HERE = Path(__file__).parent
SEVENTH = "PSSRPRPSPSRR"
LENGTHS = [4, 12, 20, 21, 32, 50, 100, 300, 1000]
HANDS = 1000
FLOATS = ["3, nan, 1, 2", "nan, 3, 1, 2", "3, 1, nan, 2"]


def run(*command: object, lines: list[str] | None = None) -> list[str]:
    text = "".join(f"{line}\n" for line in lines or [])
    return subprocess.check_output(list(map(str, command)), input=text, text=True).splitlines()


def version(name: str, *command: str) -> str:
    return f"{name} {re.findall(r'[0-9]+[.][0-9]+[.][0-9]+', run(*command)[0])[0]}"


def drivers(built: Path) -> dict[str, tuple[str, list[object]]]:
    """Each sort's version and command."""
    run("go", "build", "-o", built / "go", HERE / "sort.go")
    run("rustc", "-O", "--edition=2021", "-o", built / "rust", HERE / "sort.rs")
    run("g++", "-O2", "-o", built / "cpp", HERE / "sort.cpp")
    rust, cpp = version("Rust", "rustc", "-V"), version("g++", "g++", "--version")
    script = HERE / "sort.py"
    return {
        "Java": (version("OpenJDK", "java", "--version"), ["java", HERE / "Sort.java"]),
        **{
            f"Python {n}": (
                version("CPython", f"python{n}", "-V"),
                [f"python{n}", script, "sorted"],
            )
            for n in ("3.11", "3.15")
        },
        "NumPy": (f"NumPy {np.__version__}", [sys.executable, script, "numpy"]),
        "pandas": (f"pandas {pd.__version__}", [sys.executable, script, "pandas"]),
        "JavaScript": (version("Node", "node", "-v"), ["node", HERE / "sort.js"]),
        "Go": (version("Go", "go", "version"), [built / "go"]),
        "Rust stable": (rust, [built / "rust", "sort_by"]),
        "Rust unstable": (rust, [built / "rust", "sort_unstable_by"]),
        "C++ sort": (cpp, [built / "cpp", "sort"]),
        "C++ stable_sort": (cpp, [built / "cpp", "stable_sort"]),
    }


def outcomes(command: list[object], length: int) -> list[int]:
    hands = [sorting.spell(hand) for hand in sorting.random_hands(HANDS, length, seed=length)]
    outputs = run(*command, lines=hands)
    assert "overran" not in outputs
    finished = [pair for pair in zip(hands, outputs, strict=True) if pair[1] != "complained"]
    assert all(sorted(hand) == sorted(output) for hand, output in finished), "a card was lost"
    in_order = sum(not re.search("RS|PR|SP", output) for _, output in finished)
    return [HANDS, outputs.count("complained"), in_order]


def main() -> None:
    sorts: list[list[object]] = [["sort", "version", "output"]]
    by_length = [["sort", "length", "hands", "complained", "adjacent_sorted"]]
    with_nan = [["sort", "input", "output"]]
    with TemporaryDirectory() as built:
        for name, (runtime, command) in drivers(Path(built)).items():
            print(f"Running {name}")
            sorts.append([name, runtime, *run(*command, lines=[SEVENTH])])
            by_length += [[name, length, *outcomes(command, length)] for length in LENGTHS]
            if HERE / "sort.py" in command:
                outputs = run(*command, lines=FLOATS)
                with_nan += [[name, *pair] for pair in zip(FLOATS, outputs, strict=True)]
    tables = {"sorts": sorts, "by_length": by_length, "with_nan": with_nan}
    RECORD.write_text(json.dumps(tables).replace("], ", "],\n").replace(": [[", ": [\n[") + "\n")


if __name__ == "__main__":
    main()
