"""Walk through a guide, keeping the line number and the notes on what was passed over."""

from collections.abc import Iterator

import numpy as np

from ..errors import GuideError, counted, printable, quote
from ..frames import count
from . import grammar, routes
from .grammar import IGNORED, NO_ROUND, BadLine
from .routes import Batch
from .sources import Source, name_of, read_blocks

MAX_HEADINGS = 20


class Scanner:
    """One pass over one guide.

    The opening is read line by line, until a pair repeats: by then the headings are past and the
    file is known not to be a table of counts. The rest is read block by block.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self.name = printable(name_of(source))
        self.line_number = 0
        self.headings: dict[int, str] = {}
        self.opening: dict[int, str] | None = {}  # The lines so far by pair, until one repeats.
        self.first_round: tuple[int, str] | None = None
        self.margin: int | None = None
        self.ignored = 0
        self.first_ignored = ""

    def batches(self) -> Iterator[Batch]:
        """All the rounds, in order. Raises GuideError at the first bad line."""
        for block in read_blocks(self.source):
            if self.opening is not None:
                batch, block = self._read_opening(block, self.opening)
                yield batch
            if block:
                yield self._read_block(block)
        if self.opening is not None:
            self._check_short_guide(list(self.opening.values()))

    def notes(self) -> list[str]:
        """What was skipped or ignored, as sentences."""
        notes = [
            f"Skipped the heading on line {number:,}: {quote(line)}."
            for number, line in self.headings.items()
        ]
        if self.ignored:
            lines = counted(self.ignored, "line")
            notes.append(f"Ignored extra cells on {lines}, first on {self.first_ignored}.")
        return notes

    def _read_opening(self, block: bytes, seen: dict[int, str]) -> tuple[Batch, bytes]:
        """The rounds up to the first repeated pair, and what is left of the block."""
        found, end = [], 0
        for match in routes.LINE.finditer(block):
            line, end = match[1].decode(), match.end()
            pair = self._read_line(line, may_be_heading=not seen)
            if pair == NO_ROUND:
                continue
            found.append(pair)
            self._settle_margin(line)
            if pair in seen:
                if grammar.looks_like_runs([*seen.values(), line]):
                    raise self._counts_error("the numbers do not rise", line)
                self.opening = None
                break
            seen[pair] = line
        pairs = np.array(found, np.int8)
        return Batch(pairs, count(pairs)), block[end:]

    def _settle_margin(self, line: str) -> None:
        """The first round sets the margin, unless a later one shows that it lay beyond it."""
        if self.first_round is None:
            self.first_round, self.margin = (self.line_number, line), grammar.margin_of(line)
            return
        number, first = self.first_round
        try:
            grammar.read_line(first, grammar.margin_of(line))
        except BadLine as cause:
            self.line_number = number
            raise self._error(cause) from None

    def _read_line(self, line: str, may_be_heading: bool = False) -> int:
        self.line_number += 1
        try:
            verdict = grammar.read_line(line, self.margin)
        except BadLine as cause:
            if not may_be_heading:
                raise self._error(cause) from None
            self._skip_heading(line, cause)
            return NO_ROUND
        if verdict >= IGNORED:
            self._note_ignored(1, self.line_number, line)
        return verdict % IGNORED

    def _read_block(self, block: bytes) -> Batch:
        if regular := routes.read_regular(block, self.margin):
            batch, lines = regular
            self.line_number += lines
            return batch
        verdicts = routes.read_each(block, self.margin)
        if verdicts.max() == routes.REFUSED:
            at = int(verdicts.argmax())
            self.line_number += at
            self._read_line(block.splitlines()[at].decode())  # Raises, with the cause.
        if (extra := verdicts >= IGNORED).any():
            at = int(extra.argmax())
            line = "" if self.ignored else block.splitlines()[at].decode()
            self._note_ignored(int(extra.sum()), self.line_number + at + 1, line)
        self.line_number += len(verdicts)
        pairs = verdicts % np.int8(IGNORED)
        pairs = pairs[pairs != NO_ROUND]
        return Batch(pairs, count(pairs))

    def _skip_heading(self, line: str, cause: BadLine) -> None:
        try:
            grammar.check_heading(line, cause)
        except BadLine as damage:
            raise self._error(damage) from None
        if len(self.headings) == MAX_HEADINGS:
            raise self._error(
                f'more than {MAX_HEADINGS} heading lines and no round such as "A Y": {quote(line)}'
            )
        self.headings[self.line_number] = line

    def _note_ignored(self, lines: int, number: int, line: str) -> None:
        if not self.ignored:
            self.first_ignored = f"line {number:,}: {quote(line)}"
        self.ignored += lines

    def _check_short_guide(self, rounds: list[str]) -> None:
        headings = list(self.headings.values())
        if not rounds:
            holds = f"it starts {quote(headings[0], 80)}" if headings else "it is empty"
            where = " on the first sheet" if self.name.lower().endswith(".xlsx") else ""
            raise GuideError(f'{self.name}: no rounds such as "A Y"{where}; {holds}')
        if grammar.looks_like_counts(rounds, headings):
            raise self._counts_error("no pair repeats", rounds[0])

    def _counts_error(self, reason: str, line: str) -> GuideError:
        return GuideError(
            f"{self.name}: looks like a table of counts, as lines such as {quote(line)} carry "
            f"numbers and {reason}; a guide has a line for every round"
        )

    def _error(self, cause: object) -> GuideError:
        return GuideError(f"{self.name}, line {self.line_number}: {cause}")
