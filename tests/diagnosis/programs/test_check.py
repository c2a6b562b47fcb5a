"""`rpsanalysis check --run`, on real programs."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest

from rpsanalysis.diagnosis.programs import process, scratch
from rpsanalysis.errors import CommandError

from ...processes import links, needs, posix, start

PYTHON = f'"{sys.executable}" -S'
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


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("source", "arguments"),
    [
        ("open(sys.argv[1])", "{}"),
        ("open(sys.argv[1])", "'{}'"),
        ("open(sys.argv[1])", '"{}"'),
        ("sys.stdin", ""),
        ("open('input.txt')", ""),
        ("open('data/day 2.txt')", ""),
    ],
)
def test_each_way_of_taking_input_and_no_file_is_written(check, source, arguments):
    Path("data").mkdir()
    os.link("input.txt", "data/day 2.txt")
    Path("solve.py").write_text(SOLVE.format(source=source))
    Path("answer.txt").write_text("mine")
    before = files()
    assert check(f"{PYTHON} solve.py {arguments}", "data/day 2.txt", part=2) == (
        0,
        "The solver is right for part 2 on all 16 guides tried. "
        'Its total was taken to be the 520 in the line "Part 2: 520".',
    )
    assert files() == before


@links
def test_a_guide_that_is_a_link_is_replaced_under_both_names(check):
    Path("day2.txt").symlink_to("input.txt")
    for name in ("day2.txt", "input.txt"):
        Path("solve.py").write_text(SOLVE.format(source=f"open('{name}')"))
        before = files()
        assert "is right for part 1 on all" in check(f"{PYTHON} solve.py", "day2.txt")[1]
        assert files() == before


@posix
def test_nothing_is_written_through_a_link_or_into_a_hidden_folder(check, monkeypatch):
    for folder in ("project/target/.fingerprint", "project/node_modules", "elsewhere"):
        Path(folder).mkdir(parents=True)
        Path(folder, "state").write_text("mine")
    Path("project/linked").symlink_to("../elsewhere")
    Path("project/inner").symlink_to(Path("project/target").absolute())
    Path("project/loop").symlink_to(".")
    Path("project/broken").symlink_to("nowhere")
    Path("elsewhere/loop").symlink_to(".")
    os.mkfifo("project/pipe")
    Path("project/solve.py").write_text(SOLVE.format(source="sys.stdin"))
    before = files()
    monkeypatch.chdir("project")
    folders = ["target/.fingerprint", "node_modules", "linked", "inner/.fingerprint"]
    writes = " && ".join(f"test -f {f}/state && echo x > {f}/state" for f in folders)
    assert check(f"{writes} && {PYTHON} solve.py")[0] == 0
    monkeypatch.chdir("..")
    assert files() == before


@links
def test_a_temporary_folder_behind_a_link_as_on_macos(check, monkeypatch):
    Path("private").mkdir()
    Path("tmp").symlink_to("private", target_is_directory=True)
    monkeypatch.setenv("TMPDIR", str(Path("tmp").absolute()))
    monkeypatch.setattr(tempfile, "tempdir", None)  # Makes it read TMPDIR again.
    agree = "import os; assert os.environ['PWD'] == os.getcwd()"
    Path("solve.py").write_text(agree + SOLVE.format(source="open('input.txt')"))
    assert check(f"{PYTHON} solve.py")[0] == 0
    Path("solve.py").write_text("import os, sys; sys.exit('No ' + os.path.abspath('day2.txt'))")
    assert f'saying "No .{os.sep}day2.txt"' in check(f"{PYTHON} solve.py")[1]
    assert not os.listdir("private")


def test_only_the_guide_is_replaced(check, monkeypatch):
    for folder in ("day2/example", "data"):
        Path(folder).mkdir(parents=True)
    Path("input.txt").rename("data/2.txt")
    monkeypatch.chdir("day2")
    for path in ("example/input.txt", "input.txt"):
        Path(path).write_text("A Y\nB X\nC Z\n")
    asserts = "assert len(open('example/input.txt').read()) == len(open('input.txt').read()) == 12"
    Path("2.txt").write_text(asserts + SOLVE.format(source="open('../data/2.txt')"))
    assert check(f"{PYTHON} 2.txt", "../data/2.txt")[0] == 0
    Path("wrong.py").write_text(SOLVE.format(source="open('example/input.txt')"))
    status, said = check(f"{PYTHON} wrong.py", "../data/2.txt")
    assert (status, "The example's answer" in said, "GUIDE" in said) == (1, True, False)


def test_environments_and_version_control_are_left_out(check):
    for folder in (".git", "env"):
        Path(folder).mkdir()
    Path("env/pyvenv.cfg").touch()
    absent = "import os; assert not os.path.exists('.git')"
    for path in ("solve.py", "env/solve.py"):
        Path(path).write_text(absent + SOLVE.format(source="sys.stdin"))
    assert check(f"{PYTHON} solve.py")[0] == 0
    status, said = check(f"{PYTHON} env/solve.py")
    assert (status, "name that by its full path" in said) == (1, True)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_FILES"])
def test_a_folder_that_is_too_large_is_refused(check, monkeypatch, limit):
    monkeypatch.setattr(scratch, limit, 1)
    assert "program's own folder" in check("true")[1]


def test_braces_inside_a_word_or_a_quotation_stay(check):
    stay = "import sys; assert sys.argv[1:3] == ['a{}', 'b {} c']"
    Path("solve.py").write_text(stay + SOLVE.format(source="open(sys.argv[3])"))
    assert check(PYTHON + ' solve.py a{} "b {} c" {}')[0] == 0


@posix
def test_a_guide_from_a_named_pipe(check):
    os.mkfifo("pipe")
    Path("solve.py").write_text(SOLVE.format(source="sys.stdin"))
    with subprocess.Popen("cat input.txt > pipe", shell=True):
        assert check(f"{PYTHON} solve.py", "pipe")[0] == 0


def test_a_total_that_is_no_number_is_quoted_and_no_mistake_is_named(check):
    def check_printing(words):
        Path("solve.py").write_text(f"import sys; t = sys.stdin.read(); print({words})")
        return check(f"{PYTHON} solve.py")

    status, said = check_printing("'Total', 'NaN' if t == 'C Z\\n' else 2 * len(t)")
    assert (status, "C Z fails" in said, "mistake" in said) == (1, True, False)
    status, said = check_printing("'One round:' if len(t) < 5 else 'Total', 2 * len(t)")
    assert (status, '"One round: 8"' in said, "wrong" in said) == (1, True, False)


@posix
@needs("timeout", "--version")
def test_a_child_in_its_own_process_group_is_ended(check):
    Path("solve.py").write_text(SOLVE.format(source="sys.stdin"))
    check(f"timeout 61.25 sleep 61.25 & {PYTHON} solve.py")
    check("timeout 61.25 sleep 61.25; true", "--timeout", "0.2")
    check(
        f"{PYTHON} -c 'import os, time; os.setsid(); time.sleep(60)' 61.25; true",
        "--timeout",
        "0.3",
    )
    left = [p for p in psutil.process_iter(["cmdline"]) if "61.25" in (p.info["cmdline"] or [])]
    assert all(p.status() == psutil.STATUS_ZOMBIE for p in psutil.wait_procs(left, 0.5)[1])


@posix
def test_a_folder_that_the_program_turns_into_a_link_gets_no_probe(check):
    Path("data").mkdir()
    Path("input.txt").rename("data/2.txt")
    Path("solve.py").write_text(SOLVE.format(source="sys.stdin"))
    before = files()
    check(f"{PYTHON} solve.py; rm -r data; ln -s {Path('data').absolute()} data", "data/2.txt")
    assert files() == before


def test_a_total_on_standard_error(check):
    Path("solve.py").write_text(SOLVE.format(source="sys.stdin"))
    assert check(f"{PYTHON} solve.py 1>&2")[0] == 0


def test_a_lost_round_and_a_wrong_table_are_both_named(check):
    Path("solve.py").write_text(
        SOLVE.format(source="list(sys.stdin)[1:]").replace("me + 1 +", "me +")
    )
    said = check(f"{PYTHON} solve.py")[1]
    assert "first round taken as a header" in said
    assert "shape points counted from zero" in said


def test_no_mistake_is_named_for_a_program_that_sometimes_crashes(check):
    Path("solve.py").write_text(
        "assert len(open('input.txt').read()) < 999" + SOLVE.format(source="list(sys.stdin)[1:]")
    )
    status, said = check(f"{PYTHON} solve.py")
    assert (status, "is wrong for part 1" in said, "mistake" in said) == (1, True, False)


@posix
def test_a_program_one_folder_up_that_links_its_input_to_a_users_file(check, monkeypatch):
    Path("solve.py").write_text(SOLVE.format(source="sys.stdin"))
    (mine := Path("mine.txt").absolute()).write_text("mine")
    Path("day2").mkdir()
    monkeypatch.chdir("day2")
    assert check(f"{PYTHON} ../solve.py; ln -sf {mine} input.txt")[0] == 0
    assert mine.read_text() == "mine"


def test_a_program_in_a_folder_beside_this_one(check, monkeypatch):
    for folder in ("lib", "day2"):
        Path(folder).mkdir()
    Path("lib/solve.py").write_text(SOLVE.format(source="sys.stdin"))
    monkeypatch.chdir("day2")
    assert check(f"{PYTHON} {Path('../lib/solve.py')}")[0] == 0  # With backslashes on Windows.


def test_a_command_that_first_changes_to_the_folder_above(check, monkeypatch):
    Path("solve.py").write_text(SOLVE.format(source="open('input.txt')"))
    Path("day2").mkdir()
    monkeypatch.chdir("day2")
    assert check(f"cd .. && {PYTHON} solve.py", "../input.txt")[0] == 0
    Path("../solve.py").write_text(SOLVE.format(source="sys.stdin"))
    assert check(f"cd .. && {PYTHON} solve.py")[0] == 0


@needs("cc", "--version")
def test_a_program_in_c(check):
    Path("solve.c").write_text(IN_C)
    subprocess.run(["cc", "solve.c", "-o", "solve"], check=True)
    status, said = check(f".{os.sep}solve")
    assert status == 1
    assert '"C X", with a final newline. It should score 7, and the solver gives -2' in said
    assert "negative remainder" in said


@needs("node", "--version")
def test_a_program_in_node_that_crlf_trips(check):
    Path("solve.js").write_text(IN_NODE)
    Path("input.txt").write_bytes(b"A Y\r\nB X\r\n")
    status, said = check("node solve.js")
    assert status == 1
    assert "your file has CRLF line ends" in said


def test_a_byte_order_mark_is_named_and_harmless_crlf_is_not(check):
    Path("solve.py").write_text(SOLVE.format(source="open('input.txt', encoding='utf-8')"))
    Path("input.txt").write_bytes(b"\xef\xbb\xbfA Y\r\nB X\r\n")
    status, said = check(f"{PYTHON} solve.py")
    assert (status, "your file has a byte-order mark." in said) == (1, True)


def test_a_crash_is_a_finding_and_a_usual_case_takes_few_runs(check):
    count = f"with open({str(Path('runs').absolute())!r}, 'a') as runs: runs.write('.')"
    Path("solve.py").write_text(count + SOLVE.format(source="sys.stdin.read().split('\\n')"))
    status, said = check(f"{PYTHON} solve.py")
    assert status == 1
    assert 'exits with status 1 on line 3 of solve.py, saying "IndexError' in said
    assert "right on guides with no final newline, but your file has a final newline" in said
    assert len(Path("runs").read_text()) <= 45


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("echo Total 13420", "13420 is wrong for part 1"),
        ("echo hello", 'On your guide, it prints only "hello"'),
        ("no-such-program", "gives no total. On your guide, it exits with status"),
        ("PYTHON sleep.py", "does not finish in 0.3 seconds"),
        ("PYTHON flood.py", f"prints more than {process.MAX_OUTPUT // 10**6} MB"),
    ],
)
def test_a_command_that_gives_no_total(check, command, cause):
    Path("sleep.py").write_text("import time; time.sleep(60)")
    Path("flood.py").write_text("while True: print('y' * 9999)")
    seconds = "0.3" if "sleep" in command else "30"
    status, said = check(command.replace("PYTHON", PYTHON), "--timeout", seconds)
    assert (status, cause in said) == (1, True)


@pytest.mark.parametrize(("rounds", "seconds"), [(249_999, "0.05"), (500_000, "0.15")])
def test_the_time_limit_grows_with_each_megabyte_of_guide(tmp_path_factory, rounds, seconds):
    command = f'{PYTHON} -c "import time; time.sleep(60)"'
    copy = scratch.Scratch(tmp_path_factory.mktemp("copy"), None, command)
    with pytest.raises(CommandError, match=f"does not finish in {seconds} seconds"):
        process.run_once(command, copy, b"A Y\n" * rounds, 0.05)


@posix
def test_ctrl_c_leaves_no_process_behind():
    command = start("check", "--part", "1", "--run", "sleep 60 & sleep 60")
    while len(children := psutil.Process(command.pid).children(recursive=True)) < 2:
        time.sleep(0.02)
    command.send_signal(signal.SIGINT)
    assert (command.communicate(timeout=30), command.returncode) == (("", ""), 130)
    _, left = psutil.wait_procs(children, timeout=0.5)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in left)
