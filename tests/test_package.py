import inspect
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rpsanalysis as rps

from .processes import needs, posix

MODULES = [rps, rps.diagnosis, rps.plots, rps.sorting]
PUBLIC = {f"{m.__name__}.{n}": getattr(m, n) for m in MODULES for n in m.__all__}
FUNCTIONS = {name: value for name, value in PUBLIC.items() if inspect.isfunction(value)}


def loaded_by(code):
    code = f"{code}; import sys; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())


def test_names_load_without_the_heavy_libraries():
    assert "pandas" not in loaded_by("import rpsanalysis as rps; rps.__version__")
    loaded = loaded_by("from rpsanalysis import *; import rpsanalysis as rps; rps.sorting.spell")
    assert "rpsanalysis.diagnosis" in loaded
    assert not {"matplotlib", "numba", "jupyter_client", "openpyxl"} & loaded


def test_score_loads_nothing_that_only_the_other_commands_need():
    loaded = loaded_by(f"from rpsanalysis.cli import main; main(['score', {str(rps.SAMPLE)!r}])")
    assert not {"rpsanalysis.diagnosis", "rpsanalysis.report", "openpyxl", "psutil"} & loaded


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_dir_shows_only_public_names(module):
    assert set(dir(module)) == {*module.__all__, *(["plots", "sorting"] if module is rps else [])}


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_help_is_the_manual(function):
    doc, signature = inspect.getdoc(function), inspect.signature(function)
    parameters = doc.partition("Parameters\n---")[2].partition("Returns\n---")[0]
    assert all(name in parameters for name in signature.parameters)
    assert "Returns\n---" in doc or signature.return_annotation == "None"
    assert ">>> " in doc.partition("Examples\n---")[2]
    # Public modules keep `from __future__ import annotations` for shift-tab. Without it, signatures
    # swell with module paths, and one with `pd.Series[Any]` raises.
    assert all(isinstance(annotation, str) for annotation in function.__annotations__.values())


def make(*arguments):
    root = Path(__file__).parents[1]
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(root / name, name)
    done = subprocess.run(["make", "report", *arguments], capture_output=True, text=True)
    assert done.returncode
    return [line for line in done.stderr.splitlines() if not line.startswith("make")]


@posix
@needs("make", "--version")
def test_an_older_python_gets_one_line_and_its_venv_is_kept():
    (older := Path(".venv/bin/python")).parent.mkdir(parents=True)
    Path(".venv/pyvenv.cfg").touch()
    pretend = "import sys; sys.version_info = (3, 14)"
    older.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{pretend}; $2"')
    older.chmod(0o755)
    assert make(f"PYTHON={older}") == ["Python 3.15 or later is needed: try make PYTHON=python3.15"]
    (line,) = make(f'PYTHON="{sys.executable}"')
    assert line.startswith(".venv is from an older Python: move or delete it")
    assert older.exists()
