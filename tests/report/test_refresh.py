"""`make notebooks` on a user's own notebook."""

import os
import subprocess
import sys
from pathlib import Path

import nbformat

from ..processes import posix

SCRIPT = Path(__file__).parents[2] / "scripts" / "refresh_notebooks.py"


def refresh(path, **options):
    return subprocess.run([sys.executable, SCRIPT, path], capture_output=True, text=True, **options)


@posix
def test_a_write_that_fails_leaves_the_notebook_as_it_was(quick, shelf):
    import resource

    def nearly_full_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    quick("print('x' * 2_000_000)")
    before = (mine := shelf / "11_quick.ipynb").read_bytes()
    done = refresh(mine, preexec_fn=nearly_full_disk)
    assert done.stderr == f"{mine}: cannot write there: File too large\n"
    assert (os.listdir(shelf), mine.read_bytes()) == ([mine.name], before)


@posix
def test_a_link_stays_a_link_and_a_private_notebook_private(quick, shelf):
    quick("6 * 7")
    (mine := shelf / "11_quick.ipynb").chmod(0o600)
    (link := Path("link.ipynb")).symlink_to(mine)
    assert refresh(link).returncode == 0
    assert link.is_symlink()
    assert mine.stat().st_mode & 0o777 == 0o600
    assert nbformat.read(mine, as_version=4).cells[-1].outputs[0].data["text/plain"] == "42"


def test_printed_text_keeps_its_place_among_the_other_outputs(quick, shelf):
    quick("for part in (1, 2): print('Part', part); display(part * 111)")
    mine = shelf / "11_quick.ipynb"
    assert refresh(mine).returncode == 0
    outputs = nbformat.read(mine, as_version=4).cells[-1].outputs
    shown = [output.get("text") or output.data["text/plain"] for output in outputs]
    assert shown == ["Part 1\n", "111", "Part 2\n", "222"]


def test_a_skipped_cell_is_not_run_and_keeps_what_its_author_saved(quick, shelf):
    saved = [nbformat.v4.new_output("stream", text="A slow result")]
    quick(nbformat.v4.new_code_cell("1 / 0", outputs=saved, metadata={"tags": ["skip-execution"]}))
    mine = shelf / "11_quick.ipynb"
    assert refresh(mine).returncode == 0
    assert nbformat.read(mine, as_version=4).cells[-1].outputs == saved
