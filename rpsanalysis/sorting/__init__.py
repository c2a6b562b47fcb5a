"""Sort Rock-Paper-Scissors hands, or your own values, and test comparators.

A *hand* is a string of R, P and S, a list of shape names or codes (0 rock, 1 paper, 2 scissors),
or a shape column from `score_rounds`. *Hands* are a 2-D array of codes, or a list of hands of any
lengths. `ALGORITHMS` names the sorts.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
