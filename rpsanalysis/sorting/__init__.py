"""Sort Rock-Paper-Scissors hands, or your own values, and test comparators.

A *hand* is a string of R, P and S, a list of shape names or codes (0 rock, 1 paper, 2 scissors),
or a shape column from `score_rounds`. *Hands* are a 2-D array of codes, or a list of hands of any
lengths. `ALGORITHMS` names the sorts.
"""

lazy from .algorithms import ALGORITHMS
lazy from .comparators.check import check_comparator
lazy from .comparators.own_values import SortedValues, sort_with, throwing_input
lazy from .hand_sorts import SortResult, sort_hand, sort_hands
lazy from .hands import all_hands, random_hands, spell
lazy from .measures import measure
lazy from .recorded import RealSorts, real_sorts

__all__ = [
    "ALGORITHMS",
    "RealSorts",
    "SortResult",
    "SortedValues",
    "all_hands",
    "check_comparator",
    "measure",
    "random_hands",
    "real_sorts",
    "sort_hand",
    "sort_hands",
    "sort_with",
    "spell",
    "throwing_input",
]


def __dir__() -> list[str]:
    """What tab completion offers."""
    return __all__
