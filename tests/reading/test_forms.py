"""Guides as people save them, and files that must be refused."""

import io

import openpyxl
import pytest

import rpsanalysis as rps
from rpsanalysis import reading
from rpsanalysis.reading import sources

from .. import naive

LINES = ["B Y", "A X", "C Z", "B Y", "B Z", "A Y", "C X", "A X", "C Y", "A Z", "B X", "C Z"]


def saved(form, head="", encoding="utf-8"):
    rows = (form.format(a=line[0], b=line[2], n=n) for n, line in enumerate(LINES, 1))
    return (head + "".join(rows)).encode(encoding)


def workbook(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.create_sheet().append(["A", "X"])
    book.save(file)
    return file.getvalue()


PLAIN = saved("{a} {b}\n")
SAME = {
    "plain": PLAIN,
    "no final newline": PLAIN[:-1],
    "lower case": PLAIN.lower(),
    "byte-order mark": saved("{a} {b}\n", encoding="utf-8-sig"),
    "two files joined": saved("\ufeff{a} {b}\n"),
    "UTF-16": saved("{a} {b}\r\n", encoding="utf-16"),
    "UTF-16, big-endian": saved("{a} {b}\n", "\ufeff", "utf-16-be"),
    "CRLF": saved("{a} {b}\r\n"),
    "CR": saved("{a} {b}\r"),
    "CR CR LF": saved("{a},{b}\r\r\n"),
    "joined": saved("{a}{b}\n"),
    "tabs": saved("{a}\t{b}\n"),
    "no-break space": saved("{a}\xa0{b}\n"),
    "indented, with blank lines": saved("   {a}  {b} \n \n", "\n"),
    "header": saved("{a},{b}\n", "them,me\n"),
    "title": saved("{a} {b}\n", "A plan by Sam\n\n"),
    "Windows-1252": saved("{a};{b}\r\n", "Année 2022;\r\n;\r\n", "cp1252"),
    "row numbers": saved("{n},{a},{b}\n", ",0,1\n"),
    "aligned row numbers": saved("{n:4} {a} {b}\n"),
    "numbered list": saved("{n}. {a} {b}\n"),
    "quoted": saved('"{n}","{a}","{b}"\n', '"","V1","V2"\n'),
    "notes": saved('{a},{b},"try {n}, twice"\n'),
    "code fence": saved("{a} {b}\n", "```text\n") + b"```\n",
    "workbook": workbook(line.split() for line in LINES),
    "workbook, offset": workbook([[], *([None, None, *line.split()] for line in LINES)]),
    "workbook with working": workbook(
        [
            ["input", "them", "me", None, "lookup"],
            *([line, *line.split(), None, "C Y", "a\nnote"] for line in LINES),
            [None, None, None, None, "Total", 57],
        ]
    ),
}

REFUSED = {
    "empty": (b"", None, "no rounds"),
    "login page": (b"Sign in first.\n", None, "no rounds.*Sign in first"),
    "bad hint": (PLAIN + b"A W\n", 13, "W is not X, Y or Z"),
    "bad first line": (b"E Y\n" + PLAIN, 1, "E is not A, B or C"),
    "bad numbered first line": (b"1 E Y\n" + PLAIN, 1, "E is not A, B or C"),
    "half a first line": (b"Z\n" + PLAIN, 1, "one letter where two"),
    "cut short": (PLAIN + b"C", 13, "one letter where two"),
    "swapped": (saved("{b} {a}\n"), 1, "swapped"),
    "swapped, after a note": (saved("fine,{b},{a}\n"), 1, "swapped"),
    "a name first": (saved("Sam,{a},{b}\n"), 1, "only a row number"),
    "lost newline": (b"A XC Y\n" + PLAIN, 1, "more than one round"),
    "one line": (saved("{a} {b} "), 1, "more than one round"),
    "joined by commas": (saved("{a} {b},"), 1, "more than one round"),
    "the same round twice": (PLAIN + b"A,X,A,X\n", 13, "more than one round"),
    "footer": (PLAIN + b"\r\nSum 57\n", 14, "not a round.*Sum 57"),
    "comment": (PLAIN + b"A X # last\n", 13, "text follows"),
    "letters as a header": (b"a,b\n" + PLAIN, 1, "header or a damaged round.*delete"),
    "cell on two lines": (b'A,X,"or\nB Y"\n', 1, "quoted cell"),
    "uniq -c": (b"  4 A X\n  9 B Y\n  2 C Z\n", None, "table of counts"),
    "uniq -c of one pair": (b"2500 A X\n", None, "table of counts"),
    "uniq -c, unsorted": (b"   1 A X\n   2 B Y\n   1 A X\n", None, "table of counts"),
    "value_counts": (b"A,X,9\nB,Y,4\n", None, "table of counts"),
    "counts with an index": (b",them,me,count\n0,A,X,9\n1,B,Y,4\n", None, "table of counts"),
    "long line": (PLAIN + b"A" + b" " * 9_999 + b"X\n" + PLAIN, 13, "10,000 characters"),
    "many headings": (b"Some words\n" * 21 + PLAIN, 21, "20 heading lines"),
    "not UTF-8": (PLAIN + b"A\xa0X\n", 13, "save the file as UTF-8"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 2, "binary"),
    "damaged workbook": (SAME["workbook"][:900], None, "not an .xlsx workbook"),
    "lookup table above the guide": (
        workbook([[], [None, None, "A X"], ["A X", None, "A Y"], ["B X"]]),
        2,
        "right of the guide",
    ),
    "lookup table below the guide": (
        workbook([["A Y"], ["B X", None, "A X"], [None, None, "A Y"]]),
        3,
        "right of the guide",
    ),
}


@pytest.mark.parametrize("data", SAME.values(), ids=SAME)
def test_every_form_gives_the_same_guide(data, tmp_path):
    (tmp_path / "g").write_bytes(data)
    guide = rps.read_guide(tmp_path / "g")
    assert naive.lines_of(guide) == LINES
    assert rps.read_tally(io.BytesIO(data)).equals(rps.tally(guide))


@pytest.mark.parametrize("read", [rps.read_guide, rps.read_tally])
@pytest.mark.parametrize(("data", "line", "cause"), REFUSED.values(), ids=REFUSED)
def test_refusals_name_the_file_the_line_and_the_cause(read, data, line, cause, tmp_path):
    (tmp_path / "g").write_bytes(data)
    with pytest.raises(rps.GuideError, match=cause) as caught:
        read(tmp_path / "g")
    place, message = str(caught.value).split(": ", 1)
    assert place == f"{tmp_path / 'g'}{f', line {line}' if line else ''}"
    assert message.isprintable()
    assert len(message) < 200


def test_what_is_passed_over_is_reported():
    text = "My plan\n" + "A X\n" * 5 + "B Y,risky 1\nC Z,safe\n"
    assert rps.parse_guide(text).attrs["notes"] == [
        'Skipped the heading on line 1: "My plan".',
        'Ignored extra cells on 2 lines, first on line 7: "B Y,risky 1".',
    ]
    assert rps.read_tally(io.BytesIO(PLAIN)).attrs["notes"] == []


def test_just_inside_the_limits():
    assert len(rps.parse_guide("Some words\n" * 20 + "A" + " " * 9_998 + "X")) == 1
    assert len(rps.parse_guide("1 A Y\n2 B X\n3 C Z")) == 3


def test_missing_file_folder_and_wrong_text_mode(tmp_path):
    with pytest.raises(rps.GuideError, match="no such file"):
        rps.read_guide(tmp_path / "absent")
    with pytest.raises(rps.GuideError, match="parse_guide"):
        rps.read_guide("A Y\nB X")
    with pytest.raises(rps.GuideError, match="folder"):
        rps.read_guide(tmp_path)
    with pytest.raises(rps.GuideError, match="binary mode"):
        rps.read_guide(io.TextIOWrapper(io.BytesIO(SAME["UTF-16"]), "utf-8"))


def test_an_endless_line_is_refused_after_one_block():
    class Endless:
        reads = 0

        def read(self, size):
            self.reads += 1
            assert self.reads == 1
            return b"A X " * (size // 4)

    with pytest.raises(rps.GuideError, match="line 1: longer than 10,000"):
        rps.read_tally(Endless())


def test_limits_on_rounds_and_workbooks(monkeypatch):
    monkeypatch.setattr(reading, "MAX_ROUNDS", len(LINES) - 1)
    with pytest.raises(rps.GuideError, match="read_tally"):
        rps.read_guide(io.BytesIO(PLAIN))
    assert rps.read_tally(io.BytesIO(PLAIN)).sum(axis=None) == len(LINES)
    monkeypatch.setattr(sources, "MAX_WORKBOOK", len(SAME["workbook"]))
    with pytest.raises(rps.GuideError, match="save it as CSV"):
        rps.read_tally(io.BytesIO(SAME["workbook"]))
