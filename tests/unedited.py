"""Our notebooks, without whatever a reader has typed into the cells that invite it."""

from rpsanalysis.report import notebooks
from rpsanalysis.report.parameters import PARAMETERS

FOLDER = notebooks.FOLDER
STAND_INS = {
    "04_wrong_answers": "PART = 1\ndef solve(text):\n    return 0",
    "06_eight_sorts": "hand = 'PSSRPRPSPSRR'",
    "09_your_own_sort": """
from functools import cmp_to_key
kind, values = "compare", [1, 2, 3]
def my_sort(cards, compare):
    cards.sort(key=cmp_to_key(compare))
def function(a, b):
    return a - b
""",
    "10_your_own_questions": "PART, systems = 1, {'Puzzle': rps.Points()}",
}


def is_tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def load(name, typed="", **parameters):
    """With these parameters, and a stand-in followed by `typed` in each cell that is to edit."""
    notebook = notebooks.load(FOLDER / f"{name}.ipynb")
    values = dict.fromkeys(PARAMETERS) | parameters
    for cell in notebook.code_cells:
        if is_tagged(cell, "parameters"):
            cell.source = "\n".join(f"{name} = {value!r}" for name, value in values.items())
        elif is_tagged(cell, "editable"):
            magic = cell.source.splitlines()[:1] if cell.source.startswith("%%check") else []
            cell.source = "\n".join([*magic, STAND_INS[name], typed])
    return notebook
