import os
import shutil
import subprocess
from pathlib import Path

import pytest

from rpsanalysis.cli import main


def files_in(folder):
    return {p.relative_to(folder).as_posix() for p in Path(folder).rglob("*") if p.is_file()}


def test_nothing_is_overwritten_without_force():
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


def test_force_removes_the_earlier_copy_and_no_other_file():
    Path("a & b.txt").write_text("A X")
    assert main(["report", "a & b.txt", "-o", "out"]) == 0
    Path("out/guide/mine.txt").write_text("mine")
    for _ in range(2):
        assert main(["report", "-o", "out", "--force"]) == 0
        assert files_in("out/guide") == {".gitignore", "input.txt", "mine.txt"}
    Path("mine.txt").write_text("C Z")
    assert main(["report", "mine.txt", "-o", "out", "--force"]) == 0
    assert Path("out/guide/mine.txt").read_text() == "mine"


@pytest.mark.parametrize("earlier_report", [False, True])
def test_a_gitignore_of_the_users_own_is_left_alone(earlier_report):
    if earlier_report:
        assert main(["report", "-o", "out"]) == 0
    Path("out/guide").mkdir(parents=True, exist_ok=True)
    Path("out/guide/.gitignore").write_text("*.log\n")
    for _ in range(2):
        assert main(["report", "-o", "out", "--force"]) == 0
    assert Path("out/guide/.gitignore").read_text() == "*.log\n"
    copy = {"guide-2/.gitignore", "guide-2/input.txt"}
    assert files_in("out") == {"index.html", "guide/.gitignore", *copy}


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_git_leaves_the_copy_of_the_guide_out():
    assert main(["report", "-o", "out"]) == 0
    subprocess.run(["git", "init", "-q", "out"], check=True)
    listed = subprocess.check_output(["git", "-C", "out", "ls-files", "-o", "--exclude-standard"])
    assert listed.split() == [b"index.html"]
