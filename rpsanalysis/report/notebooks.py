"""Find the notebooks and set their parameters.

They are handled as the JSON that they are, since importing nbformat takes a quarter of a report.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from ..errors import CommandError

Cell: TypeAlias = dict[str, Any]

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the notebooks inside the package, and a checkout has them beside it.
FOLDER = (
    _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"
)
PARAMETERS = {
    "GUIDE": 'A path such as "input.txt", or None for the bundled sample.',
    "SHEET": "A sheet's name, if GUIDE is a workbook with several guides.",
    "PART1": "Your answer to part 1, if you have one.",
    "PART2": "Your answer to part 2, if you have one.",
    "HAND": 'Letters such as "RPSSP", or None for the opponent\'s column of GUIDE.',
}


def text_of(stored: str | list[str]) -> str:
    """A notebook stores text whole or as a list of lines."""
    return "".join(stored)


def tags_of(cell: Cell) -> list[str]:
    """A cell's tags, such as "parameters"."""
    return list(cell["metadata"].get("tags", []))


@dataclass
class Notebook:
    """One notebook, under its file's name without the suffix."""

    name: str
    document: dict[str, Any]

    @property
    def cells(self) -> list[Cell]:
        """All the cells, in order."""
        return list(self.document["cells"])

    @property
    def code_cells(self) -> list[Cell]:
        """The cells that run."""
        return [c for c in self.cells if c["cell_type"] == "code" and text_of(c["source"]).strip()]

    @property
    def title(self) -> str:
        """The first heading."""
        prose = "\n".join(text_of(c["source"]) for c in self.cells if c["cell_type"] == "markdown")
        return found[1] if (found := re.search("^# (.+)", prose, re.MULTILINE)) else self.name

    @property
    def parameters_cell(self) -> Cell | None:
        """The cell that names the guide. An editor may have dropped its tag."""
        cells = [cell for cell in self.cells if cell["cell_type"] == "code"]
        tagged = [cell for cell in cells if "parameters" in tags_of(cell)]
        naming = [cell for cell in cells if re.search("^GUIDE *=", text_of(cell["source"]), re.M)]
        return next(iter(tagged + naming), None)

    @property
    def is_cleanly_executed(self) -> bool:
        """Whether the saved outputs come from one run, top to bottom, with no error."""
        cells = self.code_cells
        in_order = [cell["execution_count"] for cell in cells] == list(range(1, len(cells) + 1))
        kinds = {output["output_type"] for cell in cells for output in cell["outputs"]}
        return in_order and "error" not in kinds

    def set_parameters(self, values: Mapping[str, object]) -> None:
        """Rewrite the parameters cell, whatever it held. A parameter with no value is None."""
        if cell := self.parameters_cell:
            code = "\n".join(text_of(cell["source"]) for cell in self.code_cells)
            used = [name for name in PARAMETERS if re.search(rf"\b{name}\b", code)]
            cell["source"] = "\n".join(f"{n} = {values.get(n)!r}  # {PARAMETERS[n]}" for n in used)

    def save(self, folder: Path) -> None:
        """Write the notebook as Jupyter does, so that saving it there changes no line."""
        for cell in self.cells:
            cell["source"] = _lines(cell["source"])
            for output in cell.get("outputs", []):
                if "text" in output:
                    output["text"] = _lines(output["text"])
                for kind in output.get("data", {}):
                    if kind.startswith("text/"):
                        output["data"][kind] = _lines(output["data"][kind])
        text = json.dumps(self.document, indent=1, sort_keys=True, ensure_ascii=False)
        (folder / f"{self.name}.ipynb").write_bytes(f"{text}\n".encode(errors="replace"))


def load_all() -> list[Notebook]:
    """The numbered notebooks, in reading order. Jupyter's "-Copy1" files are not among them."""
    paths = [path for path in FOLDER.glob("*.ipynb") if re.fullmatch(r"\d\d_\w+", path.stem)]
    return [_load(path) for path in sorted(paths)]


def _load(path: Path) -> Notebook:
    try:
        return Notebook(path.stem, json.loads(path.read_bytes()))
    except ValueError as error:
        raise CommandError(f"{path.name}: the notebook is damaged: {error}") from None


def _lines(stored: str | list[str]) -> list[str]:
    return text_of(stored).splitlines(keepends=True)
