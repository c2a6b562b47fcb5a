"""For each kind of refusal, doing as it says gives the right totals."""

import gzip
import io

import pandas as pd
import pytest

import rpsanalysis as rps

from .. import naive
from .test_forms import LINES, LOOKUP, PLAIN, TABLE, beside, saved, with_part_2
from .test_workbooks import GUIDE, with_saved_values, workbook

TOTALS = [naive.score(LINES, part) for part in (1, 2)]
TWICE = [2 * total for total in TOTALS]
LOSING = {"A": "Z", "B": "X", "C": "Y"}
SPLIT = saved("{a},{b}\n")
NOTED = saved("{a},{b},ok\n")
LEGEND = b"A,X,good\nB,Y,good\nC,Z,good\n"
UNSAVED = workbook(Input=[[f'="{a}"', b] for a, b in GUIDE])


def translated(form):
    return "".join(form.format(a=a, b=b, t=LOSING[a]) for a, _, b in LINES * 2).encode()


def headed(names, data):
    return names.encode() + b"\n" + data


def totals(data, **options):
    return rps.summarize(rps.read_guide(io.BytesIO(data), **options))["score"].tolist()


# The file, the advice that it gets, and the file after following it.
MENDS = {
    "more of the guide beside it": (
        beside(LINES, LINES[::-1], ",,"),
        "only if it is more of the guide, put it below",
        "\n".join(LINES + LINES[::-1]).encode(),
    ),
    "working beside one column": (
        translated("{a} {b},{a} {t}\n"),
        'delete the working: "',
        translated("{a} {b},\n"),
    ),
    "working on the left": (
        translated("{a} {t},{a} {b}\n"),
        'delete the working: "',
        translated(",{a} {b}\n"),
    ),
    "working beside two columns": (
        translated("{a},{b},{a},{t}\n"),
        "or head the guide's two columns opponent and hint",
        headed("opponent,hint", translated("{a},{b},{a},{t}\n")),
    ),
    "working left of two columns": (
        with_part_2("{a},{s},{a},{b}\n") * 2,
        "or head the guide's two columns opponent and hint",
        headed(",,opponent,hint", with_part_2("{a},{s},{a},{b}\n") * 2),
    ),
    "spare letters": (
        translated("{a},{t},{b}\n"),
        "head its two columns opponent and hint",
        headed("opponent,,hint", translated("{a},{t},{b}\n")),
    ),
    "letters apart": (
        saved("{a},{n},{b}\n", "Elf,Value,Code\n") + saved("{a},0,{b}\n"),
        "line 2: the two letters stand apart; head their columns opponent and hint",
        saved("{a},{n},{b}\n", "opponent,Value,hint\n") + saved("{a},0,{b}\n"),
    ),
    "two rounds on a line": (PLAIN[:-5] + b" " + PLAIN[-4:] + PLAIN, "more than one", PLAIN * 2),
    "a lookup below": (
        PLAIN * 2 + b"\n" + TABLE,
        "move them to the right of the guide",
        beside(LINES * 2, LOOKUP, ",,"),
    ),
    "the example above": (LEGEND.replace(b"X", b"Z") + b"\n" + NOTED * 2, "delete them", NOTED * 2),
    "a gap": (
        NOTED.replace(b"Z,ok\n", b"Z,ok\n\n", 1) + NOTED,
        "close the gap",
        NOTED * 2,
    ),
    "a stray round": (
        saved("{a} {b},,\n") + PLAIN[:-4] + b",,C Z\n",
        "move it",
        saved("{a} {b},,\n") + PLAIN,
    ),
    "a round in a title": (
        b"Day two" + PLAIN * 2,
        "a cell or line of its own",
        b"Day two\n" + PLAIN * 2,
    ),
    "a note in the round's cell": (
        PLAIN + PLAIN[:-1] + b" lucky\n",
        "give it a column of its own",
        PLAIN + PLAIN[:-1] + b",lucky\n",
    ),
    "a total": (PLAIN * 2 + b"Total 57\n", "delete the line", PLAIN * 2),
    "letters for a header": (b"a,b\n" + SPLIT * 2, "delete it", SPLIT * 2),
    "counts": (
        saved("{a},{b},2\n", "them,me,count\n"),
        "repeat each line that many times",
        SPLIT * 2,
    ),
    "source code": (b"s = `" + PLAIN * 2 + b"`;", "keep only the rounds", PLAIN * 2),
    "an archive": (gzip.compress(PLAIN * 2), "unpack it", PLAIN * 2),
    "another encoding": (
        PLAIN + saved("{a}\xa0{b}\n", encoding="cp1252"),
        "save the file as UTF-8",
        PLAIN + saved("{a}\xa0{b}\n"),
    ),
}


@pytest.mark.parametrize(("data", "advice", "mended"), MENDS.values(), ids=MENDS)
def test_mending_the_file(data, advice, mended):
    with pytest.raises(rps.GuideError, match=advice) as caught:
        totals(data)
    assert ("below" in str(caught.value)) == ("below" in advice)
    assert totals(mended) == TWICE


def test_clearing_the_cells_beside_rounds_that_look_like_a_legend():
    with pytest.raises(rps.GuideError, match="clear the cells beside them"):
        totals(SPLIT + LEGEND)
    lines = [*LINES, "A X", "B Y", "C Z"]
    assert totals(SPLIT + LEGEND.replace(b"good", b"")) == [naive.score(lines, p) for p in (1, 2)]


def test_letters_apart_are_named_even_where_a_lookup_is_the_only_block():
    rows = [f"{a},rock,{b}" for a, _, b in LINES]
    with pytest.raises(rps.GuideError, match="line 1: the two letters stand apart"):
        totals(beside(rows, LOOKUP, ",,"))
    assert totals(headed("opponent,,hint", beside(rows, LOOKUP, ",,"))) == TOTALS
    assert totals(beside(["A Y", "B X", "C Z"], ["A,rock,X", "B,paper,Y"], ",,")) == [15, 12]


def test_picking_a_sheet():
    for data in (workbook(Old=GUIDE[::-2] * 2, New=GUIDE), workbook(["New"], Old=[], New=GUIDE)):
        with pytest.raises(rps.GuideError, match="sheet=NAME"):
            totals(data)
        assert totals(data, sheet="New") == TOTALS


def test_saving_the_formulas_values():
    with pytest.raises(rps.GuideError, match="save it"):
        totals(UNSAVED)
    assert totals(with_saved_values(UNSAVED)) == TOTALS


def test_loading_a_tally():
    text = rps.tally(rps.parse_guide(PLAIN.decode())).to_csv()
    with pytest.raises(rps.GuideError, match=r"read_csv\(path, index_col=0\)"):
        rps.parse_guide(text)
    assert rps.summarize(pd.read_csv(io.StringIO(text), index_col=0))["score"].tolist() == TOTALS
