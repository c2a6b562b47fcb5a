# From the top of a checkout: conda env create -f environment.yml
name: rpsanalysis
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipykernel>=6.29
  - jinja2>=3.1
  - jupyter>=1.1
  - jupyter_client>=8.6
  - matplotlib-base>=3.10
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbformat>=5.10
  - numba>=0.63
  - numpy>=2.0
  - openpyxl>=3.1.5
  - pandas>=3.0
  - webencodings>=0.5.1
  # For `make check`.
  - hypothesis>=6.100
  - make
  - mypy>=1.15
  - nbval>=0.11
  - pandas-stubs>=3.0
  - psutil>=5.9
  - pytest>=8
  - ruff>=0.12
  # pip only links this checkout into the environment.
  - pip
  - pip:
      - --editable .
