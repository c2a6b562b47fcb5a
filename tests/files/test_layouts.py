"""Wherever a guide and other things stand in a grid, the total is right or the file is refused."""

import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

import rpsanalysis as rps

from .. import naive
from .test_workbooks import workbook


def rounds(seed, length):
    lines = naive.lines_of(rps.random_guide(length, seed=seed))
    return [*lines, lines[-1]]  # As in any real guide, two neighbours are alike.


@st.composite
def layouts(draw):
    """A grid's rows, the guide in it, and whether there is a second guide."""

    def cells(line):
        return [line] if one_cell else line.split()[::-1] if swapped else line.split()

    one_cell, swapped = draw(st.booleans()), draw(st.integers(0, 5)) == 5
    guide = rounds(draw(st.integers(0, 99)), draw(st.integers(20, 60)))
    working = draw(st.lists(st.sampled_from(["score", "copy", "word"]), unique=True))
    pieces = [[cells(line) for line in guide]]
    for row, line in zip(pieces[0], guide, strict=True):
        extras = {"score": str(naive.score([line], 1)), "copy": line, "word": "lucky"}
        row += [extras[kind] for kind in working]
    pieces[0][:0] = draw(st.sampled_from([[], [["them", "me"][: 2 - one_cell]]]))
    one_cell = draw(st.booleans())
    others = {
        "lookup": [[*cells(pair), str(naive.score([pair], 2))] for pair in naive.PAIRS],
        "words": [["pair", *cells(pair)] for pair in naive.PAIRS[::-1]],
        "legend": [[*cells(pair), naive.NAME[pair[0]]] for pair in naive.PAIRS[::4]],
        "title": [["Day two"]],
        "second": [cells(line) for line in rounds(draw(st.integers(100, 199)), 30)],
    }
    chosen = draw(st.lists(st.sampled_from(list(others)), unique=True, max_size=3))
    grid, guide_columns = {}, set()
    for name, piece in [("guide", pieces[0]), *((name, others[name]) for name in chosen)]:
        top, left = draw(st.integers(0, 70)), draw(st.integers(0, 12))
        # Pieces may touch sideways. One directly below another could not be told from it.
        area = [(r, c) for r in range(-1, len(piece) + 1) for c in range(len(piece[-1]))]
        while any((top + r, left + c) in grid for r, c in area):
            top += 1
        if name == "second" and left in guide_columns:
            left += 20  # Below the guide in its own columns, it would be more of the guide.
        placed = {(top + r, left + c): v for r, row in enumerate(piece) for c, v in enumerate(row)}
        grid |= placed
        guide_columns = guide_columns or {column for _, column in placed}
    height, width = (max(position[axis] for position in grid) + 1 for axis in (0, 1))
    rows = [[grid.get((r, c), "") for c in range(width)] for r in range(height)]
    return rows, guide, "second" in chosen


def test_the_right_total_or_a_refusal():
    opened = []

    @settings(max_examples=500)
    @given(layouts(), st.sampled_from([",", ",", ";", "\t", "\t", "xlsx"]))
    def check(layout, form):
        rows, guide, has_second = layout
        text = io.StringIO()
        csv.writer(text, delimiter=form[0]).writerows(rows)
        data = workbook(Input=rows) if form == "xlsx" else text.getvalue().encode()
        try:
            found = naive.lines_of(rps.read_guide(io.BytesIO(data)))
        except rps.GuideError:
            opened.extend([] if has_second else [False])
        else:
            assert (found, has_second) == (guide, False)
            opened.append(True)

    check()
    assert sum(opened) > 0.6 * len(opened)
