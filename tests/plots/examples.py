"""Something for every chart to draw. The benchmark times the same calls."""

import pandas as pd

import rpsanalysis as rps
from rpsanalysis import sorting

PANELS = {"before_after": 2, "match": 2, "payoff": 3, "points": 3, "solver_table": 2}


def arguments_for(name):
    guide, hand = rps.random_guide(2500, seed=1), sorting.sort_hand("PSSRPRPSPSRR")
    long = sorting.random_hands(1, 100, seed=1)[0]
    table = pd.DataFrame({"length": [32, 64, 128], "hands": 100, "threw": [1, 16, 52]})
    table = table.assign(order="merge", laps=2.0, adjacent_sorted=1.0, optimal=0.4)
    return {
        "before_after": [[hand] * 3],
        "comparisons": [hand],
        "cycle": [],
        "laps": [hand.hand],
        "growth": [table, "laps"],
        "hidden_families": [dict.fromkeys("abc", guide)],
        "hidden_mistakes": [dict.fromkeys("abc", guide)],
        "long_strips": [[sorting.sort_hand(long, each) for each in sorting.ALGORITHMS]],
        "pairwise": [hand.hand],
        "payoff": [],
        "point_systems": [guide, dict.fromkeys("abc", rps.Points())],
        "real_sort_rates": [sorting.real_sorts().by_length, "complained"],
        "solver_table": [rps.check_solver(len)],
        "sort_shares": [table],
        "strips": [hand.hand, {"java": hand.order, "other": None}],
        "throw_rate": [table],
        "verdicts": [],
    }.get(name, [guide])
