"""Reports with a user's own notebooks, and with kernels that fail."""

import os
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_output

from rpsanalysis.cli import main
from rpsanalysis.report import execution, kernels, parameters

from ..processes import posix

MIXED = "GUIDE, HAND = 'other.txt', 'RPS'\nearly = GUIDE.rpartition('/')[2]"


def page(name="11_quick"):
    return Path(f"reports/input/{name}.html").read_text("utf-8")


def test_our_parameters_come_from_the_command_and_the_users_stay(quick):
    edited = "GUIDE=open(\n  'private.txt'\n)\nPART1: int = 5\nPART1 += 1\nN = 20  # Mine\n%ls"
    quick("print('Got', GUIDE, SHEET, PART1, PART2, N)", parameters=edited)
    quick(
        "print('Got', GUIDE, N, M)", parameters="GUIDE, N = 1, 2\nSHEET = 3; M = 4", name="12_a b"
    )
    quick("GUIDE = 'other.txt'", "print('Got', GUIDE)", parameters=None, name="13_untagged")
    quick("print('Got', GUIDE, N)", parameters="GUIDE = 1; N = 5", name="15_one_line")
    quick("print('Got', early, HAND)", parameters=MIXED, name="16_mixed")
    quick("print('Never', 'saved')", parameters=None, name="14_cleared")
    assert main(["report", "--part2", "12"]) == 0
    assert "Got guide/input.txt None None 12 20" in page()
    assert "private" not in page()
    assert "# Mine" in page()
    assert "Got guide/input.txt 2 4" in page("12_a b")
    assert 'href="12_a%20b.html"' in page()
    assert "Got guide/input.txt" in page("13_untagged")
    assert "Got guide/input.txt 5" in page("15_one_line")
    assert "Never saved" in page("14_cleared")
    assert "Got input.txt RPS" in page("16_mixed")


def test_a_notebook_that_is_left_out_is_named(quick, capsys):
    for name in ("day2", "11_quick-Copy1"):
        quick("1 / 0", name=name)
    assert main(["report"]) == 0
    assert capsys.readouterr().err.splitlines() == [
        "Left out 11_quick-Copy1.ipynb, a copy. To include it, rename it.",
        "Left out day2.ipynb. To include it, name it like 11_day2.ipynb.",
    ]


def test_with_no_guide_it_goes_in_as_saved_unless_it_shows_an_error(quick):
    def saved(count, output, *tags):
        cell = {"execution_count": count, "outputs": [output], "metadata": {"tags": list(tags)}}
        return new_code_cell("print('Re' + 'run')", **cell)

    text = new_output("stream", text="As saved")
    error = new_output("error", ename="KeyError", evalue="1", traceback=["/home/me/a.py"])
    cells = [saved(7, text, "parameters"), saved(3, error, "raises-exception"), "never_run"]
    quick(*cells, parameters=None)
    quick(saved(1, text), saved(2, error), parameters=None, name="12_failed")
    assert main(["report"]) == 0
    assert ("As saved" in page(), "Rerun" in page(), "/home" in page()) == (True, False, False)
    assert ("KeyError" in page("12_failed"), "Rerun" in page("12_failed")) == (False, True)


def test_a_skipped_cell_is_not_run_and_a_page_that_was_rerun_shows_none_of_its_output(quick):
    def skipped(code):
        outputs = [
            new_output("stream", text="Another guide scores 999"),
            new_output("error", ename="KeyError", evalue="1", traceback=[]),
        ]
        tags = {"tags": ["skip-execution"]}
        return new_code_cell(code, outputs=outputs, execution_count=3, metadata=tags)

    quick(skipped("GUIDE = 'other.txt'; 1 / 0"), "print('Got', GUIDE)")
    assert main(["report"]) == 0
    assert "Got guide/input.txt" in page()
    assert "This cell was not run" in page()
    assert "Another guide" not in page() + Path("reports/input/11_quick.ipynb").read_text()


@pytest.mark.parametrize(
    ("code", "sets"),
    [
        ("GUIDE = 'other.txt'", True),
        ("if True:\n    %ls\n    N, GUIDE = 1, 'other.txt'", True),
        ("%%time\nfor GUIDE in 'ab': pass", True),
        ("GUIDE = !ls", True),
        ("from settings import PATH as GUIDE", True),
        ("def load():\n    global GUIDE\n    GUIDE = 1", True),
        ("len?\nGUIDE = 1", True),
        ("def load():\n    GUIDE = 1", False),
        ("%%check show(solve)\nGUIDE = 'mine.txt'", False),
        ("dict(\nGUIDE = GUIDE)  # GUIDE = 1", False),
    ],
)
def test_which_code_sets_the_guide(code, sets):
    assert parameters.sets_guide(code) == sets


def test_a_notebook_that_could_read_another_guide_is_refused(quick, capsys):
    quick("print(GUIDE)", "GUIDE = 'other.txt'")
    assert main(["report"]) == 1
    assert """cell 4 ("GUIDE = 'other.txt'"): this sets GUIDE again""" in capsys.readouterr().err
    quick(parameters="GUIDE = 'other.txt'; text = open(GUIDE).read()")
    assert main(["report"]) == 1
    assert "set it on a line of its own" in capsys.readouterr().err
    assert os.listdir() == ["input.txt"]


