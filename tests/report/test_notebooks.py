"""Reports from a clone whose notebooks have been edited, and from kernels that fail."""

import os
import sys
from pathlib import Path

import pytest

from rpsanalysis.cli import main


def page(name="01_quick"):
    return Path(f"reports/input/{name}.html").read_text("utf-8")


def test_every_parameter_comes_from_the_command(quick):
    edited = "GUIDE=open(\n  'private.txt'\n)\nPART1: int = 5\nPART1 += 1\nHAND = 'RPS'"
    quick("print('Got', GUIDE, SHEET, PART1, PART2, HAND)", parameters=edited)
    quick("1 / 0", name="01_quick-Copy1")
    quick("print('Never', 'saved')", parameters=None, name="02_cleared")
    assert main(["report", "--part2", "12"]) == 0
    assert "Got guide/input.txt None None 12 None" in page()
    assert "private" not in page()
    assert "Never saved" in page("02_cleared")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("type('Chart', (), {'_repr_png_': lambda _: [][0]})()", "IndexError: list index"),
        ("import os; os._exit(1)", "the kernel died"),
    ],
)
def test_a_failed_run_is_one_line_and_leaves_nothing(quick, capsys, code, message):
    quick(code)
    assert main(["report", "-o", "deep/out"]) == 1
    assert capsys.readouterr().err.splitlines()[-1].startswith(f"01_quick failed: {message}")
    assert os.listdir() == ["input.txt"]


def test_a_users_own_kernel_does_not_win(quick, monkeypatch):
    spec = Path("jupyter/kernels/python3/kernel.json")
    spec.parent.mkdir(parents=True)
    spec.write_text('{"argv": ["false"], "display_name": "Other", "language": "python"}')
    monkeypatch.setenv("JUPYTER_PATH", str(Path("jupyter").absolute()))
    quick(f"import sys; assert sys.executable == {sys.executable!r}")
    assert main(["report"]) == 0


def test_a_parameters_cell_that_lost_its_tag_is_still_set(quick):
    quick("GUIDE = 'other.txt'", "print('Got', GUIDE)", parameters=None)
    assert main(["report"]) == 0
    assert "Got guide/input.txt" in page()


def test_a_users_matplotlibrc_and_local_warnings_stay_out(quick, monkeypatch):
    Path("matplotlibrc").write_text("lines.linewidth: 30")
    monkeypatch.setenv("MATPLOTLIBRC", os.getcwd())
    quick(
        "import matplotlib; assert matplotlib.rcParams['lines.linewidth'] < 30",
        "import warnings; warnings.warn('Old' + 'fashioned')",
    )
    assert main(["report"]) == 0
    assert "Oldfashioned" not in page()
