# report, test, notebooks and bench each set up .venv when they need it.
PYTHON ?= python3
PY := .venv/bin/python

# The path reaches the shell as a variable, so spaces, quotes and dollars in it stay as they are.
override GUIDE := $(value GUIDE)
export GUIDE

EXTRAS_test := test,lint
EXTRAS_bench := bench

.PHONY: report test check notebooks bench

report: .venv/.base
	@$(PY) -m rpsanalysis report $(if $(GUIDE),-- "$$GUIDE",--sample)

test: .venv/.test
	@$(MAKE) --no-print-directory check PYTHON=$(PY)

# The same checks, in whichever environment is active.
check:
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy
	$(PYTHON) -m pytest

notebooks: .venv/.base
	@$(PY) scripts/refresh_notebooks.py

bench: .venv/.bench
	@$(PY) -m benchmarks

.venv/.base: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.11")'
	@echo "Setting up .venv, which takes a minute or two the first time" >&2
	@$(PYTHON) -m venv .venv
	@$(PY) -m pip install --quiet --editable .
	@touch $@

.venv/.test .venv/.bench: .venv/.%: .venv/.base
	@$(PY) -m pip install --quiet --editable '.[$(EXTRAS_$*)]'
	@touch $@
