"""Find a smallest witness against each law of an order, from the answers for every pair."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

type Signs = NDArray[np.int8]
type Witness = tuple[int, ...]  # Indices of the values. Empty if the law holds.
type _Pairs = NDArray[np.bool_]


class Fault(NamedTuple):
    """One broken law."""

    law: str
    indices: Witness
    # If the answers change: the two signs that one pair got, or the two keys that one value got.
    signs: tuple[int, ...] = ()
    keys: tuple[Any, ...] = ()


def broken_laws(signs: Signs) -> dict[str, Witness]:
    """A witness for each law that this square of answers breaks.

    A pair that breaks antisymmetry has no one answer, so it takes no part in the other two laws.
    """
    agreed = signs == -signs.T
    below, tied = agreed & (signs < 0), agreed & (signs == 0)
    witnesses = {
        "antisymmetry": _first(~agreed.diagonal()) or _first(~agreed),
        "cycle": _shortest_cycle(below),
        "ties": _triangle(tied, tied, below) or _triangle(tied, below.T, below),
    }
    return {law: witness for law, witness in witnesses.items() if witness}


def _first(found: _Pairs) -> Witness:
    if not found.any():
        return ()
    return tuple(int(i) for i in np.unravel_index(found.argmax(), found.shape))


def _triangle(ab: _Pairs, bc: _Pairs, ac: _Pairs) -> Witness:
    """Some (a, b, c) for which all three relations hold. One matrix product tries every b."""
    ends = _first((ab.astype(np.float32) @ bc.astype(np.float32) > 0) & ac)
    if not ends:
        return ()
    a, c = ends
    return a, int((ab[a] & bc[:, c]).argmax()), c


def _shortest_cycle(below: _Pairs) -> Witness:
    """Three values if any will do. Among ties, the shortest cycle can be longer."""
    if best := _triangle(below, below, below.T):
        return best
    # Each set of values is the bits of one integer, so a step of the search is a single `|`.
    above = [int.from_bytes(np.packbits(row, bitorder="little"), "little") for row in below]
    for start in range(len(above)):
        # Cycles through earlier values have been tried, so those count as seen.
        rings, seen = [1 << start], (2 << start) - 1
        while rings[-1] and (not best or len(rings) < len(best)):
            reached = 0
            for value in _members(rings[-1]):
                reached |= above[value]
            if reached >> start & 1:
                path = [start]
                for ring in reversed(rings):
                    path.append(next(v for v in _members(ring) if below[v, path[-1]]))
                best = tuple(path[:0:-1])
                break
            rings.append(reached & ~seen)
            seen |= reached
    return best


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (value := bits.bit_length() - 1)
        bits ^= 1 << value
