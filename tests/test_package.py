import inspect
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import rpsanalysis as rps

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


def test_dir_shows_only_public_names():
    assert set(dir(rps)) == {*rps.__all__, "plots", "sorting"}


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_help_is_the_manual(function):
    doc, signature = inspect.getdoc(function), inspect.signature(function)
    parameters = doc.partition("Parameters\n---")[2].partition("Returns\n---")[0]
    assert all(name in parameters for name in signature.parameters)
    assert "Returns\n---" in doc or signature.return_annotation == "None"
    assert ">>> " in doc.partition("Examples\n---")[2]
    assert all(isinstance(annotation, str) for annotation in function.__annotations__.values())


ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def allows(name, version, system="linux", machine="x86_64"):
    """Whether pip may install this version on such a computer."""
    computer = {"sys_platform": system, "platform_machine": machine}
    return all(
        version in wanted.specifier
        for wanted in map(Requirement, PROJECT["dependencies"])
        if wanted.name == name and (not wanted.marker or wanted.marker.evaluate(computer))
    )


def test_conda_and_pip_ask_for_the_same_versions():
    extras = PROJECT["optional-dependencies"]
    everywhere = [line for line in PROJECT["dependencies"] if not Requirement(line).marker]
    conda = (ROOT / "environment.yml").read_text("utf-8").replace("_", "-").replace("-base", "")
    assert {*everywhere, *extras["test"], *extras["lint"]} <= {*conda.split()}


def test_only_an_intel_mac_is_held_to_the_last_releases_with_wheels_for_it():
    assert allows("nbconvert", "7.17.2", "darwin", "x86_64")
    assert not allows("nbconvert", "7.18.0", "darwin", "x86_64")
    assert allows("nbconvert", "7.18.0", "darwin", "arm64")
    assert allows("numba", "0.62.1", "darwin", "x86_64")
    assert not allows("numba", "0.63.0", "darwin", "x86_64")
    assert allows("numba", "0.68.0", "darwin", "arm64")
    assert allows("numba", "0.68.0")


COLAB = {  # As of August 2026, and Numba as of July.
    **{"ipykernel": "6.17.1", "jupyter-client": "7.4.9", "ipython": "7.34.0", "nbclient": "0.10.4"},
    **{"nbconvert": "7.17.1", "matplotlib": "3.10.0", "pandas": "2.2.3", "numpy": "2.1.3"},
    "numba": "0.60.0",
}


def test_colabs_own_versions_can_stay():
    assert [name for name, version in COLAB.items() if not allows(name, version)] == []
