PYTHON ?= python3
BIN := .venv/bin

.PHONY: kit test test-slow lint bench pictures defaults bytecode

kit: .venv/.core
	$(BIN)/printkit build

test: .venv/.test bytecode
	$(BIN)/pytest -n auto --dist worksteal -m "not slow"

test-slow: .venv/.test bytecode
	$(BIN)/pytest -n auto --dist worksteal -m slow

# The tests start many processes, which would each compile the package where Python is told to keep no bytecode.
bytecode: .venv/.core
	$(BIN)/python -m compileall -q printkit

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.core
	$(BIN)/python benchmarks/run.py

defaults: .venv/.core
	$(BIN)/python -c 'from printkit.layout.settings.schema import default_layout; print(default_layout(), end="")' > layouts/default.yaml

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
