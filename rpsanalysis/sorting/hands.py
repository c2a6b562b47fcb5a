"""Make hands, and check users' hands before compiled code sees them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..codes import Codes, encode
from ..rules import SHAPE_CODES, SHAPES
from ..samples import seeded
from .cards import Ints

MAX_ALL_HANDS = 14
MAX_RANDOM_CARDS = 1_000_000_000
LETTERS = "".join(shape[0].upper() for shape in SHAPES)

type Hand = str | Iterable[str] | Iterable[int]
type Hands = Hand | Iterable[Hand]

_CHOICES = "a shape: use R, P, S; rock (or stone), paper, scissors; or the codes 0, 1, 2"
_CODES = {**SHAPE_CODES, **{c: i for s in (LETTERS.lower(), "012") for i, c in enumerate(s)}}
_FROM_LETTERS = bytes.maketrans((LETTERS + LETTERS.lower()).encode(), bytes(range(3)) * 2)
_ONLY_LETTERS = re.compile(f"[{LETTERS}{LETTERS.lower()}]*")


class Batch(NamedTuple):
    """Checked hands of any lengths, laid end to end."""

    shapes: Codes
    lengths: Ints


def random_hands(count: int, length: int, seed: int | None = None) -> Codes:
    """Deal hands in which each card is equally likely to be any shape.

    Parameters
    ----------
    count, length : int
        How many hands, and how many cards in each: at most 10**9 cards in all.
    seed : int, optional
        A seed gives the same hands in every release.

    Returns
    -------
    ndarray
        A row per hand, of the codes 0 (rock), 1 (paper) and 2 (scissors).

    Examples
    --------
    >>> rps.sorting.random_hands(1000, 12, seed=1).shape
    (1000, 12)
    """
    if min(count, length) < 0 or count * length > MAX_RANDOM_CARDS:
        raise ValueError(
            f"count and length must be 0 or more, and make at most {MAX_RANDOM_CARDS:,} cards"
        )
    return seeded(seed).randint(3, size=(count, length), dtype=np.int8)


def all_hands(length: int) -> Codes:
    """Every hand of one length, from all rocks to all scissors.

    Parameters
    ----------
    length : int
        From 0 to 14.

    Returns
    -------
    ndarray
        A row for each of the 3**length hands, of the codes 0 (rock), 1 (paper) and 2 (scissors).

    Examples
    --------
    >>> [rps.sorting.spell(hand) for hand in rps.sorting.all_hands(2)]
    ['RR', 'RP', 'RS', 'PR', 'PP', 'PS', 'SR', 'SP', 'SS']
    """
    if not 0 <= length <= MAX_ALL_HANDS:
        raise ValueError(
            f"all_hands takes a length from 0 to {MAX_ALL_HANDS}, not {length}; "
            "sample longer hands with random_hands"
        )
    return np.indices((3,) * length, np.int8).reshape(length, 3**length).T.copy()


def spell(hand: Hand) -> str:
    """Write a hand as letters.

    Parameters
    ----------
    hand : str, list or Series
        Letters, shape names, codes, or a column of shapes.

    Returns
    -------
    str
        An R, P or S for each card.

    Examples
    --------
    >>> rps.sorting.spell(["stone", "Paper", "scissors"])
    'RPS'
    """
    return as_letters(as_shapes(hand))


def as_letters(shapes: Codes) -> str:
    """`spell` for codes that have been checked already."""
    return np.frombuffer(LETTERS.encode(), np.uint8)[shapes].tobytes().decode()


def as_shapes(hand: Hand) -> Codes:
    """One hand as codes. Raises ValueError for anything that is not a shape."""
    if isinstance(hand, str):
        if _ONLY_LETTERS.fullmatch(hand):
            return np.frombuffer(hand.encode().translate(_FROM_LETTERS), np.int8).copy()
        words = re.findall(r"[^\s,;]+", hand)
        hand = [card for w in words for card in (w if _ONLY_LETTERS.fullmatch(w) else [w])]
    if not isinstance(hand, Iterable) or isinstance(hand, pd.DataFrame):
        raise TypeError(f'a hand is letters such as "RPS", or a column, not {type(hand).__name__}')
    if not isinstance(hand, np.ndarray | pd.Series):
        hand = np.array(list(hand), object)
    if hand.ndim != 1:
        raise ValueError("a hand is one row of shapes; for many hands, use sort_hands or measure")
    if isinstance(hand, pd.Series) and hand.name == "opponent":
        return encode(hand, _CODES | {"a": 0, "b": 1, "c": 2}, _CHOICES).copy()
    return encode(pd.Series(hand, copy=False), _CODES, _CHOICES).copy()


def as_batch(hands: Hands) -> Batch:
    """A 2-D array of codes, a list of hands or a single hand, checked."""
    if isinstance(hands, pd.DataFrame):
        hands = hands.to_numpy()
    if isinstance(hands, np.ndarray) and hands.ndim == 2:
        cards = hands.ravel()
        if cards.dtype.kind not in "iu" or cards.min(initial=0) < 0 or cards.max(initial=0) > 2:
            rows = np.arange(len(hands)).repeat(hands.shape[1])
            cards = encode(pd.Series(cards, index=rows), _CODES, _CHOICES)
        # Always writable, as a read-only array would make Numba compile everything again.
        return Batch(np.require(cards, np.int8, ["C", "W"]), np.full(len(hands), hands.shape[1]))
    items: Any = hands if isinstance(hands, str | np.ndarray | pd.Series) else list(hands)
    one_hand = isinstance(items, str) or (len(items) > 0 and all(map(_is_card, items)))
    if not one_hand and all(isinstance(hand, list | tuple) for hand in items):
        lengths = np.array([len(hand) for hand in items], np.int64)
        return Batch(as_shapes(chain.from_iterable(items)), lengths)  # One check for them all.
    each = [as_shapes(hand) for hand in ([items] if one_hand else items)]
    lengths = np.array([len(hand) for hand in each], np.int64)
    return Batch(np.concatenate([np.zeros(0, np.int8), *each]), lengths)


def _is_card(item: object) -> bool:
    if isinstance(item, str):
        return len(item) == 1 or item.strip().lower() in _CODES
    return not pd.api.types.is_list_like(item)
