"""A reader pastes their own code into notebooks 4 and 9, in a real kernel."""

from itertools import takewhile

import pytest

from . import unedited
from .as_in_jupyter import Kernel

RIGHT = """
def solve(text):
    table = ["B X", "C Y", "A Z", "A X", "B Y", "C Z", "C X", "A Y", "B Z"]
    return sum(table.index(line) + 1 for line in text.splitlines())
"""


@pytest.fixture(scope="module")
def run():
    """Run code, and give the lines that it shows."""
    kernel = Kernel("python3", cwd=None, startup_timeout=60)

    def lines_shown(code):
        messages = []
        kernel.kc.execute_interactive(
            code, output_hook=messages.append, stop_on_error=False, timeout=60
        )
        contents = [message["content"] for message in messages]
        printed = "".join(content.get("text", "") for content in contents)
        others = [content["data"]["text/plain"] for content in contents if "data" in content]
        errors = [line for content in contents for line in content.get("traceback", [])]
        return printed.splitlines() + others + errors

    yield lines_shown
    kernel.stop()


def cells_after_pasting(run, notebook, name):
    """Run a notebook up to the cell that checks this name. Gives it and those in its section."""
    cells = unedited.load(notebook).cells
    at = next(n for n, cell in enumerate(cells) if f'pasted("{name}")' in cell.source)
    assert unedited.is_tagged(cells[at - 1], "editable"), "the cell above is the one to paste over"
    for cell in cells[:at]:
        if cell.cell_type == "code":
            run(cell.source)
    section = takewhile(lambda cell: not cell.source.startswith("## "), cells[at:])
    return [cell.source for cell in section if cell.cell_type == "code"]


@pytest.mark.parametrize(
    "paste",
    [
        "class Solver:\n    def solve(self, text):\n        return 0",
        "import math",
        "total = sum(range(3))",
        "def main(text):\n    return 0",
        "def solve(text) return 0",
    ],
)
def test_no_verdict_on_the_function_from_before(run, paste):
    (check,) = cells_after_pasting(run, "04_wrong_answers", "solve")
    run(RIGHT)
    assert "is right" in " ".join(run(check))
    run(paste)
    (line,) = run(check)
    assert line.startswith("NameError: solve has not been defined again")
    run("solve = lambda text: 0")
    assert "is wrong" in " ".join(run(check))


@pytest.mark.parametrize("name", ["my_sort", "function"])
def test_the_workbench_shows_nothing_of_the_function_from_before(run, name):
    (check,) = cells_after_pasting(run, "09_your_own_sort", name)
    assert run(check)[0] == f"Checking {name}."
    run("def another(a, b): pass")
    (line,) = run(check)
    assert line.startswith(f"NameError: {name} has not been defined again")


def test_a_checked_function_can_still_call_itself_and_use_its_attributes(run):
    run("from functools import cache\nfrom rpsanalysis.narration import pasted")
    assert "there is no function called steps" in run("steps = 5; pasted('steps')")[0]
    run("@cache\ndef steps(n):\n    steps.cache_info()\n    return n and 1 + steps(n - 1)")
    assert run("print(pasted('steps')(200), steps(3))") == ["Checking steps.", "200 3"]


@pytest.mark.parametrize("sort", ["lambda cards: cards", "lambda cards, compare: sorted(cards)"])
def test_a_sort_that_does_not_use_compare_gets_one_line(run, sort):
    (check,) = cells_after_pasting(run, "09_your_own_sort", "my_sort")
    run(f"my_sort = {sort}")
    _, line = run(check)
    assert "use compare(a, b)" in line
