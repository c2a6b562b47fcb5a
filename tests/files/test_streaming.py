"""Past the opening, text streams. It must give what a line-by-line reading gives."""

import io
import re
import tracemalloc
from itertools import product
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rpsanalysis as rps
from rpsanalysis.files import delimited, plain, sources
from rpsanalysis.files import read as reading

from .. import naive
from .test_forms import LONG, LOOKUP

FORMS = ["{a} {b}", "{a},{b}", "{a}\t{b}", "{a}{b}", "  {a}  {b} ", '"{a}";"{b}"', "{a}\xa0{b}"]
FORMS += ["{n} {a} {b}", "", "  ", ";"]
BAD = ["A", "D X", "A W", "X A", "A XB Y", "A X B Y", "A,X,B,Y", "Total", "A-X", "@ X", "A [", "7"]


def line_by_line(text):
    """The rounds, or the number of the first bad line. It knows the forms above, and no others."""
    rounds = []
    for number, line in enumerate(re.split("\r\n|\r|\n", text), 1):
        line = re.sub(r"^\d+ (?=.*\S)", "", line)
        letters = "".join(c for c in line.upper() if not c.isspace() and c not in ",;|\"'")
        if len(letters) == 2 and " ".join(letters) in naive.PAIRS:
            rounds.append(" ".join(letters))
        elif letters:
            return number
    return rounds


def read(data, chunk_size, opening=1):
    """The rounds, or the line that the refusal names, or else its message."""
    with (
        mock.patch.object(sources, "CHUNK_SIZE", chunk_size),
        mock.patch.object(reading, "OPENING", opening),
        mock.patch.object(delimited, "WHOLE_ROWS", 0),
    ):
        try:
            guide = rps.read_guide(io.BytesIO(data))
        except rps.GuideError as error:
            return int(line[1]) if (line := re.search(r"line (\d+):", str(error))) else str(error)
        assert rps.read_tally(io.BytesIO(data)).equals(rps.tally(guide))
        return naive.lines_of(guide)


@st.composite
def texts(draw):
    text, bad = "A X\n" * 32, draw(st.sampled_from([*BAD, *[""] * 20]))
    for _ in range(draw(st.integers(1, 5))):
        form, end = draw(st.sampled_from(FORMS)), draw(st.sampled_from(["\n", "\r\n", "\r"]))
        pairs = draw(st.lists(st.sampled_from(naive.PAIRS), max_size=25))
        lines = "".join(form.format(a=p[0], b=p[2], n=n) + end for n, p in enumerate(pairs))
        text += lines.lower() if draw(st.booleans()) else lines
        if draw(st.booleans()):
            text, bad = text + bad + end, ""
    return text.rstrip() if draw(st.booleans()) else text


@settings(max_examples=300)
@given(texts(), st.integers(4, 120), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_mix_of_plain_forms_at_any_chunk_size(text, chunk_size, encoding):
    assert read(text.encode(encoding), chunk_size) == line_by_line(text)


@pytest.mark.parametrize("form", ["{} {}\n", "{} {}\r\n"])
def test_any_one_changed_byte_gives_the_same_rounds_or_a_refusal(form):
    clean = "".join(form.format(*line.split()) for line in LONG[:60]).encode()
    for position, value in product(range(116, 126), set(range(256)) - set(b"0123456789")):
        data = clean[:position] + bytes([value]) + clean[position + 1 :]
        expected, found = line_by_line(data.decode(errors="replace")), read(data, 40)
        assert found == expected or (value in b",;|\t" and isinstance(found, int)), data


PIECES = [b" ", b"   ", b"7", b"000120", b".", b"A", b"y", b"B Z", b"-", b"\t", b"\0", b"\r", b"\n"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*PIECES, b"\r\n", b"C X\n"]), max_size=12).map(b"".join))
def test_lines_are_judged_alike_together_and_one_by_one(text):
    one_by_one = [plain._kind_of_line(line) for line in (text + b"\n").splitlines()]
    assert plain._kinds_of_lines(text + b"\n").tolist() == one_by_one


def test_a_lone_cr_among_crlf_loses_nothing():
    assert read(b"A X\r\nB Y\r?C Z\r\n", 100) == 3


def test_a_changed_byte_in_a_large_guide():
    file = io.BytesIO()
    rps.write_guide(rps.random_guide(400_000, seed=1), file)
    clean, edge = file.getvalue(), sources.CHUNK_SIZE
    for position in [0, 6, *range(edge - 2, edge + 4), 3 * edge, len(clean) - 1]:
        with pytest.raises(rps.GuideError, match=f"line {position // 4 + 1}:"):
            rps.read_tally(io.BytesIO(clean[:position] + b"?" + clean[position + 1 :]))


