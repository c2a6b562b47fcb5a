"""A program that gives no total is told the true cause."""

import shutil
from pathlib import Path

import pytest

from ...processes import needs
from .test_check import IN_NODE, PYTHON, SOLVE

NODE, JAVA = needs("node", "--version"), needs("java", "-version")
READS = "lines = list(open('input.txt'))\n"
IN_JAVA = """class Day2 {
    public static void main(String[] words) { Integer.parseInt("X"); }
}"""


def crash(command, name, source, line, error, *marks):
    return pytest.param(command, name, source, line, error, marks=marks, id=error)


@pytest.mark.parametrize(
    ("command", "name", "source", "line", "error"),
    [
        crash(PYTHON, "day 2.py", READS + "{}[lines[1][2:]]", 2, "KeyError: 'X\\n'"),
        crash(PYTHON, "a.py", "def f():\n  'ABC'.index('X')\nf()", 2, "ValueError: substring not"),
        crash(PYTHON, "__init__.py", "import json\njson.loads('{')", 2, "json.decoder.JSON"),
        crash(PYTHON, "a.py", "\nnext(iter([]))  # An error?", 2, "StopIteration"),
        crash("node", "a.js", "const f = () => null.x;\nf();", 1, "TypeError: Cannot", NODE),
        crash("node", "a.mjs", "\nJSON.parse('{');", 2, "SyntaxError", NODE),
        crash("node", "a.js", "\nthrow 'No such round';", 2, "No such round", NODE),
        crash("java", "Day2.java", IN_JAVA, 2, "Exception in thread", JAVA),
    ],
)
def test_a_crash_shows_the_error_and_the_users_line_and_gets_no_advice_on_paths(
    check, command, name, source, line, error
):
    Path("src").mkdir()
    Path("src", name).write_text(source)
    status, said = check(f'{command} "src/{name}"')
    assert (
        f'On your guide, it exits with status 1 on line {line} of {name}, saying "{error}' in said
    )
    assert (status, "Have it read" in said, "environment" in said) == (1, False, False)


def test_an_error_is_found_after_a_long_log(check):
    Path("a.py").write_text("import sys; print('log\\n' * 40_000, file=sys.stderr); 1 / 0")
    assert 'line 1 of a.py, saying "ZeroDivisionError' in check(f"{PYTHON} a.py")[1]


def test_a_crash_after_a_right_total_is_mentioned(check):
    Path("a.py").write_text(SOLVE.format(source="sys.stdin") + "part_3()")
    status, said = check(f"{PYTHON} a.py")
    assert (status, "After that, it exits with status 1 on line 7 of a.py" in said) == (0, True)


def test_a_program_that_prints_nothing_is_told_only_that(check):
    Path("a.py").write_text(READS)
    assert check(f"{PYTHON} a.py") == (
        1,
        "The command gives no total. On your guide, it prints nothing.",
    )


def test_a_crash_that_only_a_test_guide_causes_is_not_laid_on_the_users(check):
    Path("a.py").write_text(READS + "assert len(lines) == 120; print(840)")
    assert "On a test guide of 45 lines, it exits with status 1" in check(f"{PYTHON} a.py")[1]


@pytest.mark.parametrize(
    "command",
    [
        "no-such-program",
        "PYTHON absent.py",
        'PYTHON -c "import absent"',
        """PYTHON -c "open('day2.txt')" """,
        """PYTHON -c "print('File not found')" """,
        pytest.param("node absent.js", marks=NODE),
        pytest.param("java Absent", marks=JAVA),
    ],
)
def test_something_that_is_not_found_gets_the_advice_on_paths(check, command):
    said = check(command.replace("PYTHON", PYTHON))[1]
    assert all(words in said for words in ["Have it read {}", "environment", "folder above"])


@NODE
def test_the_advice_for_a_helper_in_a_folder_above_leads_to_a_verdict(check, monkeypatch):
    Path("day2").mkdir()
    shutil.move("input.txt", "day2")
    Path("helper.js").touch()
    Path("day2/solve.js").write_text(f"require('../helper');{IN_NODE}")
    monkeypatch.chdir("day2")
    assert "start the check in that folder" in check("node solve.js")[1]
    monkeypatch.chdir("..")
    assert check("node day2/solve.js", "day2/input.txt")[0] == 0
    assert check("cd day2 && node solve.js", "day2/input.txt")[0] == 0
