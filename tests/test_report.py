import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import nbformat
import psutil
import pytest

from rpsanalysis.cli import main
from rpsanalysis.report import notebooks

from . import naive
from .test_cli import PROGRAM, posix

NAME = "<b>a$_$b 'é' &\\1.txt" if os.name == "posix" else "a$_$b 'é' &.txt"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "my données").mkdir()
    monkeypatch.chdir(tmp_path / "my données")
    Path("input.txt").write_text("A Y\nB X\nC Z\n")


@pytest.fixture
def quick(monkeypatch):
    """Swap the real notebooks for one of a single line."""

    def use(code):
        cell = nbformat.v4.new_code_cell(code, metadata={"tags": ["parameters"]})
        cells = [nbformat.v4.new_markdown_cell("# Title"), cell]
        monkeypatch.setattr(
            notebooks, "committed", lambda: {"01": nbformat.v4.new_notebook(cells=cells)}
        )

    return use


def test_a_whole_report(capsys):
    lines = naive.PAIRS * 20 + ["A Y"] * 31
    one, two = naive.score(lines, 1), naive.score(lines, 2)
    Path(NAME).write_text("\r\n".join(["<script>alert(1)</script>", *lines]), "utf-8-sig")
    assert main(["report", NAME, "-o", "out", "--part1", str(one), "--part2", str(one)]) == 1
    out, err = capsys.readouterr()
    assert out.startswith(f"Part 1: {one}\nPart 2: {two}\n")
    assert "Skipped the heading" in err

    pages = {path.stem: path.read_text("utf-8") for path in Path("out").glob("*.html")}
    assert set(pages) == {"index", *notebooks.committed()}
    assert f">{two}<" in pages["index"]
    assert f"scores {one} in part 1" in pages["02_part_1"]
    assert "&lt;script&gt;" in pages["02_part_1"]
    assert "This is the total for part 1" in pages["04_wrong_answers"]
    for page in pages.values():
        assert not re.search('<script|<b>|src="(?!data:)|alt=""|@import', page)
        assert str(Path.cwd().parent) not in page
        for link in re.findall(r'href="(?!https:|data:)([^"]+)"', page):
            assert Path("out", link).is_file()

    # The report's own copy of the guide lets a notebook rerun after a move.
    Path(NAME).unlink()
    Path("out").rename("moved")
    rerun = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "02_part_1.ipynb"]
    assert subprocess.run(rerun, cwd="moved", capture_output=True).returncode == 0


def test_a_guide_of_one_round():
    Path("input.txt").write_text("B Y")
    assert main(["report"]) == 0
    assert "the same as its 5" in Path("reports/input/03_part_2.html").read_text("utf-8")
    for path in Path("reports/input").glob("*.ipynb"):
        assert "stderr" not in path.read_text("utf-8")


def test_nothing_is_overwritten_without_force(quick):
    quick("GUIDE = None")
    assert main(["report"]) == main(["report"]) == 0
    assert sorted(os.listdir("reports")) == ["input", "input-2"]
    index, mine = Path("reports/input/index.html"), Path("reports/input/mine.txt")
    for path in (index, mine):
        path.write_text("mine")
    assert main(["report", "-o", "reports/input"]) == 1
    assert index.read_text() == "mine"
    assert main(["report", "-o", "reports/input", "--force"]) == 0
    assert index.read_text("utf-8") != mine.read_text() == "mine"
    assert main(["report", "-o", "input.txt", "--force"]) == 1


def test_a_failed_run_leaves_nothing(quick, capsys):
    quick("1 / 0")
    assert main(["report", "-o", "deep/out"]) == 1
    assert "01 failed: ZeroDivisionError" in capsys.readouterr().err
    assert os.listdir() == ["input.txt"]


def test_a_bad_guide_is_refused_before_a_kernel_starts(monkeypatch, capsys):
    monkeypatch.delattr(notebooks, "rerun")
    Path("input.txt").write_text("A Y\nA Q")
    assert main(["report"]) == 1
    assert capsys.readouterr().err.startswith("input.txt, line 2:")
    assert os.listdir() == ["input.txt"]


def test_a_users_own_kernel_does_not_win(quick, monkeypatch):
    spec = Path("jupyter/kernels/python3/kernel.json")
    spec.parent.mkdir(parents=True)
    spec.write_text('{"argv": ["false"], "display_name": "Other", "language": "python"}')
    monkeypatch.setenv("JUPYTER_PATH", str(Path("jupyter").absolute()))
    quick(f"import sys; assert sys.executable == {sys.executable!r}")
    assert main(["report"]) == 0


@posix
def test_ctrl_c_leaves_no_kernel_and_no_report():
    process = subprocess.Popen([*PROGRAM, "report"], stderr=subprocess.PIPE, text=True)
    assert process.stderr.readline().startswith("Running")
    kernels = psutil.Process(process.pid).children()
    assert kernels
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=30)[1] == ""
    assert process.returncode == 130
    assert not any(kernel.is_running() for kernel in kernels)
    assert os.listdir() == ["input.txt"]
