"""Read guides: `sources` makes blocks of text, `scanner` walks them, `grammar` judges lines."""

import io

import numpy as np
import pandas as pd

from ..errors import GuideError, printable
from ..frames import as_guide
from ..rules import labelled
from .scanner import Scanner
from .sources import Source, name_of

__all__ = ["MAX_ROUNDS", "Source", "named_notes", "parse_guide", "read_guide", "read_tally"]

MAX_ROUNDS = 100_000_000


def read_guide(source: Source) -> pd.DataFrame:
    """Read a path or an open file into a row per round, with the columns opponent and hint.

    `attrs["notes"]` lists what was skipped or ignored. Anything doubtful raises GuideError.
    """
    scanner = Scanner(source)
    pieces, rounds = [], 0
    for batch in scanner.batches():
        rounds += len(batch.values)
        if rounds > MAX_ROUNDS:
            raise GuideError(
                f"{scanner.name}: more than {MAX_ROUNDS:,} rounds; "
                "read_tally and `rpsanalysis score` count a guide of any size"
            )
        pieces.append(batch.pairs())
    guide = as_guide(np.concatenate(pieces))
    guide.attrs["notes"] = scanner.notes()
    return guide


def parse_guide(text: str) -> pd.DataFrame:
    """Read a guide from pasted text, as `read_guide` reads a file."""
    return read_guide(io.StringIO(text, newline=""))


def read_tally(source: Source) -> pd.DataFrame:
    """Count the lines of a guide of any size in constant memory: index A B C, columns X Y Z."""
    scanner = Scanner(source)
    tally = labelled(sum((batch.counts for batch in scanner.batches()), np.zeros((3, 3), np.int64)))
    tally.attrs["notes"] = scanner.notes()
    return tally


def named_notes(source: Source, result: pd.DataFrame) -> list[str]:
    """The notes on a guide or tally that was read from `source`, each led by its name."""
    return [f"{printable(name_of(source))}: {note}" for note in result.attrs["notes"]]
