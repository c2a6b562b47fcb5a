import io

import numpy as np
import pandas as pd
import pytest

import rpsanalysis as rps
from rpsanalysis.writing import write_rounds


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


def test_the_sample_is_a_seeded_guide():
    assert rps.read_guide(rps.SAMPLE).equals(rps.random_guide(2500, seed=2022))


def test_random_guides_are_as_skewed_as_real_ones():
    counts = [np.sort(rps.tally(rps.random_guide(seed=s)), axis=None) for s in range(300)]
    real = [0.020, 0.032, 0.044, 0.061, 0.081, 0.102, 0.141, 0.203, 0.317]
    assert np.allclose(np.mean(counts, axis=0) / 2500, real, atol=0.025)
