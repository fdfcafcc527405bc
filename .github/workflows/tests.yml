name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      # The steps of `make test`, written out because Windows has no make.
      - name: Install
        run: |
          python -m pip install --only-binary :all: -c constraints.txt --editable ".[test,web]"
          python -m pip install --only-binary :all: -c constraints.txt --no-deps --target .venv/nbgrader -r tests/nbgrader.txt
      - name: Fetch Pyodide, for JupyterLite's tests
        if: runner.os == 'Linux'
        run: python -m tools.local_pyodide
      - name: Lint
        if: runner.os == 'Linux'
        run: |
          python -m ruff check .
          python -m ruff format --check .
          python -m mypy
      - name: Test
        run: python -m pytest
