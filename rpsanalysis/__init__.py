"""Read, score and explain Rock-Paper-Scissors strategy guides.

Start with `read_guide` and `summarize`. `diagnose` and `check_solver` find the bug behind a wrong
total, `plots` draws the charts, and `sorting` shows what a cycle does to a sort.
"""

# Each name loads on first use, so the command starts quickly.
lazy from . import diagnosis
lazy from . import plots as plots
lazy from . import sorting as sorting
lazy from .diagnosis import check_solver, diagnose
lazy from .errors import GuideError
lazy from .files.read import parse_guide, read_guide, read_tally
lazy from .files.writing import write_guide
lazy from .rules import Points, payoff_matrix, play
lazy from .samples import SAMPLE, random_guide
lazy from .scoring import readings, running_lead, score_rounds, shuffled_hints, summarize, tally
lazy from .summaries import summarize_files

__version__ = "0.6.0"

# Without `plots` and `sorting`, as `import *` should not wait for matplotlib.
__all__ = [
    "SAMPLE",
    "GuideError",
    "Points",
    "check_solver",
    "diagnose",
    "diagnosis",
    "parse_guide",
    "payoff_matrix",
    "play",
    "random_guide",
    "read_guide",
    "read_tally",
    "readings",
    "running_lead",
    "score_rounds",
    "shuffled_hints",
    "summarize",
    "summarize_files",
    "tally",
    "write_guide",
]


def __dir__() -> list[str]:
    """What tab completion offers."""
    return [*__all__, "plots", "sorting"]
