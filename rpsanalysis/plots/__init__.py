"""Charts. Each takes its data first, and returns the Axes of a new, titled and captioned figure.

With `ax=` it draws on your Axes instead, without the caption. A chart with several panels takes and
returns a list of Axes.

`style` has the shared look. `fingerprint` boils a figure's `contents` down for nbval to compare.
"""

import lazy_loader

# __init__.pyi lists the charts, and tab completion offers nothing else.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
