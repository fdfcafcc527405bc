PYTHON ?= python3
RUN = .venv/bin/python
INSTALL = $(RUN) -m pip install --quiet --constraint constraints.txt --editable

.PHONY: lab test notebooks bench

# Open the learner's own copy of the course, in my-course/.
lab: .venv/course-installed
	$(RUN) -m coursekit lab $(ARGS)

test: .venv/tests-installed
	$(RUN) -m ruff check .
	$(RUN) -m ruff format --check .
	$(RUN) -m mypy
	$(RUN) -m pytest $(ARGS)

# Rebuild the saved outputs and exercises/. For one lesson: make notebooks ARGS=03
notebooks: .venv/tests-installed
	$(RUN) tools/notebooks.py $(ARGS)

bench: .venv/tests-installed
	$(RUN) -m benchmarks.magazine
	$(RUN) -m benchmarks.search
	$(RUN) -m benchmarks.crossing
	$(RUN) -m benchmarks.maze
	$(RUN) -m benchmarks.player

.venv/created:
	@$(PYTHON) -c 'import sys; sys.exit("The course needs Python 3.11 or later. Name one, as in: make lab PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	@touch $@

.venv/course-installed: .venv/created pyproject.toml constraints.txt
	$(INSTALL) .
	@touch $@

.venv/tests-installed: .venv/created pyproject.toml constraints.txt
	$(INSTALL) ".[test]"
	@touch $@ .venv/course-installed
