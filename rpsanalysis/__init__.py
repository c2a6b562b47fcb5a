"""Read, score and explain Rock-Paper-Scissors strategy guides."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .diagnosis import diagnose as diagnose
    from .errors import GuideError as GuideError
    from .many import summarize_files as summarize_files
    from .reading import parse_guide as parse_guide
    from .reading import read_guide as read_guide
    from .reading import read_tally as read_tally
    from .rules import payoff_matrix as payoff_matrix
    from .rules import play as play
    from .samples import SAMPLE as SAMPLE
    from .samples import random_guide as random_guide
    from .scoring import readings as readings
    from .scoring import score_rounds as score_rounds
    from .scoring import summarize as summarize
    from .scoring import tally as tally
    from .writing import write_guide as write_guide

# Names load on first use, so the command can handle Ctrl-C while pandas is still importing.
_MODULES = {
    "GuideError": "errors",
    "SAMPLE": "samples",
    "diagnose": "diagnosis",
    "parse_guide": "reading",
    "payoff_matrix": "rules",
    "play": "rules",
    "random_guide": "samples",
    "read_guide": "reading",
    "read_tally": "reading",
    "readings": "scoring",
    "score_rounds": "scoring",
    "summarize": "scoring",
    "summarize_files": "many",
    "tally": "scoring",
    "write_guide": "writing",
}

if not TYPE_CHECKING:
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f".{_MODULES[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULES})
