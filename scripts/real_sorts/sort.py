"""Python's, NumPy's or pandas' sort, on a hand or on floats that are separated by commas."""

import sys


class Card(str):
    def __lt__(self, other):
        return self + other in ("RP", "PS", "SR")

    def __gt__(self, other):
        return other < self


def sort(items):
    if sys.argv[1] == "sorted":
        return sorted(items)
    import numpy as np
    import pandas as pd

    array = np.array(items, object if isinstance(items[0], Card) else float)
    return (np.sort(array) if sys.argv[1] == "numpy" else pd.Series(array).sort_values()).tolist()


for line in sys.stdin.read().splitlines():
    if "," in line:
        print(", ".join(f"{x:g}" for x in sort([float(x) for x in line.split(",")])))
    else:
        print("".join(sort([Card(letter) for letter in line])))
