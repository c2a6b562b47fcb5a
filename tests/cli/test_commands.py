import csv
import io
import json
import os
import signal
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

import rpsanalysis as rps
from rpsanalysis.cli import main

from ..files.test_workbooks import EXAMPLE as ROWS
from ..files.test_workbooks import workbook
from ..processes import PROGRAM, posix, start

EXAMPLE = "A Y\nB X\nC Z\n"


@pytest.fixture(autouse=True)
def guides(scratch_folder):
    Path("input.txt").write_text(EXAMPLE)
    Path("titled.txt").write_text("My guide\nA Y\n")
    Path("bad.txt").write_text("A Y\nA Q\n")


def test_score_reads_input_txt(capsys):
    assert main(["score"]) == 0
    assert [line.split() for line in capsys.readouterr().out.splitlines()] == [
        ["part", "rounds", "wins", "losses", "draws", "score", "opponent_score"],
        ["1", "3", "1", "1", "1", "15", "15"],
        ["2", "3", "1", "1", "1", "12", "15"],
    ]


def test_a_table_of_several_guides_names_them(capsys):
    assert main(["score", "input.txt", "titled.txt"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert [row[0] for row in rows] == [
        "file",
        "input.txt",
        "input.txt",
        "titled.txt",
        "titled.txt",
    ]


@pytest.mark.parametrize(
    "call", ["score", "score --rounds r.csv", "check --part 1 --answer 15"], ids=str
)
def test_sheet_picks_the_guide(call, capsys):
    Path("input.txt").write_bytes(workbook(One=[["C X"]], Two=ROWS))
    assert main(call.split()) == 1
    assert main([*call.split(), "--sheet", "Two"]) == 0
    assert "15" in capsys.readouterr().out


def test_a_bad_file_does_not_stop_the_rest(capsys):
    assert main(["score", "bad.txt", "titled.txt", "--format", "json"]) == 1
    out, err = capsys.readouterr()
    bad, *good = json.loads(out)
    assert {key for key, value in bad.items() if value is not None} == {"file", "error"}
    assert [(row["part"], row["score"], row["error"]) for row in good] == [
        (1, 8, None),
        (2, 4, None),
    ]
    assert "bad.txt, line 2: Q is not" in err
    assert "titled.txt: Skipped the heading" in err


def test_summarize_files_keeps_integers():
    table = rps.summarize_files([Path("input.txt"), "absent.txt"])
    assert table["score"].dtype == "Int64"
    assert table["error"].notna().tolist() == [False, False, True]
    assert rps.summarize_files("input.txt")["score"].tolist() == [15, 12]


def test_a_pattern_that_matches_nothing_is_an_error():
    with pytest.raises(rps.GuideError, match="nothing matched"):
        rps.summarize_files(Path().glob("guides/*.txt"))


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@x"])
def test_file_names_stay_text_in_a_csv(name, capsys):
    Path(name).write_text(EXAMPLE)
    assert main(["score", "--format", "csv", "--", name, f"{name}.absent"]) == 1
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert (rows[0]["file"], rows[0]["score"]) == (f"'{name}", "15")
    assert rows[2]["error"].startswith(f"'{name}")


def test_progress_shows_only_on_a_terminal(capsys, monkeypatch):
    main(["score", "input.txt", "input.txt"])
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["score", "input.txt", "input.txt"])
    assert "guide 2 of 2" in capsys.readouterr().err


def test_rounds_replaces_only_an_earlier_table(capsys):
    for guide in ("titled.txt", "input.txt"):
        assert main(["score", guide, "--rounds", "r.csv"]) == 0
    assert len(rps.read_guide("r.csv")) == 3
    os.link("r.csv", "link.csv")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for guide, target in [("input.txt", "./input.txt"), ("r.csv", "link.csv")]:
        assert main(["score", guide, "--rounds", target]) == 1
        assert "overwrite the guide" in capsys.readouterr().err
    for target in ("titled.txt", ".", "absent/r.csv", "r.xlsx"):
        assert main(["score", "--rounds", target]) == 1
    assert main(["score", "bad.txt", "--rounds", "r.csv"]) == 1
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_check(capsys):
    assert main(["check", "--part", "1", "--answer", "15"]) == 0
    assert main(["check", "--part", "1", "--answer", "7"]) == 1
    assert "header=None" in capsys.readouterr().out
    assert main(["check", "--part", "1", "--answer", "12,431"]) == 1
    assert capsys.readouterr().out.startswith("12431 is wrong")


def test_check_holds_no_guide_in_memory(monkeypatch):
    monkeypatch.setattr("rpsanalysis.files.sources.CHUNK_SIZE", 1 << 14)
    monkeypatch.setattr("rpsanalysis.files.read.OPENING", 1 << 14)
    Path("long.txt").write_text("A Y\n" * 2_000_000)
    assert main(["check", "--part", "1", "--answer", "15"]) == 0  # Pays for the imports.
    tracemalloc.start()
    status = main(["check", "long.txt", "--part", "1", "--answer", "16,000,000"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (status, peak < 1_000_000) == (0, True)


def test_running_out_of_memory_is_one_line(monkeypatch, capsys):
    monkeypatch.setattr("rpsanalysis.files.read.as_guide", lambda pairs: bytearray(10**18))
    assert main(["report"]) == 1
    assert capsys.readouterr().err.startswith("out of memory")
    assert not [name for name in os.listdir() if not name.endswith(".txt")]


@pytest.mark.parametrize(
    "call",
    [
        "",
        "check --part 3 --answer 1",
        "check --part 1 --answer 1,5",
        "score a b --rounds r.csv",
        "check --part 1",
        "check --part 1 --run x --timeout 0",
    ],
)
def test_wrong_calls(call):
    with pytest.raises(SystemExit) as caught:
        main(call.split())
    assert caught.value.code == 2


def test_standard_input_and_output_after_a_failure():
    call = [*PROGRAM, "score", "-", "absent", "--format", "csv"]
    done = subprocess.run(call, input=EXAMPLE.encode("utf-16"), capture_output=True)
    assert (done.returncode, done.stderr.strip()) == (1, b"absent: no such file")
    assert b"<stdin>,1,3,1,1,1,15,15," in done.stdout


def test_wildcards_are_expanded_where_the_shell_leaves_them(monkeypatch, capsys):
    monkeypatch.setattr("rpsanalysis.cli.arguments._SHELL_EXPANDS_WILDCARDS", False)
    Path("day[2].txt").write_text(EXAMPLE)
    assert main(["score", "*t*.txt", "day[2].*", "*.csv", "--format", "json"]) == 1
    rows = json.loads(capsys.readouterr().out)
    assert [row["file"] for row in rows[::2]] == ["input.txt", "titled.txt", "day[2].txt", "*.csv"]
    assert rows[-1]["error"] == "*.csv: no such file"


def test_redirected_output_is_utf8_whatever_the_code_page():
    Path("例.txt").write_text(EXAMPLE)
    call = [*PROGRAM, "score", "例.txt", "--format", "csv"]
    written = subprocess.check_output(call, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert written.decode().splitlines()[1] == "例.txt,1,3,1,1,1,15,15,"


@posix
def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, "score"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
def test_ctrl_c_ends_quietly():
    os.mkfifo("slow")
    process = start("score", "slow")
    with open("slow", "w"):  # Opens once the command is reading.
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30) == ("", "")
    assert process.returncode == 130
