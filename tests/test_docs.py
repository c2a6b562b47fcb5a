"""The examples in the README and the manual run, and say what they are said to."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import rpsanalysis as rps
from rpsanalysis.cli import main

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    found = re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert found
    return found


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(rps.SAMPLE, "input.txt")


def test_the_readme_example(capsys):
    (code,) = blocks("README.md", "python")
    exec(code, {})
    out = capsys.readouterr().out
    assert out.startswith("[15, 12]\n")
    assert "taken as a header" in out


def test_the_python_page():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "python.md"), False, encoding="utf-8")
    plt.close("all")
    assert tried > failed == 0


@pytest.mark.parametrize("block", blocks("docs/commands.md", "console"), ids=lambda b: b[14:19])
def test_the_commands_page(block, capsys):
    command, expected = block.split("\n", 1)
    main(shlex.split(command)[2:])
    assert capsys.readouterr().out == expected
