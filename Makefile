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

lint: $(VENV)/.dev build/typing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict -p letterbase
	$(BIN)/mypy --strict scripts benchmarks

docs: $(VENV)/.dev
	$(BIN)/python scripts/make_docs.py

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks $(ARGS)

# An old client, to test that it still reads our files.
$(VENV)/duckdb-1.4: | $(VENV)/.base
	$(BIN)/pip install --quiet --disable-pip-version-check --no-warn-conflicts --target $@ "duckdb==1.4.*"

# The packages under their import names, for mypy and for editors.
build/typing:
	mkdir -p $@/letterbase
	for package in $(PACKAGES); do ln -sfn ../../../$$package $@/letterbase/$$package; done

$(VENV)/.base: pyproject.toml | build/typing
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.base
	$(BIN)/pip install --quiet --disable-pip-version-check -e ".[$(subst .,,$(@F))]"
	touch $@
