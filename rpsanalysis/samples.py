"""Made-up guides that look like real ones."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import pandas as pd

from .guides import MAX_ROUNDS, as_guide

SAMPLE = Path(__file__).with_name("sample.txt")  # random_guide(2500, seed=2022)
SKEW = 0.9  # The nine shares of public guides fit lognormal weights with this sigma.


def seeded(seed: int | None) -> np.random.RandomState:
    """A generator whose stream NumPy has frozen, so a seed means the same in every release."""
    return np.random.RandomState(np.random.PCG64(seed))


def random_guide(rounds: int = 2500, seed: int | None = None) -> pd.DataFrame:
    """Make a guide in which, as in real ones, some pairs are far commoner than others.

    The rounds are independent, and the nine pairs have lognormal weights with a sigma of 0.9.

    Parameters
    ----------
    rounds : int
        From 0 to 100 million.
    seed : int, optional
        A seed gives the same guide in every release. `SAMPLE` is the path of the one for 2022.

    Returns
    -------
    DataFrame
        A row per round, with the columns `opponent` and `hint`.

    Examples
    --------
    >>> rps.random_guide(2500, seed=2022).equals(rps.read_guide(rps.SAMPLE))
    True
    """
    if not 0 <= rounds <= MAX_ROUNDS:
        raise ValueError(f"rounds must be from 0 to {MAX_ROUNDS:,}, not {rounds:,}")
    random = seeded(seed)
    weights = random.lognormal(sigma=SKEW, size=9)
    pairs = np.arange(9, dtype=np.int8).repeat(random.multinomial(rounds, weights / weights.sum()))
    random.shuffle(pairs)
    return as_guide(pairs)
