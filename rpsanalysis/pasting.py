"""The `%%check` magic, which runs a reader's pasted code apart from the notebook and checks it.

A kernel keeps a function after its cell has been overwritten, and a later cell cannot tell. With
the check in the same cell as the code, code that is gone is never judged.
"""

import inspect
import linecache
import re
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import ModuleType
from typing import Any, TextIO
lazy from unittest.mock import patch

from IPython.core.getipython import get_ipython
from IPython.core.inputtransformer2 import TransformerManager

from .errors import is_in_a_library, without_traceback
lazy from .diagnosis.findings import for_a_script

_FILE = "<this cell>"
_CALL = re.compile(r"\s*(\w+)\(\s*(\w+(?:\s*,\s*\w+)*)\s*\)\s*(?:#.*)?")
_ADVICE = "Nothing was checked. Mend this line, or delete it if it only runs your program."
_FIRST_LINES = """write the first line as it came, which in notebook 4 is
    %%check show_verdict(solve, PART)
and in notebook 9 is one of
    %%check show_sort(my_sort)
    %%check show_faults(function, values, kind)"""


class PasteError(Exception):
    """Pasted code, or its check, has raised an exception."""


def check(line: str, cell: str) -> None:
    """Run this cell's code, and then the call on its first line: `%%check show_sort(my_sort)`.

    The code runs in a copy of the notebook's variables, so its own names disturb nothing, and as
    an imported module, so `if __name__ == "__main__"` is skipped. It must define the call's first
    argument. Any other argument may come from this cell or from an earlier one. What its functions
    would print in the notebook during the call is dropped, as they may run thousands of times.
    """
    shell: Any = get_ipython()
    if not (call := _CALL.fullmatch(line)):
        raise without_traceback(ValueError(_FIRST_LINES))
    checker, (name, *settings) = call[1], re.findall(r"\w+", call[2])
    try:
        variables = _run(cell, {key: each for key, each in shell.user_ns.items() if key != name})
        show = _value_of(checker, shell.user_ns, "Run the cells above first")
        function = _function_in(variables, name)
        values = [_value_of(setting, variables, "Give it a value") for setting in settings]
        with _without_pasted_output(sys.stdout), _without_pasted_output(sys.stderr):
            show(function, *values)
    except (Exception, SystemExit) as error:
        is_missing = isinstance(error, NameError) and error.name == name
        if name == "solve" and (is_missing or isinstance(error, FileNotFoundError)):
            error.add_note(for_a_script(shell.user_ns.get("PART", 1)))
        raise _in_own_lines(error, shell.user_ns) from error


def _function_in(variables: Mapping[str, Any], name: str) -> Any:
    """The function of this name. Prints its docstring's first line."""
    if not callable(function := variables.get(name)):
        cause = f"there is no function called {name}. Put your code in one, or rename yours."
        raise without_traceback(NameError(cause, name=name))
    is_python = inspect.isfunction(inspect.unwrap(function))  # And not, say, str.lower.
    about = (inspect.getdoc(function) or "").partition("\n")[0] if is_python else ""
    print(f"Checking {name}: {about}" if about else f"Checking {name}.")
    return function


def _value_of(name: str, variables: Mapping[str, Any], advice: str) -> Any:
    if name not in variables:
        raise NameError(f"{name} is not defined. {advice}.")
    return variables[name]


def _run(cell: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """The variables after running a cell's code as a module that starts with the given ones."""
    module = sys.modules["pasted"] = ModuleType("pasted")  # A dataclass looks its module up.
    # IPython's own exit and quit would end the kernel.
    vars(module).update(given, __name__=module.__name__, exit=sys.exit, quit=sys.exit)
    # IPython drops the first line and the blank ones after it. Keep the cell's own numbering.
    dropped = 1 + cell[: len(cell) - len(cell.lstrip())].count("\n")
    source = "\n" * dropped + TransformerManager().transform_cell(cell)
    linecache.cache[_FILE] = (len(source), None, source.splitlines(keepends=True), _FILE)
    code = compile(source, _FILE, "exec")
    try:
        exec(code, vars(module))
    except (Exception, SystemExit) as error:
        error.add_note(_ADVICE)
        raise
    return vars(module)


@contextmanager
def _without_pasted_output(stream: TextIO) -> Iterator[None]:
    """Quieten one of the notebook's own streams. Code that redirects its output still has it."""
    write = stream.write

    def write_unless_pasted(text: str) -> int:
        callers = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(None))
        return len(text) if _FILE in callers else write(text)

    with patch.object(stream, "write", write_unless_pasted):
        yield


def _in_own_lines(error: BaseException, notebook: dict[str, Any]) -> PasteError:
    """An error whose traceback starts at the pasted code, and leaves out the libraries."""
    frames: list[Any] = []
    for frame, line_number in traceback.walk_tb(error.__traceback__):
        is_the_check = not frames and frame.f_globals is notebook
        if not is_the_check and not is_in_a_library(frame.f_code.co_filename):
            frames.append((frame, line_number))
    lines = traceback.StackSummary.extract(iter(frames)).format()
    lines += traceback.format_exception_only(error)
    shown = "".join(lines).splitlines()
    return without_traceback(PasteError(f"{type(error).__name__}: {error}"), shown)
