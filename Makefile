PYTHON ?= python3
BIN := .venv/bin
SERVING := .venv/.serving
READY := .venv/.installed

.PHONY: run test bench lint format openapi web constraints

# ARGS go to the command: make run ARGS="--port 9000", make test ARGS="-k undo".
run: $(SERVING)
	$(BIN)/rouge-forty serve $(ARGS)

# TIER picks other tests: make test TIER=ci ARGS=tests/web.
TIER = test
test: $(READY)
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(TIER:%=--tier %) $(ARGS)

bench: $(READY)
	$(BIN)/python -m benchmarks $(ARGS)

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: $(READY)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

openapi: $(READY)
	$(BIN)/rouge-forty openapi > .venv/openapi.json
	mv .venv/openapi.json openapi/openapi.json

# Builds the web client into service/rouge_forty/web_built, which is committed. Needs Node.js.
web:
	npm install --prefix web-build --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error >/dev/null
	node web-build/build.mjs

# Pins the newest release of every dependency, for every platform and supported Python.
constraints: $(READY)
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --extra dev \
		--no-header --no-annotate pyproject.toml --output-file constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or newer is needed; try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

$(SERVING): pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

$(READY): pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@ $(SERVING)
