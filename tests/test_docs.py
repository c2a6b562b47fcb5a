"""The examples in the README and the manual run, and say what they are said to."""

import doctest
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

import rpsanalysis as rps
from rpsanalysis import narration
from rpsanalysis.cli import main

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    found = re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


@pytest.fixture(autouse=True)
def guide(scratch_folder):
    shutil.copy(rps.SAMPLE, "input.txt")


def test_the_readme_example(capsys):
    (code,) = blocks("README.md", "python")
    exec(code, {})
    out = capsys.readouterr().out
    assert out.startswith("[15, 12]\n")
    assert "taken as a header" in out
    assert "ties, at (0, 1, 2)" in out


def test_the_python_page():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "python.md"), False, encoding="utf-8")
    assert tried > failed == 0


@pytest.mark.parametrize("block", blocks("docs/commands.md", "console"), ids=lambda b: b[14:42])
def test_the_commands_page(block, capsys, monkeypatch):
    (solver,) = blocks("docs/commands.md", "python")
    Path("solve.py").write_text(solver)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    command, expected = block.split("\n", 1)
    main(shlex.split(command)[2:])
    assert capsys.readouterr().out == expected


def test_the_formats_page(capsys):
    (table,), (block,) = (blocks("docs/formats.md", kind) for kind in ("csv", "console"))
    Path("mine.csv").write_text(table)
    command, expected = block.split("\n", 1)
    assert main(shlex.split(command)[2:]) == 0
    out, err = capsys.readouterr()
    assert err + out == expected


def test_the_index_lists_every_public_name():
    index = (ROOT / "docs" / "python.md").read_text("utf-8").partition("## Index")[2]
    modules = (rps, rps.diagnosis, rps.plots, rps.sorting, narration)
    names = {name for module in modules for name in module.__all__}
    assert names - set(re.findall(r"`(\w+)`", index)) == {"diagnosis"}
