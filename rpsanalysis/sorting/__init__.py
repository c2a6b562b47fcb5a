"""Sort Rock-Paper-Scissors hands, measure the results, and test comparators of your own."""

from .comparators import check_comparator
from .engine import ALGORITHMS
from .hands import all_hands, random_hands, spell
from .measures import measure
from .results import SortResult, sort_hand, sort_hands

__all__ = [
    "ALGORITHMS",
    "SortResult",
    "all_hands",
    "check_comparator",
    "measure",
    "random_hands",
    "sort_hand",
    "sort_hands",
    "spell",
]
