"""Start the command, and end it quietly on Ctrl-C or a closed pipe."""

import gc
import io
import os
import signal
import sys
from typing import NoReturn

lazy from . import cli


def run() -> NoReturn:
    """The `rpsanalysis` program."""
    # There is nothing to clean up yet, and an interrupted import would print a traceback.
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    # nbformat loads these optional checkers of URLs and durations through jsonschema. They are
    # never used here, and would take a fifth of a report's time.
    for checker in ("rfc3987_syntax", "rfc3986_validator", "isoduration"):
        sys.modules[checker] = None  # type: ignore[assignment]
    gc.set_threshold(100_000)  # Imports make many objects and little garbage.
    main = cli.main  # The slow imports happen here.

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file in its local code page, which lacks most letters.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        signal.signal(signal.SIGINT, on_interrupt)
        # Being killed, or losing the terminal, cleans up as Ctrl-C does. Under nohup, it goes on.
        for name in {"SIGTERM", "SIGHUP"} & set(signal.Signals.__members__):
            if signal.getsignal(signal.Signals[name]) != signal.SIG_IGN:
                signal.signal(signal.Signals[name], _interrupt)
        status = main()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        status = 141
    if status:  # Python flushes on its way out, which would fail again on a closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    gc.freeze()  # Spare Python a last search for garbage, through all of pandas.
    sys.exit(status)


def _interrupt(number: int, frame: object) -> NoReturn:
    signal.signal(number, signal.SIG_IGN)  # A closing terminal sends it twice.
    raise KeyboardInterrupt


if __name__ == "__main__":
    run()
