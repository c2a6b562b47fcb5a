"""Find, load and save the notebooks."""

import json
import re
import warnings
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..errors import CommandError
from ..text import printable
from ..writing import replacing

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
        """The cells that run."""
        return [cell for cell in self.cells if cell.cell_type == "code" and cell.source.strip()]

    @property
    def title(self) -> str:
        """The first heading."""
        prose = "\n".join(cell.source for cell in self.cells if cell.cell_type == "markdown")
        return found[1] if (found := re.search("^# (.+)", prose, re.MULTILINE)) else self.name

    @property
    def parameters_cell(self) -> NotebookNode | None:
        """The cell tagged "parameters", or else the first that sets GUIDE."""
        cells = [cell for cell in self.cells if cell.cell_type == "code"]
        tagged = [cell for cell in cells if "parameters" in cell.metadata.get("tags", [])]
        naming = [cell for cell in cells if re.search("^GUIDE *[:=]", cell.source, re.MULTILINE)]
        return next(iter(tagged + naming), None)

    @property
    def is_cleanly_executed(self) -> bool:
        """Whether the saved outputs come from one run, top to bottom, with no error."""
        cells = self.code_cells
        in_order = [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
        kinds = {output.output_type for cell in cells for output in cell.outputs}
        return in_order and "error" not in kinds

    def drop_warnings(self) -> None:
        """Remove what went to standard error, which names folders on this machine."""
        for cell in self.code_cells:
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]

    def remove_from_outputs(self, text: str) -> None:
        """Delete a piece of text wherever an output shows it."""
        for cell in self.code_cells:
            outputs = json.dumps(cell.outputs).replace(json.dumps(text)[1:-1], "")
            cell.outputs = nbformat.from_dict(json.loads(outputs))

    def save(self, folder: Path) -> None:
        """Write the notebook as Jupyter does, so that saving it there changes no line."""
        text = nbformat.v4.writes(self.document) + "\n"
        with replacing(folder / self.path.name) as draft:
            draft.write_bytes(text.encode(errors="replace"))


def load_all() -> list[Notebook]:
    """The notebooks named like 11_mine.ipynb, in order, without Jupyter's "-Copy1" files."""
    paths = sorted(FOLDER.glob("[0-9][0-9]_*.ipynb"))
    return [load(path) for path in paths if not re.search(r"-Copy\d+$", path.stem)]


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
