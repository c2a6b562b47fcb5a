name: checks

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * 1" # Weekly, since new releases of the dependencies can change an output.

permissions:
  contents: read

jobs:
  pip:
    name: make ${{ matrix.target }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: test }
          - { os: ubuntu-latest, target: test-wheel }
          - { os: macos-latest, target: test }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v6
        with:
          node-version: "26"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21"
      - run: make ${{ matrix.target }}

  windows:
    name: The README's commands on Windows
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v6
        with:
          node-version: "26"
      - run: python -m venv .venv
      - run: .venv\Scripts\python -m pip install -e ".[test]"
      - run: .venv\Scripts\python -m rpsanalysis report --sample
      - run: .venv\Scripts\python -m pytest -n logical

  conda:
    name: make check in environment.yml
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-file: environment.yml
      - run: make check
        shell: bash -el {0}
