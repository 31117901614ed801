PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.11
TEMPLATES := templates tests/toy_game/templates

.PHONY: run test test-browser test-postgresql lint format

run: .venv/installed
	@exec $(BIN)/cardnight serve $(if $(LAN),--lan) $(if $(PORT),--port $(PORT))

test: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist worksteal --ignore tests/browser

# Whole evenings in Chromium, against a real server.
test-browser: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist worksteal tests/browser

# The tests that use the database in their own process, on a throwaway PostgreSQL.
test-postgresql: .venv/installed-dev
	$(BIN)/python -m tests.services $(BIN)/pytest -n 2 --dist worksteal --reuse-db -m database

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	CARDNIGHT_DATA_DIR=.venv/lint-data $(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/djlint $(TEMPLATES) --lint --check
	@command -v npx >/dev/null || { echo "Biome needs npx: install Node.js and npm."; exit 1; }
	$(BIOME) ci

format: .venv/installed-dev
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIN)/djlint $(TEMPLATES) --reformat --warn
	$(BIOME) check --write

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Card Night into .venv ..."
	@$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	@touch $@ .venv/installed
