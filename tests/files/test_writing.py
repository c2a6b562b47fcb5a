import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import rpsanalysis as rps
from rpsanalysis.files.writing import write_rounds

from .. import naive
from ..processes import PROGRAM, posix


def test_a_guide_survives_a_path_and_both_kinds_of_file(tmp_path):
    guide, text, binary = rps.random_guide(100, seed=3), io.StringIO(), io.BytesIO()
    for target in (tmp_path / "g.txt", text, binary):
        rps.write_guide(guide, target)
    assert (tmp_path / "g.txt").read_bytes() == binary.getvalue() == text.getvalue().encode()
    assert rps.parse_guide(text.getvalue()).equals(guide)


def test_no_rounds_make_an_empty_file(tmp_path):
    rps.write_guide(rps.random_guide(0), tmp_path / "g.txt")
    assert (tmp_path / "g.txt").read_bytes() == b""


def test_a_bad_guide_leaves_the_file_alone(tmp_path):
    (tmp_path / "g.txt").write_text("A Y")
    with pytest.raises(rps.GuideError):
        rps.write_guide(pd.DataFrame({"opponent": ["D"], "hint": ["X"]}), tmp_path / "g.txt")
    assert (tmp_path / "g.txt").read_text() == "A Y"


@pytest.mark.parametrize("rounds", [1, 3, 70_000])
def test_a_table_of_rounds_opens_again(tmp_path, rounds):
    guide = rps.random_guide(rounds, seed=2)
    write_rounds(guide, tmp_path / "r.csv")
    assert rps.read_guide(tmp_path / "r.csv").equals(guide)
    table = pd.read_csv(tmp_path / "r.csv")
    assert table["round"].tolist() == list(range(1, rounds + 1))
    for part in (1, 2):
        assert table[f"part{part}_score"].equals(rps.score_rounds(guide, part)["score"])


def test_a_table_of_rounds_from_the_first_release_opens():
    guide = rps.read_guide(Path(__file__).parents[1] / "data" / "rounds_0.1.0.csv")
    assert guide.equals(rps.parse_guide("A Y\nB X\nC Z"))


def test_text_is_not_written_under_another_formats_name(tmp_path):
    with pytest.raises(ValueError, match="to_excel"):
        rps.write_guide(rps.random_guide(3), tmp_path / "w.XLSX")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("lines", [naive.PAIRS, naive.PAIRS * 30, ["A X", "B Y", "C Z"]])
def test_a_table_of_rounds_opens_even_if_it_looks_like_a_lookup(lines):
    write_rounds(rps.parse_guide("\n".join(lines)), Path("r.csv"))
    assert naive.lines_of(rps.read_guide("r.csv")) == lines


@posix
def test_a_full_disk_leaves_the_earlier_guide_whole():
    import resource

    rps.write_guide(guide := rps.random_guide(2500, seed=1), "g.txt")
    done = subprocess.run(
        [sys.executable, "-c", "import rpsanalysis as r; r.write_guide(r.random_guide(), 'g.txt')"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        capture_output=True,
        text=True,
    )
    assert re.fullmatch("OSError: .*File too large: 'g.txt'", done.stderr.splitlines()[-1])
    assert (os.listdir(), rps.read_guide("g.txt").equals(guide)) == (["g.txt"], True)


def test_the_error_names_the_file_and_keeps_its_kind():
    with pytest.raises(FileNotFoundError) as caught:
        rps.write_guide(rps.random_guide(3), Path("absent", "g.txt"))
    assert caught.value.filename == str(Path("absent", "g.txt"))


@posix
def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        rps.write_guide(rps.parse_guide("A Y"), "pipe")
        assert (pipe.read(), Path("pipe").is_fifo()) == (b"A Y\n", True)


@posix
@pytest.mark.parametrize("mode", ["a", "w"])
@pytest.mark.parametrize(
    ("stream", "target"),
    [("stdout", "/dev/stdout"), ("stderr", "/dev/stderr"), ("stdout", "log.txt")],
)
def test_a_guide_joins_what_is_printed_to_the_same_file(stream, target, mode):
    code = f"""import sys, rpsanalysis as rps
print("before", file=sys.{stream})
rps.write_guide(rps.parse_guide("A Y"), {target!r})
print("after", file=sys.{stream})"""
    (log := Path("log.txt")).write_text("earlier\n")
    with log.open(mode) as file:
        subprocess.run([sys.executable, "-E", "-c", code], check=True, **{stream: file})
    assert log.read_text() == "earlier\n" * (mode == "a") + "before\nA Y\nafter\n"


def test_a_table_of_rounds_is_not_mixed_with_the_commands_output():
    with open("r.csv", "w") as file:
        call = [*PROGRAM, "score", rps.SAMPLE, "--rounds", "r.csv"]
        done = subprocess.run(call, stdout=file, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, "own output goes there" in done.stderr) == (1, True)
