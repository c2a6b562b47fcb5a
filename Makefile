# Every target but `check` sets up the environment that it needs.
PYTHON ?= python3
PY := .venv/bin/python
INSTALL := -m pip install --quiet
IS_CURRENT := -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null
EXTRAS_test := test,lint
EXTRAS_bench := bench

# The path reaches the shell as a variable, so spaces, quotes and dollars in it stay as they are.
override GUIDE := $(value GUIDE)
override SHEET := $(value SHEET)
override NOTEBOOK := $(value NOTEBOOK)
export GUIDE SHEET NOTEBOOK
ONLY = $(if $(NOTEBOOK),"$$NOTEBOOK")

.PHONY: report test check test-wheel notebooks bench

report: .venv/.base
	@$(PY) -m rpsanalysis report $(if $(SHEET),--sheet="$$SHEET") $(if $(GUIDE),-- "$$GUIDE",--sample)

test: .venv/.test
	@$(MAKE) --no-print-directory check PYTHON=$(PY)

# The same checks, in whichever environment is active. NOTEBOOK=path checks just that notebook.
check:
ifeq ($(NOTEBOOK),)
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy
endif
	$(PYTHON) -m pytest $(or $(ONLY),-n logical)

# A report from an installed wheel, run where the checkout is not on the path.
test-wheel:
	$(PYTHON) -m venv --clear build/wheel
	build/wheel/bin/python $(INSTALL) .
	cd build/wheel && bin/rpsanalysis report --sample --part1 13420 -o report
	test -s build/wheel/report/10_your_own_questions.html

notebooks: .venv/.base
	@$(PY) scripts/refresh_notebooks.py $(ONLY)

bench: .venv/.bench
	@$(PY) -m benchmarks

.venv/.base: pyproject.toml
	@$(PYTHON) $(IS_CURRENT) || \
		{ echo "Python 3.15 or later is needed: try make PYTHON=python3.15" >&2; exit 1; }
	@test ! -e .venv/pyvenv.cfg || $(PY) $(IS_CURRENT) || \
		{ echo ".venv is from an older Python: move or delete it, and run make again" >&2; exit 1; }
	@echo "Setting up .venv, which takes a minute or two the first time" >&2
	@$(PYTHON) -m venv .venv
	@$(PY) $(INSTALL) --editable .
	@touch $@

.venv/.test .venv/.bench: .venv/.%: .venv/.base
	@$(PY) $(INSTALL) --editable '.[$(EXTRAS_$*)]'
	@touch $@
