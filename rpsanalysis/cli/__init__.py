"""The `rpsanalysis` command: `arguments` parses a call, `commands` runs it, `formats` prints it."""

from .commands import main

__all__ = ["main"]
