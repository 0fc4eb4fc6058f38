PYTHON ?= python3
SITE ?= site
BIN := .venv/bin

.PHONY: kit site test test-slow lint bench pictures reference bytecode

kit: .venv/.core
	$(BIN)/printkit build

site: .venv/.core
	$(BIN)/python docs/site/make_site.py "$(SITE)"

test: .venv/.test bytecode
	$(BIN)/pytest -n auto --dist worksteal -m "not slow"

test-slow: .venv/.test bytecode
	$(BIN)/pytest -n auto --dist worksteal -m slow

# The tests start many processes, which would each compile the package where Python is told to keep no bytecode.
bytecode: .venv/.core
	$(BIN)/python -m compileall -q printkit

lint: .venv/.lint .venv/eslint/eslint.config.mjs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	.venv/eslint/node_modules/.bin/eslint --config .venv/eslint/eslint.config.mjs printkit/web/templates

# ESLint looks for what its configuration imports beside that file.
.venv/eslint/eslint.config.mjs: .ci/eslint.config.mjs .venv/.core
	npm install --silent --no-audit --no-fund --prefix $(@D) eslint@9 @eslint/js@9 globals@16
	cp $< $@

bench: .venv/.core
	$(BIN)/python benchmarks/run.py

reference: .venv/.core
	$(BIN)/python -c 'from printkit.api.layouts import default_layout; print(default_layout(), end="")' > layouts/default.yaml
	$(BIN)/python docs/make_reference.py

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
