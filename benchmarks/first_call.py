"""Time one tally in this new process, after its imports: its arguments are who, path, options."""

import ast
import sys
from functools import partial
from pathlib import Path

from rpsanalysis import read_tally, summarize

from .scoring import POINTS, pandas_read, part_1, python_loop
from .timing import timed

who, path, options = sys.argv[1], Path(sys.argv[2]), ast.literal_eval(sys.argv[3])

if who == "ours":
    summary, seconds = timed(lambda: summarize(read_tally(path)))
    total = summary.loc[1, "score"]
elif who == "pandas":
    table, seconds = timed(partial(pandas_read, path, **options))
    total = part_1(table)
elif who == "Polars":
    import polars as pl

    def count():
        scan = pl.scan_csv(path, separator=" ", has_header=False, new_columns=["a", "b"])
        return scan.group_by("a", "b").len().collect(engine="streaming")

    counts, seconds = timed(count)
    total = sum(POINTS[a + b] * n for a, b, n in counts.rows())
else:
    total, seconds = timed(partial(python_loop, path))
print(total, seconds)
