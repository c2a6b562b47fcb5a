# From the top of a checkout: conda env create -f environment.yml
name: rpsanalysis
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - make
  - pip
  # pandas, matplotlib, jupyter, nbval and the rest are listed once, in pyproject.toml.
  - pip:
      - --editable .[test,lint]
