"""Find the mistake behind a wrong total.

`mistakes` and `families` are the catalogue. `from_total` searches it with one number, and
`from_solver` with the solver itself. `calling` runs a Python function, and `programs` any other.
Both kinds get the same `probes`, with the line ends that `endings` picks, and the same `findings`.
"""

lazy from .findings import SolverCheck
lazy from .from_solver import check_solver
lazy from .from_total import Diagnosis, diagnose, mistake_totals
lazy from .revealing import revealing_guide, revealing_seeds

__all__ = [
    "Diagnosis",
    "SolverCheck",
    "check_solver",
    "diagnose",
    "mistake_totals",
    "revealing_guide",
    "revealing_seeds",
]


def __dir__() -> list[str]:
    """What tab completion offers."""
    return __all__
