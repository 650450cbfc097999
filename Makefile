PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: demo quick test lint bench docs manifests

demo: .venv/.runtime
	@$(BIN)/python examples/demo.py

quick: .venv/.dev
	$(BIN)/pytest --quiet --numprocesses auto -m "not programs and not sweep"

test: .venv/.dev
	$(BIN)/pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	$(BIN)/python -m benchmarks

docs: .venv/.dev
	$(BIN)/python -m tests.support.rule_tables
	$(BIN)/kubewhy rules schema > docs/rules.schema.json

manifests: .venv/.dev
	$(BIN)/python -m tests.support.chart

.venv/.runtime: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	@touch $@

.venv/.dev: .venv/.runtime
	$(PIP) --editable '.[dev]'
	@touch $@
