"""Re-execute the notebooks in place, and copy the README's charts out of them."""

import base64

from rpsanalysis.report import kernels
from rpsanalysis.report.notebooks import FOLDER, load_all, text_of

README_CHARTS = {
    "plots.points(tally, part=1)": "points.png",
    "plots.strips(hand, orders": "sorts.png",
}

notebooks = load_all()
kernels.execute(notebooks, FOLDER, print)
for notebook in notebooks:
    notebook.save(FOLDER)

cells = [cell for notebook in notebooks for cell in notebook.code_cells]
for call, name in README_CHARTS.items():
    cell = next(cell for cell in cells if call in text_of(cell["source"]))
    chart = base64.b64decode(cell["outputs"][0]["data"]["image/png"])
    (FOLDER.parent / "docs" / name).write_bytes(chart)
