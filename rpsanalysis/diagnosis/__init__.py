"""Find the mistake behind a wrong total.

`mistakes` and `families` are the catalogue. `from_total` searches it with one number, and
`from_solver` with the solver itself, which `programs` runs if it is not a Python function.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
