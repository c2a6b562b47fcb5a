# From the top of a checkout: conda env create -f environment.yml
name: rpsanalysis
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipykernel>=6.29.5
  - ipython>=7.34
  - jinja2>=3.1
  - jupyter>=1.1
  - jupyter_client>=7.4.9
  - lazy_loader>=0.4
  - markupsafe>=2.1.1
  - matplotlib-base>=3.10
  - mistune>=3.0.2
  - nbconvert>=7.16.5
  - numba>=0.61
  - numpy>=2.0
  - openpyxl>=3.1.5
  - pandas>=2.2.2
  - pygments>=2.17
  - webencodings>=0.5.1
  # For `make check`.
  - hypothesis>=6.100
  - make
  - mypy==2.3.0
  - nbformat>=5.10
  - nbval>=0.11
  - pandas-stubs>=3.0
  - psutil>=5.9
  - pytest>=8
  - ruff==0.16.9
  # pip only links this checkout into the environment.
  - pip
  - pip:
      - --editable .
