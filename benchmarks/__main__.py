"""Run every section, or those named: python -m benchmarks tallies java."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from .commands import charts, processes, reports
from .scoring import tables, tallies
from .sorting import java, others
from .timing import HEADER

SECTIONS = {f.__name__: f for f in (tallies, tables, java, others, processes, reports, charts)}

if unknown := set(sys.argv[1:]) - set(SECTIONS):
    sys.exit(f"no section {', '.join(unknown)}: choose from {', '.join(SECTIONS)}")
print(HEADER)
for name in sys.argv[1:] or SECTIONS:
    with TemporaryDirectory() as folder:
        SECTIONS[name](Path(folder))
