"""Set our parameters in a notebook, and keep the user's own."""

import ast
import re
from collections.abc import Mapping

from .notebooks import Notebook

PARAMETERS = {
    "GUIDE": 'A path such as "input.txt", or None for the bundled sample.',
    "SHEET": "A sheet's name, if GUIDE is a workbook with several guides.",
    "PART1": "Your answer to part 1, if you have one.",
    "PART2": "Your answer to part 2, if you have one.",
    "HAND": 'Letters such as "RPSSP", or None for the opponent\'s column of GUIDE.',
}


def set_parameters(notebook: Notebook, values: Mapping[str, object]) -> None:
    """Put those of ours that the notebook uses at the top of its cell. The default is None."""
    if cell := notebook.parameters_cell:
        code = "\n".join(cell.source for cell in notebook.code_cells)
        used = [name for name in PARAMETERS if re.search(rf"\b{name}\b", code)]
        ours = "\n".join(f"{name} = {values.get(name)!r}  # {PARAMETERS[name]}" for name in used)
        theirs, sets_ours = _without_ours(cell.source)
        cell.source = "\n".join(filter(None, [ours, theirs, ours if sets_ours else ""]))


def _without_ours(source: str) -> tuple[str, bool]:
    """The code without the lines that set only our parameters, and whether it still sets one."""
    try:
        statements = ast.parse(re.sub("(?m)^[%!]", "#", source)).body  # Magics are not Python.
    except SyntaxError:
        return source, True
    ours, theirs, sets_ours = set[int](), set[int](), False
    for statement in statements:
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        lines = range(statement.lineno, (statement.end_lineno or 0) + 1)
        if assigned and assigned <= PARAMETERS.keys():
            ours.update(lines)
        else:
            theirs.update(lines)
            sets_ours |= bool(assigned & PARAMETERS.keys())
    kept = [line for n, line in enumerate(source.split("\n"), 1) if n not in ours - theirs]
    return "\n".join(kept).strip("\n"), sets_ours or bool(ours & theirs)
