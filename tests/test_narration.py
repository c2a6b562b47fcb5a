from pathlib import Path

import pytest

import rpsanalysis as rps
from rpsanalysis.narration import open_guide


@pytest.fixture(autouse=True)
def clone(scratch_folder, monkeypatch):
    Path("input.txt").write_text("A Y\nB X\n")
    Path("notebooks").mkdir()
    monkeypatch.chdir("notebooks")


def test_a_guide_is_found_beside_the_notebook_or_at_the_top_of_the_clone(capsys):
    assert len(open_guide("input.txt")) == 2
    Path("input.txt").write_text("C Z")
    assert len(open_guide("input.txt")) == 1
    assert capsys.readouterr().out.endswith("Read 1 round from input.txt.\n")


@pytest.mark.parametrize("many", ["guides", "guides/*.txt", "../guides/day?.txt"])
def test_a_folder_or_a_wildcard_gets_the_way_to_score_many(many):
    Path("../guides").mkdir()
    Path("../guides/day2.txt").write_text("A Y")
    with pytest.raises(rps.GuideError, match=r"summarize_files\(glob.glob"):
        open_guide(many)
    assert "rpsanalysis score FOLDER/*.txt" in rps.summarize_files("../guides")["error"].item()
    assert "this is a pattern" in rps.summarize_files("../guides/*")["error"].item()
    assert rps.summarize_files("../*.csv")["error"].item().endswith(": no such file")


def test_a_missing_guide_says_where_it_was_looked_for_with_no_traceback():
    with pytest.raises(rps.GuideError) as caught:
        open_guide("absent.txt")
    (line,) = caught.value._render_traceback_()
    assert line.startswith("GuideError: absent.txt: no such file in the notebooks folder or the")
    assert "before you commit a notebook, set GUIDE = None" in line
