"""The fast routes accept what a line-by-line reading accepts, and nothing more."""

import io
import re
from itertools import product
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rpsanalysis as rps
from rpsanalysis.files import blocks, sources

from .. import naive

FORMS = ["{a} {b}", "{a},{b}", "{a}\t{b}", "{a}{b}", "  {a}  {b} ", '"{a}";"{b}"', "{a}\xa0{b}"]
FORMS += ["{n} {a} {b}", "{a},{b},note {n}", "", "  ", ";"]
BAD = ["A", "D X", "A W", "X A", "A XB Y", "A X B Y", "A,X,B,Y", "Total", "A-X", "@ X", "A [", "7"]


def line_by_line(text):
    """The rounds, or the number of the first bad line. It knows the forms above, and no others."""
    rounds = []
    for number, line in enumerate(re.split("\r\n|\r|\n", text), 1):
        line = re.sub(r"^\d+ (?=.*\S)|,note \d+$", "", line, flags=re.IGNORECASE)
        letters = "".join(c for c in line.upper() if not c.isspace() and c not in ",;|\"'")
        if len(letters) == 2 and " ".join(letters) in naive.PAIRS:
            rounds.append(" ".join(letters))
        elif letters:
            return number
    return rounds


def read(data, block_size):
    with mock.patch.object(sources, "BLOCK_SIZE", block_size):
        try:
            guide = rps.read_guide(io.BytesIO(data))
        except rps.GuideError as error:
            return int(re.search(r"line (\d+):", str(error))[1])
        assert rps.read_tally(io.BytesIO(data)).equals(rps.tally(guide))
        return naive.lines_of(guide)


@st.composite
def texts(draw):
    text, bad = "A X\nA X\n", draw(st.sampled_from([*BAD, *[""] * 20]))
    for _ in range(draw(st.integers(1, 5))):
        form, end = draw(st.sampled_from(FORMS)), draw(st.sampled_from(["\n", "\r\n", "\r"]))
        pairs = draw(st.lists(st.sampled_from(naive.PAIRS), max_size=25))
        lines = "".join(form.format(a=p[0], b=p[2], n=n) + end for n, p in enumerate(pairs))
        text += lines.lower() if draw(st.booleans()) else lines
        if draw(st.booleans()):
            text, bad = text + bad + end, ""
    return text.rstrip() if draw(st.booleans()) else text


@settings(max_examples=400)
@given(texts(), st.integers(4, 120), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_mix_of_forms_at_any_block_size(text, block_size, encoding):
    assert read(text.encode(encoding), block_size) == line_by_line(text)


@pytest.mark.parametrize("form", ["{} {}\n", "{},{}\n", "{} {}\r\n", "{}{}\n", " {}  {}\n\n"])
def test_any_one_changed_byte_across_a_block_edge(form):
    lines = naive.lines_of(rps.random_guide(40, seed=1))
    clean = "".join(form.format(*line.split()) for line in lines).encode()
    for place in range(74, 86):
        for value in set(range(128)) - set(b"0123456789") | {0x80, 0xA0, 0xC1, 0xFF}:
            data = clean[:place] + bytes([value]) + clean[place + 1 :]
            expected, found = line_by_line(data.decode(errors="replace")), read(data, 80)
            assert found == expected, data


NOTES = st.text("abxyABXZdew é字\xa0,;\t.1", max_size=14)


@settings(max_examples=300)
@given(
    st.sampled_from(["A,Y,first\n", "opponent,hint,note\n", "Y;A\n"]),
    st.lists(st.tuples(st.sampled_from(["A,Y,", "c,z,", "Z;B;", ",,", ""]), NOTES), max_size=6),
)
def test_cutting_prose_down_changes_no_verdict(head, rows):
    data = (head + "A,Y\n" * ("hint" in head) + "".join(f"{a}{b}\n" for a, b in rows)).encode()

    def outcome():
        try:
            guide = rps.read_guide(io.BytesIO(data))
        except rps.GuideError as error:
            return str(error)
        return naive.lines_of(guide), guide.attrs["notes"]

    quick = outcome()
    with mock.patch.object(blocks, "_without_prose", lambda block, columns: block):
        assert outcome() == quick


@pytest.mark.parametrize("line", [b"B Y\n", b"B Y\r\n"])
def test_every_byte_of_a_line_is_checked_in_a_long_block(line):
    for place, value in product(range(len(line)), b"@DW[!"):
        damaged = line[:place] + bytes([value]) + line[place + 1 :]
        with pytest.raises(rps.GuideError, match=r"line 3000[12]:"):
            rps.read_tally(io.BytesIO(line * 30_000 + damaged + line))


def test_a_changed_byte_in_a_large_guide():
    file = io.BytesIO()
    rps.write_guide(rps.random_guide(2_700_000, seed=1), file)
    clean, edge = file.getvalue(), sources.BLOCK_SIZE
    for place in [*range(8), *range(edge - 4, edge + 4), 2 * edge, 5 * edge, len(clean) - 1]:
        with pytest.raises(rps.GuideError, match=f"line {place // 4 + 1}:"):
            rps.read_tally(io.BytesIO(clean[:place] + b"?" + clean[place + 1 :]))


@pytest.mark.parametrize("head", ["", "\ufeff", "them me\n"])
@pytest.mark.parametrize("form", ["A X\n", "b,y\n", "C Z\r\n", "AY\n", " A  X\n\nb y\n", "7 B Z\n"])
def test_regular_guides_stay_off_the_slow_route(head, form):
    data = (head + form * 1000).rstrip().encode()
    with mock.patch.object(blocks, "_line_by_line", side_effect=AssertionError):
        assert read(data, 512) == line_by_line(form * 1000)


def test_two_threads_keep_the_order_and_the_line_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "BLOCK_SIZE", 64)
    guide = rps.random_guide(20_000, seed=1)
    rps.write_guide(guide, tmp_path / "g.txt")
    assert rps.read_guide(tmp_path / "g.txt").equals(guide)
    with (tmp_path / "g.txt").open("a") as file:
        file.write("A Q\n" + "A X\n" * 99 + "D X\n")
    with pytest.raises(rps.GuideError, match="line 20001: Q"):
        rps.read_tally(tmp_path / "g.txt")


@pytest.mark.parametrize("form", ["{1} {0}\n", "{1},{0}\r\n", "{0}{1} \n", " {1}{0}\n"])
def test_letters_in_any_place_of_a_short_line(form):
    lines = naive.lines_of(rps.random_guide(30_001, seed=2))
    assert read("".join(form.format(*line.split()) for line in lines).encode(), 120_000) == lines


def test_notes_and_many_blocks_keep_the_order_of_the_rounds():
    lines = naive.lines_of(rps.random_guide(3000, seed=3))
    words = ["lucky", "as before", "Baby box", "no", "3fa9c", "déjà 字"]
    text = "".join(f"{line},{words[n % 6]}\n" for n, line in enumerate(lines))
    with mock.patch.object(blocks, "_line_by_line", side_effect=AssertionError):
        assert read(text.encode(), 256) == lines
