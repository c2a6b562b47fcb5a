"""Made-up guides that look like real ones."""

from pathlib import Path

import numpy as np
import pandas as pd

from .frames import as_guide
from .reading import MAX_ROUNDS

SAMPLE = Path(__file__).with_name("sample.txt")  # random_guide(2500, seed=2022)
SKEW = 0.9  # The nine shares of public guides fit lognormal weights with this sigma.


def seeded(seed: int | None) -> np.random.RandomState:
    """A generator whose stream NumPy has frozen, so a seed means the same in every release."""
    return np.random.RandomState(np.random.PCG64(seed))


def random_guide(rounds: int = 2500, seed: int | None = None) -> pd.DataFrame:
    """Independent rounds in which, as in real guides, some pairs are far commoner than others."""
    if not 0 <= rounds <= MAX_ROUNDS:
        raise ValueError(f"rounds must be from 0 to {MAX_ROUNDS:,}, not {rounds:,}")
    random = seeded(seed)
    weights = random.lognormal(sigma=SKEW, size=9)
    pairs = np.arange(9, dtype=np.int8).repeat(random.multinomial(rounds, weights / weights.sum()))
    random.shuffle(pairs)
    return as_guide(pairs)
