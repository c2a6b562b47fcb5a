"""Time one tally in this new process, after its imports: its arguments are who, path, options."""

import ast
import sys
import time

import pandas as pd

who, path, options = sys.argv[1], sys.argv[2], ast.literal_eval(sys.argv[3])
POINTS = dict(zip([a + b for a in "ABC" for b in "XYZ"], [4, 8, 3, 1, 5, 9, 7, 2, 6], strict=True))

if who == "ours":
    from rpsanalysis import read_tally, summarize

    start = time.perf_counter()
    summary = summarize(read_tally(path))
    seconds = time.perf_counter() - start
    total = summary.loc[1, "score"]
elif who == "pandas":  # It only reads. Its result is scored outside the timing.
    start = time.perf_counter()
    table = pd.read_csv(path, **{"sep": " ", "header": None, "dtype": "category", **options})
    seconds = time.perf_counter() - start
    total = sum(POINTS[(a + b).upper()] * n for (a, b), n in table.value_counts().items())
elif who == "Polars":
    import polars as pl

    start = time.perf_counter()
    scan = pl.scan_csv(path, separator=" ", has_header=False, new_columns=["a", "b"])
    counts = scan.group_by("a", "b").len().collect(engine="streaming")
    seconds = time.perf_counter() - start
    total = sum(POINTS[a + b] * n for a, b, n in counts.rows())
else:
    points = {f"{pair[0]} {pair[1]}\n": worth for pair, worth in POINTS.items()}
    start = time.perf_counter()
    with open(path) as file:
        total = sum(points[line] for line in file)
    seconds = time.perf_counter() - start
print(total, seconds)
