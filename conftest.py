"""Settings for the tests and the notebooks alike."""

import atexit
import os
import shutil
import tempfile

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Numba does not notice when a helper in another file changes, so every run compiles afresh.
# Kernels and commands that the tests start inherit the folder.
os.environ["NUMBA_CACHE_DIR"] = tempfile.mkdtemp(prefix="rpsanalysis-numba-")
atexit.register(shutil.rmtree, os.environ["NUMBA_CACHE_DIR"], ignore_errors=True)
os.environ["MPLBACKEND"] = "agg"
