"""Reduce a guide to the few tallies from which every known mistake's total follows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..codes import Codes
from ..guides import count
from ..rules import PAIRS

type Counts = NDArray[np.int64]  # Nine counts, by pair code. Many guides make a row each.


class Outline(NamedTuple):
    """Tallies of a whole guide, and of the rounds that a faulty loop may lose or repeat."""

    every: Counts
    first: Counts
    last: Counts
    odd: Counts  # Lines 1, 3, 5 and so on.


def outline_of(stretches: Iterable[Codes]) -> Outline:
    """The outline of one guide, which may come in pieces and is not kept."""
    every, first, last, odd = np.zeros((4, 9), np.int64)
    for pairs in filter(len, stretches):
        done = int(every.sum())
        if not done:
            first = count(pairs[:1]).ravel()
        last = count(pairs[-1:]).ravel()
        every += count(pairs).ravel()
        odd += count(pairs[done % 2 :: 2].copy()).ravel()
    return Outline(every, first, last, odd)


def outlines_of(guides: Iterable[Sequence[int]]) -> Outline:
    """The outlines of some guides of any lengths."""
    each = [outline_of([np.array(pairs, np.int8)]) for pairs in guides]
    return Outline(*np.array(each, np.int64).reshape(-1, 4, 9).swapaxes(0, 1))


def outlines_of_rows(guides: NDArray[np.integer]) -> Outline:
    """The outlines of many short guides of one length, given as a row of pair codes each."""
    rounds = np.eye(9, dtype=np.int64)[guides]
    return Outline(rounds.sum(axis=1), rounds[:, 0], rounds[:, -1], rounds[:, ::2].sum(axis=1))


def pair_codes(*lines: str) -> tuple[int, ...]:
    """The codes of lines such as "A Y"."""
    return tuple(map(PAIRS.index, lines))


def as_text(pairs: Sequence[int]) -> str:
    """A guide's text, with no final newline."""
    return "\n".join([PAIRS[pair] for pair in pairs])
