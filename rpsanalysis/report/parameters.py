"""Set the command's parameters in a cell's code, and keep the user's own lines."""

import ast
import re
import warnings
from collections.abc import Mapping, Set

PARAMETERS = {
    "GUIDE": 'A path such as "input.txt", or None for the bundled sample.',
    "SHEET": "A sheet's name, if GUIDE is a workbook with several guides.",
    "PART1": "Your answer to part 1, if you have one.",
    "PART2": "Your answer to part 2, if you have one.",
    "HAND": 'Letters such as "RPSSP", or None for the opponent\'s column of GUIDE.',
}
_MAGIC = re.compile(r"^([ \t]*)(\w+ *= *)?(%[%\w]|!(?!=)).*", re.MULTILINE)  # %time, or x = !ls


def sets_guide(source: str) -> bool:
    """Whether this cell gives GUIDE a value."""
    if "GUIDE" not in source or source.startswith("%%check"):  # Pasted code has its own variables.
        return False
    if (tree := _parse(source)) is None:
        return bool(re.search("^GUIDE *[:=]", source, re.MULTILINE))
    return "GUIDE" in _assigned(tree)


def with_parameters(source: str, values: Mapping[str, object]) -> str:
    """The code with these values at its top, in place of the lines that set only them.

    A line that also sets something else stays, and the values are set again right after it.
    Raises ValueError if the cell could still use another GUIDE.
    """
    ours = [f"{name} = {value!r}  # {PARAMETERS[name]}" for name, value in values.items()]
    lines = source.split("\n")
    if (tree := _parse(source)) is None:
        raise ValueError("it is not plain Python; set GUIDE in a cell of its own")
    for statements in reversed(_sharing_lines(tree.body)):
        start, end = statements[0].lineno - 1, statements[-1].end_lineno or 0
        assigned = [_assigned(statement) for statement in statements]
        if all(names and names <= values.keys() for names in assigned):
            del lines[start:end]
        elif any(names & values.keys() for names in assigned):
            if any("GUIDE" in names for names in assigned) and any(map(_uses_guide, statements)):
                raise ValueError("it sets and uses GUIDE at once; set it on a line of its own")
            lines[end:end] = ours
    return "\n".join([*ours, "\n".join(lines).strip("\n")]).rstrip("\n")


def _parse(source: str) -> ast.Module | None:
    """A cell's Python, with a stand-in for each of IPython's magics. None if it is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(_MAGIC.sub(r"\1\2...", source))
    except SyntaxError:
        return None


def _sharing_lines(statements: list[ast.stmt]) -> list[list[ast.stmt]]:
    """The statements in order, with those that a semicolon joins in one group."""
    groups: list[list[ast.stmt]] = []
    for statement in statements:
        if groups and groups[-1][-1].end_lineno == statement.lineno:
            groups[-1].append(statement)
        else:
            groups.append([statement])
    return groups


def _assigned(node: ast.AST) -> Set[str]:
    """The notebook's variables to which this code gives a value."""
    match node:
        case ast.Name(name, ast.Store()):
            return {name}
        case ast.alias(name, other_name):
            return {other_name or name}
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            shared = [inner.names for inner in ast.walk(node) if isinstance(inner, ast.Global)]
            return {node.name}.union(*shared)
    return set[str]().union(*map(_assigned, ast.iter_child_nodes(node)))


def _uses_guide(statement: ast.stmt) -> bool:
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return any(name.id == "GUIDE" and isinstance(name.ctx, ast.Load) for name in names)
