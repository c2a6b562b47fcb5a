"""Find, load and save the notebooks."""

import re
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..errors import CommandError
from ..files.writing import replacing
from ..text import printable, quote
from .parameters import sets_guide, with_parameters

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the notebooks inside the package, and a checkout has them beside it.
FOLDER = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
OURS = (
    *("01_one_round", "02_part_1", "03_part_2", "04_wrong_answers", "05_sorting_a_cycle"),
    *("06_eight_sorts", "07_broken_comparators", "08_real_sorts", "09_your_own_sort"),
    "10_your_own_questions",
)


@dataclass
class Notebook:
    """A notebook, and the file that it came from."""

    path: Path
    document: NotebookNode

    @property
    def name(self) -> str:
        """The file's name without its suffix."""
        return self.path.stem

    @property
    def is_ours(self) -> bool:
        """Whether it comes with the package, and was not added by the user."""
        return self.name in OURS

    @property
    def cells(self) -> list[NotebookNode]:
        """All the cells, in order."""
        return list(self.document.cells)

    @property
    def code_cells(self) -> list[NotebookNode]:
        """The cells that hold code."""
        return [cell for cell in self.cells if cell.cell_type == "code" and cell.source.strip()]

    @property
    def title(self) -> str:
        """The first heading."""
        prose = "\n".join(cell.source for cell in self.cells if cell.cell_type == "markdown")
        return found[1] if (found := re.search("^# (.+)", prose, re.MULTILINE)) else self.name

    @cached_property
    def parameters_cell(self) -> NotebookNode | None:
        """The cell tagged "parameters", or else the first that sets GUIDE. None with no GUIDE."""
        cells = [cell for cell in self.cells if cell.cell_type == "code" and not is_skipped(cell)]
        tagged = [cell for cell in cells if "parameters" in cell.metadata.get("tags", [])]
        setting = [cell for cell in cells if sets_guide(cell.source)]
        return next(iter(tagged + setting), None) if self._mentions("GUIDE") else None

    @property
    def is_fit_to_show(self) -> bool:
        """Whether it was run before it was saved, in any order, with no unexpected error."""
        cells = self.code_cells
        was_run = not cells or any(cell.execution_count for cell in cells)
        outputs = [output for cell in cells if not may_fail(cell) for output in cell.outputs]
        return was_run and all(output.output_type != "error" for output in outputs)

    def set_parameters(self, values: Mapping[str, object]) -> None:
        """Set those that the notebook uses. Raises CommandError if it could read another guide."""
        if (cell := self.parameters_cell) is None:
            return
        for other in self.code_cells:
            if other is not cell and not is_skipped(other) and sets_guide(other.source):
                cause = "this sets GUIDE again, so the report would not be on your guide"
                raise self.error_at(other, f"{cause}; delete the line, or use another name")
        if self.is_ours:  # Notebook 9 uses the guide only if it has no HAND.
            values = {**values, "HAND": None}
        used = {name: value for name, value in values.items() if self._mentions(name)}
        try:
            cell.source = with_parameters(cell.source, used)
        except ValueError as error:
            raise self.error_at(cell, str(error)) from None

    def clear_skipped_cells(self) -> None:
        """Drop the outputs that a run would not replace, as they may be of another guide."""
        for cell in filter(is_skipped, self.code_cells):
            cell.outputs, cell.execution_count = [], None

    def _mentions(self, name: str) -> bool:
        return any(re.search(rf"\b{name}\b", cell.source) for cell in self.code_cells)

    def error_at(self, cell: NotebookNode, cause: str) -> CommandError:
        """An error that names this notebook and one of its cells."""
        number = next(n for n, each in enumerate(self.cells, 1) if each is cell)
        first_line = quote(cell.source.strip().splitlines()[0])
        return CommandError(printable(f"{self.path.name}, cell {number} ({first_line}): {cause}"))

    def save(self, folder: Path) -> None:
        """Write the notebook as Jupyter does, so that saving it there changes no line."""
        text = nbformat.v4.writes(self.document) + "\n"
        with replacing(folder / self.path.name) as file:
            file.write(text.encode(errors="replace"))


def is_skipped(cell: NotebookNode) -> bool:
    """Whether the cell has the tag for which nbclient passes it over."""
    return "skip-execution" in cell.metadata.get("tags", [])


def is_pasted(cell: NotebookNode) -> bool:
    """Whether the cell holds a reader's pasted code, on which no other cell depends."""
    return bool(re.match(r"\s*%%check\b", cell.source))


def may_fail(cell: NotebookNode) -> bool:
    """Whether an error in this cell is for the page to show."""
    return is_pasted(cell) or "raises-exception" in cell.metadata.get("tags", [])


def load_all(tell: Callable[[str], None]) -> list[Notebook]:
    """The notebooks named like 11_mine.ipynb, in order. Tells of any other that it leaves out."""
    found = []
    for path in sorted(FOLDER.glob("[!.]*.ipynb")):
        if re.search(r"-Copy\d+$", path.stem):
            tell(printable(f"Left out {path.name}, a copy. To include it, rename it."))
        elif not re.match("[0-9][0-9]_", path.name):
            tell(printable(f"Left out {path.name}. To include it, name it like 11_{path.name}."))
        else:
            found.append(load(path))
    return found


def load(path: Path) -> Notebook:
    """One notebook. Raises CommandError if it does not open."""
    try:
        with warnings.catch_warnings(action="ignore"):  # About cell ids, which it repairs.
            document = nbformat.read(path, as_version=4)
            nbformat.validate(document)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        cause = str(error).partition("\n")[0]
        raise CommandError(printable(f"{path.name}: the notebook is damaged: {cause}")) from None
    return Notebook(path.absolute(), document)
