PYTHON ?= python3
BIN := .venv/bin

.PHONY: kit test lint bench pictures

kit: .venv/.core
	$(BIN)/printkit build

test: .venv/.test
	$(BIN)/pytest -n auto

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.core
	$(BIN)/python benchmarks/run.py

pictures: .venv/.test .venv/.judges
	$(BIN)/python docs/make_pictures.py

.venv/.core: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "printkit needs Python 3.11 or later. Try: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.%: .venv/.core
	$(BIN)/pip install --quiet --editable ".[$*]"
	@touch $@
