"""Re-execute the committed notebooks in place, and copy the README's chart out of one."""

import base64

import nbformat

from rpsanalysis.report.notebooks import FOLDER, committed, kernel

notebooks = committed()
with kernel(FOLDER) as execute:
    for name, notebook in notebooks.items():
        print(f"Running {name}")
        execute(name, notebook)
        nbformat.write(notebook, FOLDER / f"{name}.ipynb")

(cell,) = (cell for cell in notebooks["02_part_1"].cells if "plots.points" in cell.source)
chart = base64.b64decode(cell.outputs[0].data["image/png"])
(FOLDER.parent / "docs" / "points.png").write_bytes(chart)
