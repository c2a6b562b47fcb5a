"""Guides as people save them, and files that must be refused."""

import gzip
import io
from itertools import groupby, zip_longest
from unittest.mock import ANY

import pytest

import rpsanalysis as rps
from rpsanalysis.files import read as reading

from .. import naive

LINES = ["B Y", "A X", "C Z", "B Y", "B Z", "A Y", "C X", "A X", "C Y", "A Z", "B X", "C Z"]


def saved(form, head="", encoding="utf-8"):
    rows = (form.format(a=line[0], b=line[2], n=n) for n, line in enumerate(LINES, 1))
    return (head + "".join(rows)).encode(encoding)


def beside(left, right, between):
    rows = zip_longest(left, right, fillvalue="")
    return "".join(f"{a}{between}{b}\n" for a, b in rows).encode()


def counts(form, head="", rows=9):
    return (head + "".join(form.format(a=a, b=b, n=n) for a, b, n in COUNTS[:rows])).encode()


def with_part_2(form, rows=12):
    """Each round, with the shape for part 2 as p in the first alphabet and as s in the second."""
    codes = map(list(naive.WORTH).index, PART_2)
    rounds = zip(LINES[:rows], codes, strict=False)
    return "".join(
        form.format(a=a, b=b, p="ABC"[n], s="XYZ"[n]) for (a, _, b), n in rounds
    ).encode()


def runs(lines):
    return "".join(f"{len(list(run)):7} {line}\n" for line, run in groupby(lines)).encode()


LOOKUP = [f"{pair},{naive.score([pair], 1)}" for pair in naive.PAIRS]
SPLIT_LOOKUP = [row.replace(" ", ",") for row in LOOKUP]
COUNTS = [(pair[0], pair[2], 7 + n * n % 5) for n, pair in enumerate(naive.PAIRS)]
TABLE = "\n".join(LOOKUP).encode() + b"\n"
PART_2 = [naive.shapes(line, 2)[0] for line in LINES]
LONG = naive.lines_of(rps.random_guide(2500, seed=39))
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
    "a short heading": saved("{a} {b}\n", "raw\n"),
    "title": saved("{a} {b}\n", "A plan by Sam\n\n"),
    "Windows-1252": saved("{a};{b}\r\n", "Année 2022;\r\n;\r\n", "cp1252"),
    "row numbers": saved("{n},{a},{b}\n", ",0,1\n"),
    "aligned row numbers": saved("{n:4} {a} {b}\n"),
    "numbered list": saved("{n}. {a} {b}\n"),
    "quoted": saved('"{n}","{a}","{b}"\n', '"","V1","V2"\n'),
    "notes": saved('{a},{b},"try {n}, twice"\n'),
    "code fence": saved("{a} {b}\n", "```text\n") + b"```\n",
    "swapped throughout": saved("{b} {a}\n"),
    "swapped, CRLF and numbered": saved("{n:02},{b},{a}\r\n"),
    "named, after a date": saved("2022-12-{n},{a},{b}\n", "day,opponent,hint\n"),
    "named, hint first": saved('{b};"Lee; Jo";1,5;{a}\n', "Scores\n Hint;who;bet;Opponent\n"),
    "named, with a grade": saved("{a},{b},B,same as C Z\n", "opponent,hint,grade,note\n"),
    "named, over plain lines": saved("{a} {b}\n", "opponent,hint\n"),
    "named, with R's row names": saved('"{n}" "red" "{a}" "{b}"\n', '"team" "opponent" "hint"\n'),
    "Markdown table": saved("| {n} | {a} | {b} |\n", "|  | them | me |\n|--:|:--|:--|\n"),
    "Markdown table, named": saved("{b} | {a}\n", "hint | opponent\n--- | ---\n"),
    "printed by pandas": saved("{n} red team {a} {b}\n", "  colour kind opponent hint\n"),
    "numbered with ones": saved("1. {a} {b}\n"),
    "totals row": saved("{a},{b},{n}\n") + b",,78\n",
    "labelled totals row": saved("{n},{a},{b},7\n") + b"Total,,,84\n",
    "a title that starts with by": saved("{a} {b}\n", "By Sam\nAny year will do\n"),
    "helper columns": saved("{a} {b},{a},{b},{b},{a}{b}\n"),
    "lookup table beside": beside(LINES, LOOKUP, ",,"),
    "lookup table touching": beside(LINES, LOOKUP, ","),
    "part of a lookup table beside": beside(LINES, LOOKUP[:4], ",,"),
    "lookup table from the header on": beside(["input", *LINES], LOOKUP, ",,"),
    "lookup table reaching above": beside(["", "", *LINES], LOOKUP, ",,"),
    "two lookup tables reaching below": beside(LINES, LOOKUP * 2, ",,"),
    "lookup table on the left": beside(LOOKUP + [","] * 3, LINES, ",,"),
    "a headed lookup table": beside(["", *LINES], ["opponent,hint,score", *SPLIT_LOOKUP], ",,"),
    "row numbers headed n": saved("{n},{a},{b}\n", "n,opponent,hint\n"),
    "descending row numbers": "".join(f"{12 - n} {p}\n" for n, p in enumerate(LINES)).encode(),
    "a name first": saved("Sam,{a},{b}\n"),
    "row numbers as floats": saved("{n}.0,{a},{b}\n"),
    "a note on two lines": saved('{a},{b},"one\ntwo"\n'),
    "a blank column between the letters": saved("{a},,{b},ok\n"),
    "split again, in two columns": saved("{a},{b},{a},{b}\n"),
    "part 2's shape": with_part_2("{a},{b},{p}\n"),
    "part 2's shape, after a score": with_part_2("{a},{b},4,{s}\n"),
    "part 2's round": with_part_2("{a} {b},{a} {s}\n"),
    "part 2's round, split": with_part_2("{a},{b},,{a},{s}\n"),
    "part 2's shape in both alphabets": with_part_2("{a} {b},{s},{p}\n"),
    "a letter renamed": "".join(f"{p[0]},{p[2]},{chr(ord(p[2]) - 23)}\n" for p in LINES).encode(),
}

