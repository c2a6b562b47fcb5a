"""A reader pastes their own code into notebooks 4 and 9, in a real kernel."""

import pytest

from . import unedited
from .as_in_jupyter import Kernel

RIGHT = """
def solve(text):
    table = ["B X", "C Y", "A Z", "A X", "B Y", "C Z", "C X", "A Y", "B Z"]
    return sum(table.index(line) + 1 for line in text.splitlines())
"""
A_SORT = """
from functools import cmp_to_key
my_sort = lambda cards, compare: sorted(cards, key=cmp_to_key(compare))
"""


@pytest.fixture(scope="module")
def run():
    """Run code, and give the text that it shows."""
    kernel = Kernel("python3", cwd=None, startup_timeout=60)

    def shown(code):
        messages = []
        kernel.kc.execute_interactive(
            code,
            output_hook=messages.append,
            allow_stdin=True,
            stdin_hook=lambda request: pytest.fail("A box for input was opened"),
            stop_on_error=False,
            timeout=60,
        )
        contents = [message["content"] for message in messages]
        printed = "".join(content.get("text", "") for content in contents)
        others = [content["data"]["text/plain"] for content in contents if "data" in content]
        errors = [line for content in contents for line in content.get("traceback", [])]
        return "\n".join(printed.splitlines() + others + errors)

    yield shown
    kernel.stop()


def paste_cell(run, name):
    """Run the cells above the one that checks this name. Gives a function that pastes into it."""
    run("%reset -f")
    notebook = "04_wrong_answers" if name == "solve" else "09_your_own_sort"
    for cell in unedited.load(notebook, HAND="RPS").code_cells:
        first_line = cell.source.splitlines()[0]
        if first_line.startswith("%%check") and f"({name}" in first_line:
            return lambda code, first_line=first_line: run(f"{first_line}\n{code}")
        if "plots.hidden_" not in cell.source:  # Those charts are slow, and play no part.
            run(cell.source)
    raise AssertionError(f"no cell checks {name}")


@pytest.mark.parametrize("name", ["solve", "my_sort", "function"])
def test_code_that_is_gone_gets_no_verdict(run, name):
    paste = paste_cell(run, name)
    run(f"{name} = lambda *given: 0")
    assert "ZeroDivisionError" in paste(f"def {name}(*given): return 0\n1 / 0")
    for code in [f"class Mine:\n    def {name}(self): pass", "import math", f"{name} = 5"]:
        line, *advice = paste(code).splitlines()
        assert ["--run" in each for each in advice] == [True] * (name == "solve")
        assert line.startswith(f"NameError: there is no function called {name}.")


def test_a_change_of_setting_needs_only_its_own_cell_and_the_check(run):
    paste = paste_cell(run, "solve")
    assert "is right for part 1" in paste(RIGHT)
    run("PART = 2")
    assert "is wrong for part 2" in paste(RIGHT)
    assert "is right for part 1" in paste(f"PART = 1\n{RIGHT}")

    paste = paste_cell(run, "my_sort")
    assert "Java sorts RPS in" in paste(A_SORT)
    run("HAND = 'SSRP'")
    assert "Java sorts SSRP in" in paste(A_SORT)

    paste = paste_cell(run, "function")
    code = "kind, function = 'key', float\nvalues = iter(['1', {!r}, '2'])"
    assert "No law is broken" in paste(code.format("0"))
    assert "ties, at (0, 1, 2)" in paste(code.format("nan"))
    assert paste("function = float").endswith(
        "\nNameError: values is not defined. Give it a value."
    )


SCRIPT = """
from __future__ import annotations
import sys
from dataclasses import dataclass

rps = plots = say = show_verdict = {"A": 0, "B": 1, "C": 2, "X": 0, "Y": 1, "Z": 2}

@dataclass
class Round:
    theirs: int
    mine: int

def solve(text):
    if not text.strip():
        return 0
    line, _, rest = text.partition("\\n")
    played = Round(rps[line[0]], rps[line[2]])
    return played.mine + 1 + (played.mine - played.theirs + 1) % 3 * 3 + solve(rest)

if __name__ == "__main__":
    sys.exit(solve(open("absent.txt").read()))
"""


def test_a_whole_script_with_any_names_is_checked_again_and_again(run):
    paste = paste_cell(run, "solve")
    assert all("is right for part 1" in paste(SCRIPT) for _ in range(2))
    assert "Java sorts RPS in" in paste_cell(run, "my_sort")(f"{A_SORT}\nhand = sorting = [5, 3]")


