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
    name: make ${{ matrix.target }} on Python ${{ matrix.python }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", target: test }
          - { python: "3.14", target: test }
          - { python: "3.11", target: test-lowest }
          - { python: "3.14", target: test-wheel }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21"
      - run: make ${{ matrix.target }}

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
