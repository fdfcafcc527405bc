PYTHON ?= python3
RUN = .venv/bin/python
# Wheels only, so that pip takes an older release rather than one that needs a compiler.
WHEELS = --only-binary :all: --constraint constraints.txt
INSTALL = $(RUN) -m pip install --quiet $(WHEELS) --editable
APART = $(RUN) -m pip install --quiet --no-deps --upgrade --target

.PHONY: lab lint quick test tracing mutants notebooks pictures versions bench site lite pyodide

# Open the learner's own copy of the course, in my-course/.
lab: .venv/course-installed
	$(RUN) -m coursekit lab $(ARGS)

lint: .venv/tests-installed
	$(RUN) -m ruff check .
	$(RUN) -m ruff format --check .
	$(RUN) -m mypy

# Lint, and the tests that need no kernel and no browser.
quick: lint
	$(RUN) -m pytest -q -n 2 -m "not slow" tests coursekit docs README.md $(ARGS)

test: lint .venv/nbgrader/installed
	$(RUN) -m pytest -n 2 --dist loadfile $(ARGS)

# The tests of the code that traces a learner's, which each Python reports in its own way.
# Name the newest that you have: make tracing PYTHON=python3.14
tracing:
	$(PYTHON) -m venv --clear build/tracing
	build/tracing/bin/python -m pip install --quiet $(WHEELS) --editable . pytest nbval
	build/tracing/bin/python -m pytest -q -m "not slow" tests/test_checker.py tests/test_rewind.py tests/test_watch.py

# Look for changed solutions that still pass. For one set: make mutants ARGS=search
mutants: .venv/tests-installed
	$(RUN) tools/mutants.py $(ARGS)

# Rebuild the saved outputs and exercises/. For one lesson: make notebooks ARGS=03
notebooks: .venv/tests-installed
	$(RUN) -m tools.notebooks $(ARGS)

# Make the pictures of the README and of docs/your-own-problem.md again.
pictures: .venv/tests-installed
	$(RUN) tools/illustrations.py

# Resolve the packages for every platform and Python. To raise their ceilings: ARGS=--renew
versions: .venv/tests-installed
	$(RUN) tools/versions.py $(ARGS)

# Measure against the peers. For some only: make bench ARGS="search maze"
bench: .venv/peers/installed .venv/nbgrader/installed
	PYTHONPATH=.venv/peers $(RUN) -m benchmarks $(ARGS)

.venv/peers/installed: .venv/tests-installed benchmarks/peers.txt
	$(APART) .venv/peers -r benchmarks/peers.txt
	@touch $@

# The course as a static site, in build/site/. To include the answers: make site ARGS=--solutions
site: .venv/tests-installed
	$(RUN) -m tools.site $(ARGS)

# The course for JupyterLite, in build/lite/.
lite: .venv/tests-installed
	$(RUN) -m tools.lite $(ARGS)

# A small copy of Pyodide in build/, without which JupyterLite's browser tests are skipped.
pyodide: .venv/tests-installed
	$(RUN) -m tools.local_pyodide

.venv/nbgrader/installed: .venv/tests-installed tests/nbgrader.txt
	$(APART) .venv/nbgrader $(WHEELS) -r tests/nbgrader.txt
	@touch $@

.venv/created:
	@$(PYTHON) -c 'import sys; sys.exit("The course needs Python 3.11 or later. Name one, as in: make lab PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/course-installed: .venv/created pyproject.toml constraints.txt labextension/static/remoteEntry.js
	$(INSTALL) .
	@touch $@

.venv/tests-installed: .venv/created pyproject.toml constraints.txt labextension/static/remoteEntry.js
	$(INSTALL) ".[test,web]"
	@touch $@ .venv/course-installed