@pytest.mark.parametrize(
    ("name", "code", "line", "error"),
    [
        ("solve", "\nimport json\njson.loads('{')", 4, "JSONDecodeError"),
        ("solve", "x = 1\ndef solve(text) return 0", 3, "SyntaxError"),
        ("solve", "import sys; sys.exit(3)", 2, "SystemExit"),
        ("solve", "exit(3)", 2, "SystemExit"),
        ("solve", "def solve(text):\n    return {}[text]", 3, "KeyError"),
        ("my_sort", "def my_sort(cards, compare):\n    return cards[9]", 3, "IndexError"),
        ("my_sort", "def my_sort(cards, compare):\n    cards.sort()", 3, "use compare(a, b)"),
        ("function", "kind, values = 'key', [0]\nfunction = lambda x: 1 / x", 3, "key of 0"),
    ],
)
def test_an_error_shows_the_readers_own_line_and_no_other(run, name, code, line, error):
    shown = paste_cell(run, name)(code)
    assert f"line {line}" in shown
    assert code.splitlines()[-1].strip() in shown
    assert error in shown
    assert shown.count('File "') <= 1
    assert ".py" not in shown


def test_a_line_that_runs_the_program_gets_the_way_out(run):
    paste = paste_cell(run, "solve")
    assert "delete it if it only runs" in paste(f"{RIGHT}\nprint(solve(open('absent.txt').read()))")
    assert "is right" in paste(RIGHT)


@pytest.mark.parametrize(
    ("code", "is_a_script"),
    [
        ("print(len(open('absent.txt').read()))", True),
        ("def solve(text):\n    return len(open('absent.txt').read())", True),
        ("def solve(path):\n    return len(open(path).read())", True),
        ("def solve():\n    return 0", True),
        ("def part_2(text):\n    return 0", True),
        ("def solve(text):\n    return {}[text]", False),
        ("def solve(text):\n    return 0\nmisspelt", False),
    ],
)
def test_a_script_is_pointed_to_the_command_that_takes_it_unchanged(run, code, is_a_script):
    paste = paste_cell(run, "solve")
    run("PART = 2")
    assert ('rpsanalysis check --part 2 --run "python solve.py"' in paste(code)) == is_a_script


def test_what_a_function_prints_while_it_is_checked_is_dropped(run):
    code = "def function(x):\n    print('Key', x)\n    return x\nfunction(0)"
    shown = paste_cell(run, "function")(f"kind, values = 'key', [1, 2]\n{code}")
    assert (shown.count("Key"), "No law is broken" in shown) == (1, True)


@pytest.mark.parametrize(
    "noise", ["print('Key', file=sys.stderr)", "sys.stdout.write('Key')", "log.warning('Key')"]
)
def test_every_way_of_printing_is_dropped_and_only_during_the_check(run, noise):
    log = "log = logging.Logger('mine'); log.addHandler(logging.StreamHandler())"
    code = f"import logging, sys\n{log}\ndef function(x):\n    {noise}\n    return x"
    shown = paste_cell(run, "function")(f"kind, values = 'key', [1, 2]\n{code}")
    assert ("Key" in shown, "No law is broken" in shown) == (False, True)
    assert run("print('Key')") == "Key"


WRAPS_A_SCRIPT = """
import io, sys
from contextlib import redirect_stdout, suppress

def main():
    table, total = ["B X", "C Y", "A Z", "A X", "B Y", "C Z", "C X", "A Y", "B Z"], 0
    with suppress(EOFError):
        while True:
            total += table.index(input()) + 1
    print(total)

def solve(text):
    sys.stdin = io.StringIO(text)
    with redirect_stdout(io.StringIO()) as printed:
        main()
    return int(printed.getvalue())
"""


def test_a_function_that_feeds_its_script_and_captures_its_output_is_right(run):
    assert "is right for part 1" in paste_cell(run, "solve")(WRAPS_A_SCRIPT)


def test_a_function_that_asks_for_input_opens_no_box(run):
    shown = " ".join(paste_cell(run, "solve")("def solve(text):\n    return int(input())").split())
    assert shown.count("Use the function's argument") == 1
    assert "line 3: return int(input())" in shown


def test_a_sort_with_the_wrong_arguments_is_told_so(run):
    shown = paste_cell(run, "my_sort")("my_sort = lambda cards: cards")
    assert "must take the two arguments (cards, compare)" in shown.splitlines()[1]


def test_the_first_line_must_be_a_call_of_a_function_that_exists(run):
    run("import rpsanalysis.narration")
    advice = run("%%check solve\nsolve = len").splitlines()
    cells = [*unedited.load("04_wrong_answers").cells, *unedited.load("09_your_own_sort").cells]
    ours = [cell.source.splitlines()[0] for cell in cells if cell.source.startswith("%%check")]
    assert [line.strip() for line in advice if "%%check" in line] == ours
    assert "Run the cells above first" in run("%%check absent(solve)\nsolve = len")
