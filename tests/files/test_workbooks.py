import io
import re
import warnings
import zipfile
from itertools import zip_longest

import openpyxl
import pytest

import rpsanalysis as rps
from rpsanalysis.files import workbooks

from .. import naive
from .test_forms import LINES

GUIDE = [line.split() for line in LINES]
EXAMPLE = [["A Y"], ["B X"], ["C Z"]]
LOOKUP = [[pair, naive.score([pair], 1)] for pair in naive.PAIRS]
WITH_PAIRS = list(zip_longest(LINES, naive.PAIRS))


def workbook(hidden=(), **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def with_saved_values(data):
    """What a spreadsheet would store for formulas that are just a string, such as ="A"."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            formula = rb'><f>"(\w*)"</f><v ?(?:/>|></v>)'
            new.writestr(name, re.sub(formula, rb' t="str"><f>"\1"</f><v>\1</v>', old.read(name)))
    return file.getvalue()


def read(data, **options):
    return naive.lines_of(rps.read_guide(io.BytesIO(data), **options))


SAME = {
    "two columns": workbook(Input=GUIDE),
    "offset": workbook(Input=[[], *([None, None, *row] for row in GUIDE)]),
    "named": workbook(Input=[["hint", "note", "opponent"], *([b, "so, so", a] for a, b in GUIDE)]),
    "working alongside": workbook(
        Input=[
            ["input", "them", "me", None, "lookup"],
            *([line, *line.split(), None, pair, "a\nnote", "=1+1"] for line, pair in WITH_PAIRS),
            [None, None, None, None, "Total", "=SUM(G:G)"],
        ]
    ),
    "hidden first sheet": workbook(["Example"], Example=EXAMPLE, Input=GUIDE),
    "example first": workbook(Example=EXAMPLE, Input=GUIDE),
    "labels and a helper sheet": workbook(Input=[["Round", *row] for row in GUIDE], Wins=EXAMPLE),
    "legend on the left": workbook(
        Input=[["A", "Rock", None, *GUIDE[0]], *([None] * 3 + row for row in GUIDE[1:])]
    ),
    "cover sheet": workbook(Cover=[["Day 2"], ["=TODAY()"], ["A", "rock"]], Input=GUIDE),
    "repeated": workbook(Points=LOOKUP, One=GUIDE, Two=[[line] for line in LINES]),
    "repeated, with a footer": workbook(One=GUIDE, Two=[*GUIDE, ["Total", 57]]),
    "counts on another sheet": workbook(Input=GUIDE, Pivot=[["A X", 2], ["B Y", 2]]),
    "saved formulas": with_saved_values(
        workbook(Input=[*GUIDE[:5], *([f'="{a}"', b] for a, b in GUIDE[5:]), ['=""', '=""']])
    ),
}
REFUSED = {
    "two guides": (workbook(One=GUIDE, Two=GUIDE[::-1]), '"One" and "Two".*--sheet'),
    "a trial and the whole": (workbook(Trial=GUIDE[:8], Full=GUIDE), "different guides"),
    "the guide in one cell": (workbook(Input=[["\n".join(LINES)]], Trial=GUIDE[:8]), "not read"),
    "a sheet that does not read": (workbook(Input=[["rock"]] * 9, Wins=EXAMPLE), "not read.*Input"),
    "an error": (workbook(Input=[["#N/A", "#N/A"], *GUIDE]), "line 1: .*error"),
    "a damaged second guide": (workbook(Example=EXAMPLE, Input=[*GUIDE, ["A", "Q"]]), "line 13"),
    "a damaged first guide": (workbook(Input=[*GUIDE, ["A"]], Example=EXAMPLE), 'line 13.*"Input"'),
    "unsaved formula": (workbook(Input=[*GUIDE, ["=A1", "=B1"]]), "line 13: a formula.*save it"),
    "unsaved first round": (workbook(Input=[["=A2", "=B2"], *GUIDE]), "line 1: a formula"),
    "only unsaved formulas": (workbook(Input=[["=1"]] * 3), "line 1: a formula"),
    "hidden guide": (workbook(["Input"], Cover=[["Hello"]], Input=GUIDE), "hidden.*Input"),
    "a stray round": (workbook(Input=[*EXAMPLE, [None, None, "A Y"]]), "line 4.*outside"),
    "damaged": (workbook(Input=GUIDE)[:900], "not an .xlsx workbook"),
}


@pytest.mark.parametrize("data", SAME.values(), ids=SAME)
def test_every_form_gives_the_same_guide(data):
    assert read(data) == LINES


@pytest.mark.parametrize(("data", "cause"), REFUSED.values(), ids=REFUSED)
def test_refusals(data, cause):
    with pytest.raises(rps.GuideError, match=cause):
        read(data)


def test_a_wrong_stated_size_loses_no_round():
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(SAME["two columns"])) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'ref="A1:B12"', b'ref="A1:B5"'))
    assert read(file.getvalue()) == LINES


def test_picking_a_sheet(tmp_path):
    data = workbook(["Old"], Example=EXAMPLE, Input=GUIDE, Old=GUIDE[:2])
    assert read(data, sheet="input") == LINES
    assert read(data, sheet="Old") == LINES[:2]
    assert rps.read_tally(io.BytesIO(data), sheet="Input").attrs["notes"] == [
        'Read the rounds in columns 1 and 2 of the sheet "Input".'
    ]
    assert rps.summarize_files([io.BytesIO(data)], sheet="Example")["score"].tolist() == [15, 12]
    with pytest.raises(rps.GuideError, match='"Other"; it has "Example", "Input" and "Old"'):
        read(data, sheet="Other")
    with pytest.raises(rps.GuideError, match=r"not an \.xlsx"):
        read(b"A Y", sheet="Input")


def test_the_callers_warning_filters_stay_as_they_were():
    before = list(warnings.filters)
    read(SAME["two columns"])
    assert warnings.filters == before


def test_the_limit_on_size(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_WORKBOOK", len(SAME["two columns"]))
    with pytest.raises(rps.GuideError, match="save it as CSV"):
        read(SAME["two columns"])


def test_a_far_cell_that_is_only_formatted_changes_nothing():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Sheet=GUIDE)))
    book.active["XFD100000"].number_format = "0.00"
    book.save(file := io.BytesIO())
    assert read(file.getvalue()) == LINES


@pytest.mark.parametrize("member", ["xl/workbook.bin", "content.xml"], ids=["xlsb", "ods"])
def test_another_kind_of_workbook_is_told_how_to_save(member):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(member, "A Y")
    with pytest.raises(rps.GuideError, match=r"save it as \.xlsx or CSV"):
        read(file.getvalue())
