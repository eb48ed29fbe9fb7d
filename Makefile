# `make` lists the chores. Each installs what it needs into .venv.

PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
OLDEST := .venv/oldest
GET_UV := $(BIN)/python -m pip install --quiet --constraint constraints.txt uv
# Succeeds if the Python in .venv is 3.$1 to 3.$2.
python_is = $(BIN)/python -c 'import sys; sys.exit(not (3, $1) <= sys.version_info[:2] <= (3, $2))'
# Many tests wait for a timeout or a server, so a third worker keeps two cores busy.
PARALLEL := --numprocesses 3 --dist loadgroup --no-loadscope-reorder

export DAGSTER_DISABLE_TELEMETRY := 1
export DO_NOT_TRACK := 1

.PHONY: help install demo test test-quick test-oldest lint lint-python lint-sql format generate bench pins compiled

help:
	@grep -E '^[a-z-]+:.*## ' Makefile | sed -E 's/:.*## /\t/' | expand -t 14

install: $(INSTALLED) ## install the project and its tools

demo: $(INSTALLED) ## audit a bundled site with planted faults
	$(BIN)/sitemap-audit demo

test: compiled ## run the tests
	$(BIN)/pytest $(PARALLEL) -rs $(ARGS)

test-quick: compiled ## run the tests that are not marked slow
	$(BIN)/pytest $(PARALLEL) -m 'not slow' $(ARGS)

test-oldest: compiled ## run the tests with the oldest versions that pyproject.toml allows
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(OLDEST)
	$(BIN)/uv pip compile --quiet --python $(OLDEST)/bin/python --resolution lowest-direct --all-extras \
		--output-file $(OLDEST)/pins.txt pyproject.toml
	$(BIN)/uv pip install --quiet --python $(OLDEST)/bin/python --compile-bytecode --constraint $(OLDEST)/pins.txt \
		--group dev --editable '.[render,celery,google,notify,cloud,postgres]'
	$(OLDEST)/bin/pytest $(PARALLEL) -rs $(ARGS)

lint: lint-python lint-sql ## run ruff, mypy, import-linter and sqlfluff

lint-python: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-sql: $(INSTALLED)
	$(BIN)/sqlfluff lint dbt_project/models

format: $(INSTALLED) ## format the Python code
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

generate: $(INSTALLED) ## write the files that follow from the contracts, models and seeds
	for script in scripts/generate_*.py; do $(BIN)/python $$script || exit 1; done

bench: compiled ## measure speed and memory beside the peers and the last release
	$(BIN)/python -m tests.benchmarks $(ARGS)

pins: $(INSTALLED) ## pin the newest versions that pyproject.toml allows
	$(BIN)/uv pip compile --quiet --upgrade --no-header --no-annotate --all-extras --group dev \
		--python-version 3.11 --output-file constraints.txt pyproject.toml

# Where Python may not write bytecode, every process would compile the source again.
compiled: $(INSTALLED)
	@$(BIN)/python -m compileall -q sitemap_ingest sitemap_cli orchestration

# If PYTHON is too old or too new, uv finds or downloads one that `requires-python` allows. Where it cannot, 3.14 will do,
# with a newer mashumaro than dbt asks for: the older ones crash there on import.
$(INSTALLED): pyproject.toml constraints.txt
	test -x $(BIN)/uv || { $(PYTHON) -m venv .venv && $(GET_UV); }
	@$(call python_is,11,13) || { $(BIN)/uv venv --clear --seed .venv && $(GET_UV); } \
		|| { $(call python_is,14,14) && echo "Going on with Python 3.14."; } \
		|| { echo "Install Python 3.11, 3.12 or 3.13, and run make again." >&2; rm -r .venv; exit 1; }
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --constraint constraints.txt \
		--group dev --editable '.[render,celery,google,notify,cloud,postgres]'
	@! $(call python_is,14,14) || $(BIN)/uv pip install --quiet --python $(BIN)/python --no-deps 'mashumaro>=3.17,<3.18'
	touch $@
