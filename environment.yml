# From the top of a checkout: conda env create -f environment.yml
name: rpsanalysis
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - beautifulsoup4>=4.13
  - ipykernel>=6.17.1
  - ipython>=7.34
  - jinja2>=3.1.2
  - jupyter>=1.1
  - jupyter_client>=7.4.9
  - latex2mathml>=3.77
  - lazy_loader>=0.4
  - matplotlib-base>=3.10
  - mistune>=3.0.2
  - nbclient>=0.10.2
  - nbconvert>=7.16.5
  - nbformat>=5.10
  - numba>=0.60
  - numpy>=2.0
  - openpyxl>=3.1.5
  - pandas>=2.2.2
  - psutil>=5.9
  - traitlets>=5.7.1
  - webencodings>=0.5.1
  # For `make check`.
  - hypothesis>=6.100
  - jupyter_core>=5.7
  - make
  - mypy==2.3.0
  - nbval>=0.11,<0.12
  - pandas-stubs>=3.0
  - pytest>=8
  - pytest-xdist>=3.8
  - ruff==0.16.9
  # pip only links this checkout into the environment.
  - pip
  - pip:
      - --editable .
