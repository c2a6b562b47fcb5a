from pathlib import Path

import pytest

from rpsanalysis.cli import main


@pytest.fixture
def check(capsys):
    """Check a command beside an input.txt. Gives the exit status, and what was said in one line."""

    def run(command, *options, part=1):
        status = main(["check", *options, "--part", str(part), "--run", command])
        return status, " ".join("".join(capsys.readouterr()).split())

    Path("input.txt").write_bytes(b"A Y\nC X\nC Z\n" * 40)
    return run
