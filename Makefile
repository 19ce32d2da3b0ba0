PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PYTEST := $(BIN)/python -m pytest -q -n auto --dist worksteal

.PHONY: run test test-browser test-micropython test-faults test-install test-extended lint bench gallery

run: $(VENV)/with-run
	$(BIN)/proctor sim

test: $(VENV)/with-dev
	$(PYTEST) -m "not (browser or micropython or faults or install)"

# Needs Chromium on the PATH.
test-browser: $(VENV)/with-dev
	$(PYTEST) -m browser

# These two need MicroPython on the PATH.
test-micropython: $(VENV)/with-dev
	$(PYTEST) -m "micropython and not faults"

test-faults: $(VENV)/with-dev
	$(PYTEST) -m faults

# Needs git and the package index.
test-install: $(VENV)/with-dev
	$(PYTEST) -m install

# The four targets above in one run, which keeps every core busy.
test-extended: $(VENV)/with-dev
	$(PYTEST) -m "browser or micropython or faults or install"

lint: $(VENV)/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs MicroPython and valgrind on the PATH.
bench: $(VENV)/with-run
	$(BIN)/python -m proctor_dev.benchmarks

gallery: $(VENV)/with-run
	$(BIN)/python -m proctor_dev.gallery

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

# with-dev adds the dev extra.
$(VENV)/with-%: pyproject.toml host_tools/hatch_build.py | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".$(if $(filter run,$*),,[$*])"
	touch $@
