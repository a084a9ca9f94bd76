# Each target sets up .venv by itself. Only Python 3.11 or later and make are needed.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: demo run test trials bench docs

demo: $(VENV)/.demo
	$(BIN)/tumbler demo

run: $(VENV)/.run
	$(BIN)/tumbler run

test: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses 4

# The long crash and fault trials.
trials: $(VENV)/.dev
	$(BIN)/pytest -m long -s

bench: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.dice
	$(BIN)/python -m tests.benchmarks.service

# Rewrites the pages that are drawn from the code.
docs: $(VENV)/.dev
	$(BIN)/python -m tests.reference

# venv writes this file last. An environment without it is half made, and is made again.
$(BIN)/activate:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Tumbler needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(if $(wildcard $(VENV)/pyvenv.cfg),--clear) $(VENV)

$(VENV)/.run $(VENV)/.demo $(VENV)/.dev: $(VENV)/.%: pyproject.toml constraints.txt $(BIN)/activate
	$(INSTALL) '.$(if $(filter-out run,$*),[$*])'
	@touch $@