def test_a_notebook_sees_the_files_beside_it_and_the_report_takes_none(quick, shelf):
    (shelf / "prices.csv").write_text("price\n17\n")
    (shelf / "helper.py").write_text("NAME = 'beside'")
    quick(
        "import glob, helper, pandas as pd",
        "price, line = pd.read_csv('prices.csv').price[0], open(GUIDE).read(3)",
        "print(price, glob.glob('*.csv'), helper.NAME, line)",
    )
    assert main(["report"]) == 0
    assert "17 ['prices.csv'] beside A Y" in page().replace("&#39;", "'")
    saved = nbformat.read("reports/input/11_quick.ipynb", as_version=4)
    assert saved.cells[1].source.startswith("GUIDE = 'guide/input.txt'")
    assert not Path("reports/input/prices.csv").exists()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("%no_such_magic", "UsageError: Line magic function"),
        ("type('Chart', (), {'_repr_png_': lambda _: [][0]})()", "IndexError: list index"),
        ("import os; os._exit(1)", "the kernel died"),
        ("while True: pass", "it did not finish in 2 seconds"),
    ],
)
def test_a_failure_names_the_cell_and_leaves_nothing(quick, capsys, monkeypatch, code, message):
    monkeypatch.setattr(execution, "CELL_SECONDS", 2 if "finish" in message else 60)
    quick(code)
    assert main(["report", "-o", "deep/out"]) == 1
    last_line = capsys.readouterr().err.splitlines()[-1]
    assert last_line.startswith(f'11_quick.ipynb, cell 3 ("{code[:20]}')
    assert message in last_line
    assert os.listdir() == ["input.txt"]


def test_a_failing_paste_shows_on_its_page_and_the_report_goes_on(quick, shelf, capsys):
    (shelf / "helper.py").write_text("def load():\n    return open('absent.txt')")
    quick(
        "import rpsanalysis.narration",
        "%%check print(solve)\nimport helper\ntext = helper.load()",
        "%%check print(solve)\ndef solve(:",
        "print('Went', 'on')",
    )
    assert main(["report"]) == 0
    assert all(each in page() for each in ["FileNotFoundError", "line 3", "SyntaxError", "Went on"])
    assert str(shelf) not in page() + Path("reports/input/11_quick.ipynb").read_text()
    told = capsys.readouterr().err
    assert '11_quick.ipynb, cell 4 ("%%check print(solve)"): the pasted code fails' in told


@pytest.mark.parametrize("text", ["{", "[]", '{"nbformat": 4, "cells": [{}]}'])
def test_a_damaged_notebook_is_named(shelf, capsys, text):
    (shelf / "11_mine.ipynb").write_text(text)
    assert main(["report"]) == 1
    assert "11_mine.ipynb: the notebook is damaged" in capsys.readouterr().err


def test_a_notebook_inherits_nothing_from_the_one_before(quick):
    """They run from the last to the first."""
    quick("import pandas; pandas.options.display.max_rows = 3", name="11_mine")
    quick(
        "import pandas; assert pandas.options.display.max_rows == 60",
        "import os; left = 1; os.chdir('..'); os.environ['PID'] = str(os.getpid())",
        name="03_part_2",
    )
    quick(
        "assert 'left' not in globals()",
        "import os; assert os.path.exists('02_part_1.ipynb')",
        "assert os.environ['PID'] == str(os.getpid()), 'the kernel is reused'",
        "import rpsanalysis.narration",
        name="02_part_1",
    )
    quick("import sys; assert 'rpsanalysis.narration' not in sys.modules", name="00_mine")
    assert main(["report"]) == 0


def test_personal_settings_and_local_warnings_stay_out(quick, monkeypatch):
    spec = Path("jupyter/kernels/python3/kernel.json")
    spec.parent.mkdir(parents=True)
    spec.write_text('{"argv": ["false"], "display_name": "Other", "language": "python"}')
    monkeypatch.setenv("JUPYTER_PATH", str(Path("jupyter").absolute()))
    Path("matplotlibrc").write_text("lines.linewidth: 30")
    monkeypatch.setenv("MATPLOTLIBRC", os.getcwd())
    monkeypatch.setenv("MPLBACKEND", "agg")
    quick(
        f"import sys; assert sys.executable == {sys.executable!r}",
        "import matplotlib.pyplot as plt; assert plt.rcParams['lines.linewidth'] < 30",
        "plt.plot([1, 2])",
        "import warnings; warnings.warn('Old' + 'fashioned')",
    )
    assert main(["report"]) == 0
    assert "data:image/png" in page()
    assert "Oldfashioned" not in page() + Path("reports/input/11_quick.ipynb").read_text()


@posix
def test_only_the_owner_can_reach_a_kernel(quick, monkeypatch):
    (long := Path("t" * 120).absolute()).mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(long))
    quick(
        "import os, ipykernel; info = ipykernel.get_connection_info(unpack=True)",
        "assert info['transport'] == 'ipc'",
        "assert os.stat(os.path.dirname(info['ip'])).st_mode & 0o077 == 0",
    )
    assert main(["report"]) == 0


LISTEN = """
import ipykernel, zmq

def hears(with_the_key):
    info = ipykernel.get_connection_info(unpack=True)
    with zmq.Context() as context, context.socket(zmq.SUB) as listener:
        if with_the_key:
            listener.curve_publickey, listener.curve_secretkey = zmq.curve_keypair()
            listener.curve_serverkey = info["curve_publickey"].encode()
        listener.linger = 0
        listener.subscribe(b"")
        listener.connect(f"tcp://{info['ip']}:{info['iopub_port']}")
        tries = range(200 if with_the_key else 10)
        return any(print(".", flush=True) or listener.poll(50) for _ in tries)
"""


def test_without_sockets_a_kernels_port_is_silent_to_anyone_without_its_key(quick, monkeypatch):
    monkeypatch.setattr(kernels, "HAS_SOCKETS", False)
    for name in ("11_after_a_restart", "12_first"):
        quick(LISTEN, "assert hears(True)", "assert not hears(False)", name=name)
    assert main(["report"]) == 0
