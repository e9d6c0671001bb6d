PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PACKAGES := builders cli db query server

.PHONY: run test lint docs bench

run: $(VENV)/.base
	$(BIN)/letterbase build
	$(BIN)/letterbase blind rank ___ux e
	$(BIN)/letterbase sets list
	$(BIN)/letterbase cipher show slot-machine

test: lint $(VENV)/duckdb-1.4
	$(BIN)/pytest -n auto --maxprocesses 4

# mypy does not follow an editable install's mapping of folders, so it gets links.
lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p build/typing/letterbase
	for package in $(PACKAGES); do ln -sfn ../../../$$package build/typing/letterbase/$$package; done
	$(BIN)/mypy --strict -p letterbase
	$(BIN)/mypy --strict scripts benchmarks

docs: $(VENV)/.dev
	$(BIN)/python scripts/make_docs.py

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks $(ARGS)

# An old client, to test that it still reads our files.
$(VENV)/duckdb-1.4: | $(VENV)/.base
	$(BIN)/pip install --quiet --disable-pip-version-check --no-warn-conflicts --target $@ "duckdb==1.4.*"

$(VENV)/.base: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.base
	$(BIN)/pip install --quiet --disable-pip-version-check -e ".[$(subst .,,$(@F))]"
	touch $@
