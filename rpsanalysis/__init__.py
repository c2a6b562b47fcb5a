"""Read, score and explain Rock-Paper-Scissors strategy guides.

Start with `read_guide` and `summarize`. `diagnose` and `check_solver` find the bug behind a wrong
total, `plots` draws the charts, and `sorting` shows what a cycle does to a sort.
"""

import lazy_loader

__version__ = "0.5.0"

# __init__.pyi lists the public names. Each loads on first use, so the command starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
# `import *` should not wait for matplotlib.
__all__ = [name for name in __all__ if name not in ("plots", "sorting")]
