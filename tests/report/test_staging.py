import json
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
    assert files_in("out") == {"index.html", ".manifest.json", "guide/.gitignore", *copy}


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_git_leaves_the_copy_of_the_guide_out():
    assert main(["report", "-o", "out"]) == 0
    subprocess.run(["git", "init", "-q", "out"], check=True)
    listed = subprocess.check_output(["git", "-C", "out", "ls-files", "-o", "--exclude-standard"])
    assert listed.split() == [b".manifest.json", b"index.html"]


def test_force_removes_the_pages_of_a_notebook_that_is_gone(quick, shelf):
    quick()
    assert main(["report", "-o", "out"]) == 0
    (shelf / "11_quick.ipynb").unlink()
    assert main(["report", "-o", "out", "--force"]) == 0
    assert not list(Path("out").glob("11_*"))


def test_a_manifest_cannot_name_a_file_outside_the_report():
    Path("out").mkdir()
    outside = ["../input.txt", str(Path("input.txt").absolute())]
    Path("out/.manifest.json").write_text(json.dumps({"files": outside}))
    assert main(["report", "-o", "out", "--force"]) == 0
    assert Path("input.txt").exists()


def test_a_report_with_no_manifest_loses_its_copy_of_the_guide_and_nothing_else():
    Path("out/guide").mkdir(parents=True)
    Path("out/guide/.gitignore").write_text("*\n")
    named = {"02_part_1": "mine.txt", "03_part_2": "it's #1.txt", "04_wrong_answers": "it's #1.txt"}
    for notebook, name in named.items():
        Path("out/guide", name).write_text("A X")
        cells = [{"source": ["# Title"]}, {"source": [f"GUIDE = {f'guide/{name}'!r}  # A path"]}]
        Path("out", f"{notebook}.ipynb").write_text(json.dumps({"cells": cells}))
    assert main(["report", "-o", "out", "--force"]) == 0
    assert files_in("out/guide") == {".gitignore", "input.txt", "mine.txt"}


def test_a_folder_that_fills_up_during_the_run_is_left_alone(quick):
    index = Path("out/index.html").absolute()
    index.parent.mkdir()
    quick(f"open({str(index)!r}, 'w').write('mine')")
    assert main(["report", "-o", "out"]) == 1
    assert (files_in("out"), index.read_text()) == ({"index.html"}, "mine")


@pytest.mark.parametrize("name", ["index.html", "11_quick.ipynb", ".manifest.json"])
@pytest.mark.parametrize("kind", ["file", "folder"])
def test_force_replaces_nothing_that_no_report_wrote(quick, capsys, name, kind):
    quick()
    mine = Path("site", name) if kind == "file" else Path("site", name, "inside.txt")
    mine.parent.mkdir(parents=True)
    mine.write_text("{}")
    assert main(["report", "-o", "site", "--force"]) == 1
    assert f"{Path('site', name)} is in the way" in capsys.readouterr().err
    assert (os.listdir("site"), mine.read_text()) == ([name], "{}")


def test_force_replaces_the_pages_of_a_report_with_no_manifest(quick):
    quick(name="11_a & b")
    assert main(["report", "-o", "out"]) == 0
    Path("out/.manifest.json").unlink()
    Path("out/12_mine.html").write_text("mine")
    Path("input.txt").write_text("C Z")
    assert main(["report", "-o", "out", "--force"]) == 0
    assert ">6<" in Path("out/index.html").read_text("utf-8")
    assert Path("out/12_mine.html").read_text() == "mine"


@pytest.mark.parametrize("name", ["index.html", "11_quick.ipynb", "guide/input.txt"])
def test_force_replaces_no_read_only_file(quick, capsys, monkeypatch, name):
    quick()
    assert main(["report", "-o", "out"]) == 0
    (kept := Path("out", name)).write_text("mine")
    kept.chmod(0o444)
    # The administrator may write to any file, so answer as for anyone else.
    monkeypatch.setattr(os, "access", lambda path, *_, **__: bool(os.stat(path).st_mode & 0o200))
    assert main(["report", "-o", "out", "--force"]) == 1
    assert capsys.readouterr().err.endswith(f"{kept}: cannot write there: the file is read-only\n")
    assert kept.read_text() == "mine"
    kept.chmod(0o644)
    assert main(["report", "-o", "out", "--force"]) == 0
