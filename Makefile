PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PACKAGES := $(patsubst %/py.typed,%,$(wildcard */py.typed))
CLIENTS := $(addprefix $(VENV)/,duckdb-1.4 duckdb-1.5 duckdb-2.0.0)
NODE_TOOLS := $(if $(shell command -v npm),$(VENV)/node/.tools)
TESTS ?= -m "not thorough"
TORCH ?= torch
WINDOWS_TESTS ?= tests/windows tests/test_swapping.py

.PHONY: run test test-model test-windows lint docs bench

run: $(VENV)/.base
	$(BIN)/letterbase build
	$(BIN)/letterbase blind rank ___ux e
	$(BIN)/letterbase wordle next slate:_y__g
	$(BIN)/letterbase sets list
	$(BIN)/letterbase cipher show slot-machine

# The tests start many processes, which must not each compile the source.
test: lint $(CLIENTS)
	$(BIN)/python -m compileall -q $(PACKAGES)
	$(BIN)/pytest -n auto --maxprocesses 4 $(TESTS)

# TORCH may name a CPU build, which spares several gigabytes.
test-model: $(VENV)/.dev
	$(BIN)/pip install --quiet --disable-pip-version-check $(TORCH) -e ".[model]"
	$(BIN)/pytest tests/ciphers/model_check.py

test-windows: $(VENV)/.dev
	$(BIN)/python scripts/windows_python.py $(VENV)/windows -m pytest -n 2 $(WINDOWS_TESTS)

# Biome must stay out of the environment, where Wine keeps a link to the whole disk.
lint: $(VENV)/.dev build/typing $(NODE_TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict -p letterbase
	$(BIN)/mypy --strict scripts benchmarks
	$(if $(NODE_TOOLS),$(VENV)/node/node_modules/.bin/biome ci --error-on-warnings biome.json server/static)

docs: $(VENV)/.dev
	$(BIN)/python scripts/make_docs.py

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks $(ARGS)

# Other DuckDB clients, to test that they get the same answers from our files.
$(VENV)/duckdb-%: | $(VENV)/.base
	$(BIN)/pip install --quiet --disable-pip-version-check --no-warn-conflicts --target $@ "duckdb==$*.*"

# Node's DuckDB client, and what checks the page. Another Biome may format it otherwise.
$(VENV)/node/.tools: Makefile | $(VENV)/.base
	npm install --silent --no-audit --no-fund --prefix $(@D) \
		@duckdb/node-api @biomejs/biome@2.6.11 @mdn/browser-compat-data@8 axe-core@4
	touch $@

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
