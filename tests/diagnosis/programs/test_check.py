"""`rpsanalysis check --run`, on real programs."""

import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from rpsanalysis.cli import main
from rpsanalysis.diagnosis.programs import process, scratch

from ...processes import posix, start

pytestmark = posix
PYTHON = f"{shlex.quote(sys.executable)} -S"
SOLVE = """
import sys
rounds = [(ord(line[0]) - 65, ord(line[2]) - 88) for line in {source}]
open("answer.txt", "w").write("overwritten")
print("Part 1:", sum(me + 1 + (me - them + 1) % 3 * 3 for them, me in rounds))
print("Part 2:", sum((them + me - 1) % 3 + 1 + me * 3 for them, me in rounds))
"""
IN_C = """
#include <stdio.h>
int main(void) {
    char them, me;
    int total = 0;
    FILE *file = fopen("input.txt", "r");
    while (fscanf(file, " %c %c", &them, &me) == 2)
        total += me - 87 + (me - 88 - (them - 65) + 1) % 3 * 3;
    printf("Total score: %d\\n", total);
    return 17;
}
"""
IN_NODE = """
const lines = require("fs").readFileSync(__dirname + "/input.txt", "utf8").split("\\n");
const table = ["B X", "C Y", "A Z", "A X", "B Y", "C Z", "C X", "A Y", "B Z"];
console.log(lines.filter(Boolean).reduce((sum, line) => sum + table.indexOf(line) + 1, 0));
"""


@pytest.fixture
def check(capsys):
    def run(command, *options, part=1):
        status = main(["check", *options, "--part", str(part), "--run", command])
        return status, " ".join("".join(capsys.readouterr()).split())

    Path("input.txt").write_text("A Y\nC X\nC Z\n" * 40)
    return run


@pytest.mark.parametrize(
    ("source", "arguments"),
    [
        ("open(sys.argv[1])", "{}"),
        ("sys.stdin", ""),
        ("open('input.txt')", ""),
        ("open('data/day 2.txt')", ""),
    ],
)
@pytest.mark.parametrize("room", [0, scratch.MAX_COPIED], ids=["linked", "copied"])
def test_each_way_of_taking_input_and_no_file_is_written(
    check, source, arguments, room, monkeypatch
):
    monkeypatch.setattr(scratch, "MAX_COPIED", room)
    Path("data").mkdir()
    Path("data/day 2.txt").symlink_to("../input.txt")
    Path("solve.py").write_text(SOLVE.format(source=source))
    if room:
        Path("answer.txt").write_text("mine")
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    status, said = check(f"{PYTHON} solve.py {arguments}", "data/day 2.txt", part=2)
    assert (status, said) == (
        0,
        "The solver is right for part 2 on all 30 guides tried. "
        'Its total was taken to be the 12 in the line "Part 2: 12".',
    )
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before


def test_a_program_one_folder_up_that_links_its_input_to_a_users_file(check, monkeypatch):
    Path("solve.py").write_text(SOLVE.format(source="sys.stdin"))
    (mine := Path("mine.txt").absolute()).write_text("mine")
    Path("day2").mkdir()
    monkeypatch.chdir("day2")
    assert check(f"{PYTHON} ../solve.py; ln -sf {mine} input.txt")[0] == 0
    assert mine.read_text() == "mine"


@pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler")
def test_a_program_in_c(check):
    Path("solve.c").write_text(IN_C)
    subprocess.run(["cc", "solve.c", "-o", "solve"], check=True)
    status, said = check("./solve")
    assert status == 1
    assert '"C X", with a final newline. It should score 7, and the solver gives -2' in said
    assert "negative remainder" in said


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_a_program_in_node_that_crlf_trips(check):
    Path("solve.js").write_text(IN_NODE)
    Path("input.txt").write_bytes(b"A Y\r\nB X\r\n")
    status, said = check("node solve.js")
    assert status == 1
    assert said.endswith(
        'the file has CRLF line ends. Its total was taken to be the 15 in the line "15".'
    )


def test_a_byte_order_mark_is_named_and_harmless_crlf_is_not(check):
    Path("solve.py").write_text(SOLVE.format(source="open('input.txt', encoding='utf-8')"))
    Path("input.txt").write_bytes(b"\xef\xbb\xbfA Y\r\nB X\r\n")
    status, said = check(f"{PYTHON} solve.py")
    assert (status, "the file has a byte-order mark." in said) == (1, True)


def test_a_crash_is_a_finding_and_a_usual_case_takes_few_runs(check):
    Path("solve.py").write_text(SOLVE.format(source="sys.stdin.read().split('\\n')"))
    status, said = check(f"echo >> {Path.cwd()}/runs; {PYTHON} solve.py")
    assert status == 1
    assert '"A X", with a final newline' in said
    assert 'exits with status 1, saying "IndexError' in said
    assert len(Path("runs").read_text()) <= 40


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("echo Total 13420", 'ignores the guides that it is given: it prints "Total 13420"'),
        ("echo hello", "prints no number"),
        ("no-such-program", "not found"),
        ("sleep 60", "does not finish in 0.3 seconds"),
        ("yes", f"prints more than {process.MAX_OUTPUT // 10**6} MB"),
    ],
)
def test_a_command_that_gives_no_total(check, command, cause):
    status, said = check(command, "--timeout", "5" if command == "yes" else "0.3")
    assert (status, cause in said) == (1, True)


def test_ctrl_c_leaves_no_process_behind():
    command = start("check", "--part", "1", "--run", "sleep 60 & sleep 60")
    while len(children := psutil.Process(command.pid).children(recursive=True)) < 2:
        time.sleep(0.02)
    command.send_signal(signal.SIGINT)
    assert (command.communicate(timeout=30), command.returncode) == (("", ""), 130)
    _, left = psutil.wait_procs(children, timeout=0.5)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in left)