REFUSED = {
    "headed, with other rounds beside": (
        beside(["opponent,hint", *(p.replace(" ", ",") for p in LINES)], ["", *LONG[:12]], ",,"),
        2,
        "second block",
    ),
    "a translation": (beside(LONG, [f"A {p[2]}" for p in LONG], ","), 1, "second block"),
    "part 2's shape on the left": (with_part_2("{p},4,{a},{b}\n"), None, "column 1 could also"),
    "part 2's shape between": (with_part_2("{a},{s},{b}\n"), None, "column 3 could also"),
    "part 2's round on the left": (with_part_2("{a} {s},{a} {b}\n"), 1, "second block"),
    "part 2's shape on nine rows": (with_part_2("{a},{b},{s}\n", 9), None, "column 3 could also"),
    "part 2's shape but for one row": (
        with_part_2("{a},{b},{s}\n") + b"B,Y,Z\n",
        None,
        "column 3 could also",
    ),
    "part 2's shape after another letter": (with_part_2("{a} {b},A {s}\n"), 1, "second block"),
    "one round and its double": (b"A X,A X\n", 1, "more than one round"),
    "a spare column": (saved("A,{a},{b}\n"), None, "column 1 could also"),
    "the example above": (
        b"A,Y,ok\nB,X,ok\nC,Z,ok\n\n" + saved("{a},{b},ok\n"),
        None,
        "1 to 3 are set off",
    ),
    "empty": (b"", None, "no rounds"),
    "login page": (b"Sign in first.\n", None, "no rounds.*Sign in first"),
    "bad hint": (PLAIN + b"A W\n", 13, "W is not X, Y or Z"),
    "bad first line": (b"E Y\n" + PLAIN, 1, "E is not A, B or C"),
    "bad numbered first line": (b"1 E Y\n" + PLAIN, 1, "E is not A, B or C"),
    "half a first line": (b"Z\n" + PLAIN, 1, "one letter where two"),
    "cut short": (PLAIN + b"C", 13, "one letter where two"),
    "swapped on one line": (PLAIN + b"X A\n", 13, "swapped on this line only"),
    "swapped on the first line": (b"X A\n" + PLAIN, 1, "swapped on this line only"),
    "both first letters wrong": (b"D W\n" + PLAIN, 1, "D is not A, B or C"),
    "a dash in the first round": (b"A-Y\n" + PLAIN, 1, "damaged round"),
    "a note on the first round": (b"A Yes\n" + PLAIN, 1, "text follows"),
    "a word for a letter": (b"Rock Y\n" + PLAIN, 1, "damaged round"),
    "two first rounds, joined": (b"axby\n" + PLAIN, 1, "more than one round"),
    "a stray letter": (b"aq y\n" + PLAIN, 1, "damaged round"),
    "a letter between": (b"aqy\n" + PLAIN.lower(), 1, "damaged round"),
    "both letters in one named cell": (b"n,opponent,hint\n1,A,X\n2,AX,\n", 3, "same way"),
    "a short second block, touching": (b"A Y,B X\nC Z,A X\n", 1, "second block"),
    "a letter among lookup rows": (beside(LINES, [*LOOKUP[:8], "B"], ","), 1, "second block"),
    "a legend above": (b"A,X,Rock\nB,Y,Paper\nC,Z,Scissors\n\n" + PLAIN, None, "1 to 3 .* legend"),
    "a legend below": (PLAIN + b"\nA,X,Rock,1\nB,Y,Paper,2\nC,Z,Scissors,3", None, "14 to 16"),
    "points by pair": (counts("{a},{b},{n}00\n", "opponent,hint,score\n"), None, "table of counts"),
    "a second header": (saved("{n},{a},{b}\n", ",opponent,hint\n") * 2, 14, "not a round"),
    "a bare total": (PLAIN + b"57", 13, "if it is a total, delete"),
    "Cyrillic": ("\u0410 \u0425\n".encode() + PLAIN, 1, "another alphabet"),
    "glued to a title": (b"Day twoC Z\n" + PLAIN, 1, "at the end of other text"),
    "damaged under a header": (b"who,opponent,hint\nSam,rock,paper\nJo,A,X\n", 2, "not a round"),
    "half a round after one": (PLAIN + b"A,Y,B\n", 13, "one letter"),
    "source code": (b"var s = `" + PLAIN, 1, "source code.*only the rounds"),
    "source code, seen at the end": (b"data = [\n" + saved('"{a} {b}",\n') + b"];", 14, "source"),
    "source code, on one line": (saved("{a} {b}\\n"), 1, "source code"),
    "gzip": (gzip.compress(PLAIN), 1, "gzip"),
    "HTML": (b"<!DOCTYPE html>\n<pre>\n" + PLAIN, 1, "HTML"),
    "RTF": (b"{\\rtf1\\ansi\n" + saved("{a} {b}\\par\n"), 1, "RTF"),
    "a tally": (b"opponent,X,Y,Z\nA,5,1,3\nB,2,0,4\n", None, "tally.*read_csv"),
    "lost newline": (b"A XC Y\n" + PLAIN, 1, "more than one round"),
    "one line": (saved("{a} {b} "), 1, "more than one round"),
    "joined by commas": (saved("{a} {b},"), 1, "more than one round"),
    "the same round twice": (PLAIN + b"A,X,A,X\n", 13, "one letter"),
    "footer": (PLAIN + b"\r\nSum 57\n", 14, "not a round.*Sum 57"),
    "comment": (PLAIN + b"A X # last\n", 13, "text follows"),
    "letters as a header": (b"a,b\n" + PLAIN, 1, "header or a damaged round.*delete"),
    "cell on two lines": (b'A,X,"or\nB Y"\n', 1, "in other text"),
    "uniq -c": (b"  4 A X\n  9 B Y\n  2 C Z\n", None, "table of counts"),
    "uniq -c of one pair": (b"2500 A X\n", None, "table of counts"),
    "uniq -c, unsorted": (b"   1 A X\n   2 B Y\n   1 A X\n", None, "table of counts"),
    "uniq -c of a long guide": (runs(LONG), None, "table of counts"),
    "uniq -c that counts 1, 2": (runs(["A X", "B Y", "B Y"]), None, "table of counts"),
    "uniq -c under a title": (b"My day two\n" + runs(["A X", "A X", "B Y"]), None, "of counts"),
    "counts of 2 and 3": (b"2 A Y\n3 B X\n", None, "table of counts"),
    "counts first, by another name": (counts("{n},{a},{b}\n", "k,them,me\n", 6), None, "of counts"),
    "second block, swapped and joined": (b"XA,,YB\nZC,,XA\n" * 3 + b"XA,,ZC\n", 1, "second block"),
    "counts with a payoff": (counts("{a},{b},{n},4\n"), None, "table of counts"),
    "counts that rise": (b"count,opponent,hint\n1,A,X\n2,B,Y\n", None, "table of counts"),
    "counts that equal the points": (b"opponent,hint,count\nA,Y,8\n", None, "table of counts"),
    "counts in groups": (
        b"team,opponent,hint,count\nred,A,X,5\nred,B,Y,2\nblue,A,X,3\nblue,B,Y,9\n",
        None,
        "table of counts",
    ),
    "shares": (counts("{a},{b},0.{n:02}\n", "them,me,p\n"), None, "table of counts"),
    "percentages": (counts("{a};{b};{n},5%\n"), None, "table of counts in column 3"),
    "a spreadsheet's pivot": (
        counts("{a} {b},{n}\n", "Labels,Count of Round\n", 3),
        None,
        "counts",
    ),
    "counts under spaced headings": (b"freq them me\n3 A Y\n3 A Y\n", None, "table of counts"),
    "lookup table above": (TABLE + b"\n" + PLAIN, None, "lines 1 to 9 .* lookup"),
    "lookup table below": (PLAIN * 99 + b"\n" + TABLE + b",,\n" * 999, None, "1190 to 1198"),
    "lookup table straight below": (PLAIN + TABLE, None, "lines 13 to 21"),
    "lookup table below scores": (saved("{a},{b},1\n") + b"\n" + TABLE, None, "lines 14 to 22"),
    "second block": (beside(LONG[:60], LONG[60:120], ",,"), 1, "second block"),
    "short second block": (beside(LONG, LINES, ",,"), 1, "second block"),
    "second block, late": (beside(LONG, [""] * 500 + LONG[::-1], ",,"), 501, "second block"),
    "second block, sorted": (beside(sorted(LONG), sorted(LONG)[::-1], ",,"), ANY, "second block"),
    "second block in one row": (b"A X,," + ",".join(LONG[:50]).encode(), 1, "more than one"),
    "a stray round": (saved("{a} {b},,\n") + b",,A X\n", 13, "outside the guide's columns"),
    "a number for a round": (saved("{a} {b},,\n") + b"7,,A X\n", 13, "not a round"),
    "value_counts": (counts("{a},{b},{n}\n"), None, "table of counts"),
    "counts with an index": (b",them,me,count\n0,A,X,9\n1,B,Y,4\n", None, "table of counts"),
    "many headings": (b"Some words\n" * 21 + PLAIN, 21, "20 heading lines"),
    "not UTF-8": (PLAIN + b"A\xa0X\n", 13, "save the file as UTF-8"),
    "an error in the first round": (b"#N/A,#N/A\n" + saved("{a},{b}\n"), 1, "spreadsheet's error"),
    "lookup table in the middle": (PLAIN + b"\n" + TABLE + b"\n" + PLAIN, None, "lines 14 to 22"),
    "lookup table, double-spaced": (
        (saved("{a} {b},1\n") + b"\n" + TABLE).replace(b"\n", b"\r\r\n"),
        None,
        "lookup table",
    ),
    "the delimiter changes": (
        saved("1,Sam,{a},{b}\n", "day,who,opponent,hint\n") + b"2;Sam;A;X\n",
        14,
        "outside the guide's columns",
    ),
    "a second guide lower down": (saved("{a},{b},,,\n") + saved(",,,{a},X\n"), 13, "outside"),
    "counts by group, named n": (b"team,them,me,n\nr,A,X,5\nr,B,Y,2\nb,A,X,3\n", None, "counts"),
    "counts past a blank column": (counts("{a},{b},,{n}\n"), None, "table of counts"),
    "run lengths, unnamed": (
        "".join(f"{line},{len(list(run))}\n" for line, run in groupby(LONG)).encode(),
        None,
        "table of counts",
    ),
    "words for letters, and a short list": (
        beside(["rock-paper"] * 30, ["A Y", "B Z"], ",,"),
        None,
        "rounds here that were not read",
    ),
    "two blocks, both headed": (
        beside(["opponent,hint", "A,X", "A,X"], ["opponent,hint", "B,Y", "C,Z"], ",,"),
        2,
        "second block",
    ),
    "a second guide lower down, in tabs": (
        saved("{a} {b}\t\t\n") + saved("\t\tA {b}\n"),
        13,
        "outside",
    ),
    "a lookup below that something touches": (
        saved(",{a} {b},\n") + b"\n" + beside([f"pair,{p}" for p in naive.PAIRS], ["see"] * 3, ","),
        None,
        "lines 14 to 22",
    ),
    "a very wide table": (b"A X," * 20_000, None, "20,001 cells wide"),
    "a long cell": (PLAIN + b"A X," + b"w" * 140_000, 13, "longer than 131,072"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 2, "binary"),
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
    assert line is ANY or place == f"{tmp_path / 'g'}{f', line {line}' if line else ''}"
    assert message.isprintable()
    assert len(message) < 230


def test_what_is_passed_over_is_reported():
    text = "My plan\n" + "A X\n" * 5 + "\tlost\nB Y\trisky\t\tC X\n\tlost\nC Z\tsafe\n"
    assert rps.parse_guide("title\there\n" + text).attrs["notes"] == [
        "Read the rounds in column 1.",
        'Skipped the heading on line 1: "title here".',
        'Skipped the heading on line 2: "My plan".',
        "Found cells but no round on lines 8 and 10.",
        "Passed over 1 round in column 4: a short list that stands apart.",
        "Passed over the cells in column 2.",
    ]
    assert rps.read_tally(io.BytesIO(PLAIN)).attrs["notes"] == []


@pytest.mark.parametrize(
    "text",
    [
        "A,Y,8\nB,X,1\nC,Z,6",
        beside(["A Y", "B X", "C Z"], LOOKUP, ",,").decode(),
        "A Y;1;3;4;4\nB X;1;0;1;5\nC Z;1;6;7;12",
    ],
)
def test_the_example_with_its_working(text):
    assert naive.lines_of(rps.parse_guide(text)) == ["A Y", "B X", "C Z"]


@pytest.mark.parametrize("form", ["{a},{b},{s}\n", "{a} {b},,{a} {s}\n"])
def test_ten_rows_of_part_2_are_passed_over_with_a_note(form):
    notes = rps.read_guide(io.BytesIO(with_part_2(form, 10))).attrs["notes"]
    assert notes[-1].endswith("column 3: the working for part 2.")


def test_five_rows_show_that_a_column_only_renames_a_letter():
    rows = SAME["a letter renamed"].decode().splitlines()
    assert len(rps.parse_guide("\n".join(rows[:5]))) == 5
    with pytest.raises(rps.GuideError, match="column 3 could also"):
        rps.parse_guide("\n".join(rows[:4]))


def test_games_of_three_open_and_their_blank_rows_are_counted():
    games = [LINES[:3], ["A X", "B Y", "C Z"], LINES[3:6]]
    guide = rps.parse_guide("\n".join("".join(f"{p},ok\n" for p in game) for game in games))
    assert (len(guide), guide.attrs["notes"][-1]) == (9, "Skipped 2 blank rows.")


def test_notes_on_three_rounds_in_mid_guide_are_no_legend():
    assert len(rps.parse_guide("C X\nC X\nA X,good\nB Y,good\nC Z,good\nC X")) == 6


def test_a_helper_column_may_translate_the_round():
    played = {pair: f"{pair[0]} {'XYZ'[n * 5 % 3]}" for n, pair in enumerate(naive.PAIRS)}
    text = "opponent,hint\n" + "".join(f"{line[0]},{line[2]},{played[line]}\n" for line in LONG)
    assert naive.lines_of(rps.parse_guide(text)) == LONG


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize("rounds", [1, 2, 3, 9, 12, 200])
def test_to_csv_of_any_guide_opens(rounds, index):
    for seed in range(8):
        guide = rps.random_guide(1000, seed=seed).sample(rounds, random_state=seed)
        scored = rps.score_rounds(guide, 2, points=rps.Points(outcomes=(-1, 0, 1)))
        for table in (guide, guide[["hint", "opponent"]], rps.score_rounds(guide), scored):
            read = rps.parse_guide(table.to_csv(index=index))
            assert naive.lines_of(read) == naive.lines_of(guide)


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


def test_an_endless_line_is_refused_after_one_chunk():
    class Endless:
        reads = 0

        def read(self, size):
            self.reads += 1
            assert self.reads == 1
            return b"A X " * (size // 4)

    with pytest.raises(rps.GuideError, match="longer than 500,000"):
        rps.read_tally(Endless())


def test_the_limit_on_rounds(monkeypatch):
    monkeypatch.setattr(reading, "MAX_ROUNDS", len(LINES) - 1)
    with pytest.raises(rps.GuideError, match="read_tally"):
        rps.read_guide(io.BytesIO(PLAIN))
    assert rps.read_tally(io.BytesIO(PLAIN)).to_numpy().sum() == len(LINES)
