"""The one pass over a guide's lines: settle the layout, then take block after block."""

import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from threading import Lock

from ..text import counted, quote
from . import causes, grammar, lookalikes
from .blocks import Rounds, line_of, read_block
from .causes import Refusal
from .grammar import Columns
from .layout import Layout, layout_of
from .lookalikes import MAX_ASIDES, Aside

OPENING = 100  # Lines that are not blank.
MAX_OPENING = 1_000_000  # Bytes, with the blank lines.
_SHIFT = 0.01  # Seconds. A bad line, or Ctrl-C, is noticed between shifts.
_FILLER = b" \t\r\n,;"
_OPENING = re.compile(b"(?:[%s]*+[^\r\n]++){%d}" % (_FILLER, OPENING))
_AS_DOWNLOADED = re.compile(rb"(?:[ABC] [XYZ]\r?\n){%d}" % OPENING)


def rounds_in(
    blocks: Iterator[bytes], notes: list[str], with_pairs: bool = True, threads: bool = False
) -> Iterator[Rounds]:
    """All the rounds, in order. Adds to `notes` what was passed over, and raises Refusal."""
    (columns, start, headings, asides), held = _settle_layout(blocks)
    notes += [f"Skipped the heading on line {n:,}: {quote(text)}." for n, text in headings.items()]
    if columns.swapped and not columns.delimiter:
        notes.append("Read the second letter of each line as the opponent's.")

    blocks = chain([held[line_of(held, start - 1).start() :]], blocks)
    read = partial(read_block, columns=columns, with_pairs=with_pairs)
    ignored, first_ignored = 0, ""
    ending: deque[tuple[int, bytes]] = deque(maxlen=10)
    for rounds in _map_in_two_threads(read, blocks) if threads else map(read, blocks):
        for at, line in rounds.doubtful:
            asides += _asides(start + at, _text(line), columns)
            if len(asides) > MAX_ASIDES:
                lookalikes.refuse_second_guide(asides)
        if rounds.ignored and not ignored:
            at, line = rounds.first_ignored
            first_ignored = f"line {start + at:,}: {quote(_text(line))}"
        ending += [(start + at, line) for at, line in rounds.last.items()]
        ignored += rounds.ignored
        start += rounds.lines
        yield rounds

    lookalikes.refuse_second_guide(asides)
    if len(ending[-1][1]) > len("A Y"):  # A bare round ends no lookup table.
        last = ((n, grammar.read_line(_text(line), columns)) for n, line in reversed(ending))
        lookalikes.refuse_lookup_table((number, line) for number, line in last if line)
    if ignored:
        notes.append(
            f"Ignored extra cells on {counted(ignored, 'line')}, first on {first_ignored}."
        )


def _settle_layout(blocks: Iterator[bytes]) -> tuple[Layout, bytes]:
    """The layout, and the blocks that were taken to see the opening."""
    held = opening = b""
    for block in blocks:
        held += block
        if _AS_DOWNLOADED.match(held):  # The usual guide, which has nothing to decide.
            return Layout(Columns(), 1, {}, []), held
        opening = held[: found.end()] if (found := _OPENING.match(held)) else held
        if found or len(held) > MAX_OPENING:
            break
    lines = enumerate(opening.splitlines(), 1)
    return layout_of({n: _text(line) for n, line in lines if line.strip(_FILLER)}), held


def _text(line: bytes) -> str:
    return line.decode(errors="replace")


def _asides(number: int, text: str, columns: Columns) -> list[Aside]:
    """The pieces beside a doubtful line's round. Raises Refusal if the line does not read."""
    if not (line := grammar.read_line(text, columns)):
        raise Refusal(causes.not_a_round(text, columns), number)
    return lookalikes.asides_on(number, text, line, columns)


def _map_in_two_threads(
    read: Callable[[bytes], Rounds], blocks: Iterator[bytes]
) -> Iterator[Rounds]:
    """`map`, in short shifts. A thread fetches its own blocks, so they stay in its core's cache."""
    numbered, turn = enumerate(blocks), Lock()

    def work_a_shift() -> dict[int, Rounds]:
        done, end = dict[int, Rounds](), time.monotonic() + _SHIFT
        while not done or time.monotonic() < end:
            with turn:
                if not (taken := next(numbered, None)):
                    break
            done[taken[0]] = read(taken[1])
        return done

    with ThreadPoolExecutor(1) as helper:
        while True:
            theirs = helper.submit(work_a_shift)
            if not (done := work_a_shift() | theirs.result()):
                return
            yield from (done[number] for number in sorted(done))
