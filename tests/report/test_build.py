"""Whole reports, from the real notebooks."""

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
from rpsanalysis.report import kernels
from rpsanalysis.report.notebooks import OURS

from .. import naive, unedited
from ..files.test_workbooks import workbook
from ..processes import posix, start

NAME = "<b>a$_$b 'é' &\\1.txt" if os.name == "posix" else "a$_$b 'é' &.txt"


@pytest.fixture
def ours(shelf, monkeypatch):
    monkeypatch.setattr(kernels, "MAX_KERNELS", 2)
    for name in OURS:
        unedited.load(name).save(shelf)


def test_a_whole_report_under_a_users_own_settings(ours, capsys, monkeypatch, tmp_path):
    lines = naive.PAIRS * 120 + ["A Y"] * 31
    one, two = naive.score(lines, 1), naive.score(lines, 2)
    Path(NAME).write_text("\r\n".join(["<script>alert(1)</script>", *lines]), "utf-8-sig")
    (tmp_path / "matplotlibrc").write_text("text.usetex: True\nsavefig.format: svg")
    (startup := tmp_path / "profile_default" / "startup" / "mine.py").parent.mkdir(parents=True)
    startup.write_text("import os; os._exit(1)")
    settings = {"MATPLOTLIBRC": tmp_path, "IPYTHONDIR": tmp_path, "PYTHONSTARTUP": startup}
    with monkeypatch.context() as patch:
        for name, value in (settings | {"NUMBA_CACHE_DIR": tmp_path / "compiled"}).items():
            patch.setenv(name, str(value))
        assert main(["report", NAME, "-o", "out", "--part1", str(one), "--part2", str(one)]) == 1
    out, err = capsys.readouterr()
    assert out.startswith(f"Part 1: {one}\nPart 2: {two}\n")
    assert "Skipped the heading" in err
    assert not (tmp_path / "compiled").exists()

    pages = {path.stem: path.read_text("utf-8") for path in Path("out").glob("*.html")}
    names = list(OURS)
    assert set(pages) == {"index", *names}
    landmarks = ["✓ Right", "✗ Wrong", "This is the total for part 1", f">{two}<", "Skipped the"]
    assert sorted(landmarks, key=pages["index"].index) == landmarks
    assert f"scores {one} in part 1" in pages["02_part_1"]
    assert "&lt;script&gt;" in pages["02_part_1"]
    assert "This is the total for part 1" in pages["04_wrong_answers"]
    for page in pages.values():
        assert not re.search('<script|<b>|src="(?!data:)|alt=""|@import|&lt;NA&gt;', page)
        assert str(tmp_path) not in page
        for name, topic in re.findall(r'href="(?!https:|data:|#)([^"#]+)#?([^"]*)"', page):
            assert f'id="{topic}"' * bool(topic) in pages[name.removesuffix(".html")]
    for place, name in enumerate(names):
        nbformat.validate(nbformat.read(f"out/{name}.ipynb", as_version=4))
        assert f"{place + 1} of {len(names)}" in pages[name]
        for relation, others in (("prev", names[:place][-1:]), ("next", names[place + 1 :][:1])):
            assert re.findall(f'rel="{relation}" href="(.*?).html"', pages[name]) == others

    # The report's own copy of the guide lets a notebook rerun after a move.
    Path(NAME).unlink()
    Path("out").rename("moved")
    rerun = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "02_part_1.ipynb"]
    assert subprocess.run(rerun, cwd="moved", capture_output=True).returncode == 0


def test_one_round_on_a_named_sheet(ours):
    Path("day2.xlsx").write_bytes(workbook(Other=[["A Y"]], Mine=[["B Y"]]))
    assert main(["report", "day2.xlsx", "--sheet", "Mine"]) == 0
    assert "scores 5 in part 2" in Path("reports/day2/03_part_2.html").read_text("utf-8")


@pytest.mark.filterwarnings("error::RuntimeWarning")  # As about Windows' own event loop.
def test_sample_takes_the_bundled_guide_and_only_its_index_says_so(quick, capsys):
    quick()
    assert main(["report", "--sample"]) == 0
    assert capsys.readouterr().out.startswith("Part 1: 13420\nPart 2: 12938\n")
    assert main(["report"]) == 0
    saying = [page for page in Path().rglob("*.html") if "was generated" in page.read_text("utf-8")]
    assert saying == [Path("reports/sample/index.html")]


def test_a_bad_guide_is_refused_before_a_kernel_starts(monkeypatch, capsys):
    monkeypatch.delattr("rpsanalysis.report.build.started_kernels")
    Path("input.txt").write_text("A Y\nA Q")
    assert main(["report"]) == 1
    assert capsys.readouterr().err.startswith("input.txt, line 2:")
    assert os.listdir() == ["input.txt"]


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_totals_come_first_and_a_signal_leaves_no_kernel_and_no_files(name):
    process = start("report")
    assert process.stdout.readline() == "Part 1: 15\n"
    assert process.stderr.readline().startswith("Running")
    children = psutil.Process(process.pid).children()
    assert children
    process.send_signal(getattr(signal, name))
    assert "Traceback" not in process.communicate(timeout=30)[1]
    assert process.returncode == 130
    assert not any(kernel.is_running() for kernel in children)
    assert os.listdir() == ["input.txt"]