TABLES = {
    "notes": "{a},{b},note {n}\n",
    "one cell, swapped": "day {n};{b} {a}\r\n",
    "notes on two lines": '{a},{b},"first\nsecond {n}"\n',
    "a copy": "{a}\t{b}\t{a}{b}\n",
    "blank rows": "{a},{b},ok\n,,\n",
}


def table(form, lines=LONG[:600]):
    return "".join(form.format(a=line[0], b=line[2], n=n) for n, line in enumerate(lines))


@pytest.mark.parametrize("chunk_size", [997, 1500])
@pytest.mark.parametrize("form", TABLES.values(), ids=TABLES)
def test_a_table_streams(form, chunk_size):
    assert read(table(form).encode(), chunk_size) == LONG[:600]


@pytest.mark.parametrize(
    ("late", "expected"),
    [
        ("A,Q,typo\n", 601),
        ("1,2,numbers\n" * 200, 601),
        (",,,A,X\n", 601),
        ("A;X;other delimiter\n", 601),
        (",,see A X\n", 601),
        ('A,X,"open\nB,Y,closed"\n', 601),
        (table("{a},{b},,B {b}\n", LONG[:3]) + table("{a},{b},,C Z\n", LONG[:3]), 601),
        ("\n" + "\n".join(LOOKUP).replace(" ", ",") + "\n\n", "lines 602 to 610"),
        ('A,X,"open\nb,y,closed"\n', 601),
        ('A,X,"never closed\n', 601),
        ("A,X,note,b,y\n", 601),
    ],
)
def test_a_late_fault_in_a_table_is_found_on_its_line(late, expected):
    found = read((table(TABLES["notes"]) + late + table(TABLES["notes"])).encode(), 1000)
    assert found == expected or expected in found


def test_the_example_below_a_long_table_is_a_doubt():
    text = table(TABLES["notes"]) + "\nA,Y,\nB,X,\nC,Z,\n"
    assert "lines 602 to 604 are set off" in read(text.encode(), 1000)


@pytest.mark.parametrize(
    "pairs", [naive.PAIRS, naive.PAIRS * 2, sorted(naive.PAIRS * 2), ["A X", "B Y", "C Z"]]
)
def test_a_lookup_directly_below_a_long_table_is_refused_as_below_a_short_one(pairs):
    text = (table("game {n},{a},{b},\n") + table(",{a},{b},worth {n}\n", pairs)).encode()
    assert f"lines 601 to {600 + len(pairs)} look like a l" in read(text, 1000)


def test_a_late_row_without_a_round_is_noted(monkeypatch):
    monkeypatch.setattr(sources, "CHUNK_SIZE", 1000)
    monkeypatch.setattr(reading, "OPENING", 1000)
    monkeypatch.setattr(delimited, "WHOLE_BYTES", 1000)
    rounds = table(TABLES["notes"])
    notes = rps.parse_guide(f"{rounds},,total\n{rounds}\n,,\n{rounds}").attrs["notes"]
    assert notes[-2:] == ["Found cells but no round on line 601.", "Skipped 2 blank rows."]


WIDE = "game {n},{a},{b}," + "word " * 42 + "\n"


@pytest.mark.parametrize("rounds", [2500, 9900])
@pytest.mark.parametrize(
    ("late", "cause"),
    [(table(",{a},{b},worth {n}\n", naive.PAIRS), "lookup table"), ("1,A,X,,by\n" * 5, "second")],
    ids=["lookup", "spare rounds"],
)
def test_a_guide_of_real_size_is_judged_whole_however_wide(rounds, late, cause):
    before, after = table(WIDE, (LONG * 4)[:rounds]), table(WIDE, LONG[:50])
    assert len(rps.parse_guide(before + after)) == rounds + 50
    with pytest.raises(rps.GuideError, match=cause):
        rps.parse_guide(before + late + after)


def test_very_wide_rows_stream_once_the_limit_on_bytes_is_reached(monkeypatch):
    monkeypatch.setattr(delimited, "WHOLE_BYTES", 1_000_000)
    file = io.BytesIO(table("{a},{b}," + "word " * 400 + "\n", LONG).encode())
    next(reading.stream_rounds(file, None, []))
    assert file.tell() < 1_000_000 + sources.CHUNK_SIZE


@pytest.mark.parametrize("line", [b"A Y\n", b"A,Y,a note\n"])
def test_memory_does_not_grow_with_the_file(line, tmp_path):
    peaks = []
    for megabytes in (2, 20):
        (tmp_path / "g").write_bytes(line * (megabytes * 10**6 // len(line)))
        tracemalloc.start()
        rps.read_tally(tmp_path / "g")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < peaks[0] + 1_000_000
