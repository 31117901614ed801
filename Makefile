PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.11
COMPAT_VERSION := 8.1.9
COMPAT_DATA := .venv/compat/$(COMPAT_VERSION)
MANAGE := CARDNIGHT_DATA_DIR=.venv/lint-data $(BIN)/python manage.py
TEMPLATES := templates tests/toy_game/templates

.PHONY: run test test-browser test-engines test-postgresql test-server test-wheels test-installs
.PHONY: lint lint-browsers format translations constraints install-dev check-python

run: check-python
	@exec $(PYTHON) -m config.deploy.run $(if $(LAN),--lan) $(if $(PORT),--port $(PORT))

test: install-dev
	$(BIN)/pytest -n 2 --dist worksteal \
		--ignore tests/browser --ignore tests/engines --ignore tests/hosting/slow

# Whole evenings in Chromium, against a real server.
test-browser: install-dev
	$(BIN)/pytest -n 2 --dist worksteal tests/browser

# A round of each game in WebKit and in Firefox 115, and the big screens in Chromium 87.
test-engines: $(COMPAT_DATA)
	$(BIN)/pytest tests/engines

# The tests that use the database in their own process, on a throwaway PostgreSQL.
test-postgresql: install-dev
	$(BIN)/python -m tests.services $(BIN)/pytest -n 2 --dist worksteal --reuse-db -m database

# The files in config/deploy/, with the real Caddy, nginx, systemd-analyze and Docker Compose.
test-server: install-dev
	$(BIN)/pytest -n 2 --dist worksteal tests/hosting/slow/server

# Whether each kind of laptop can install Card Night without a compiler. It asks PyPI.
test-wheels: install-dev
	$(BIN)/pytest -n 2 --dist worksteal tests/hosting/slow/test_wheels.py

# Real installs, on Pythons from conda-forge: `make run` from 3.9, and a game on the newest.
test-installs: install-dev
	$(BIN)/pytest -n 2 --dist worksteal tests/hosting/slow/installs

lint: lint-browsers
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	CARDNIGHT_DATA_DIR=.venv/lint-data $(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/djlint $(TEMPLATES) --lint --check
	$(BIOME) ci

# Whether the oldest browsers that must work have all that we use. FILES=... checks only those.
lint-browsers: $(COMPAT_DATA)
	$(BIN)/python -m tests.floors $(FILES)

$(COMPAT_DATA): | install-dev
	@command -v npm >/dev/null || { echo "The linters need npm: install Node.js and npm."; exit 1; }
	npm install --silent --no-save --ignore-scripts --prefix $(@D) @mdn/browser-compat-data@$(@F)
	@touch $@

format: install-dev
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIN)/djlint $(TEMPLATES) --reformat --warn
	$(BIOME) check --write

# Adds new strings to the catalogues, and compiles them. NEW=it begins a language. It needs gettext.
translations: install-dev
	$(MANAGE) makemessages $(if $(NEW),--locale $(NEW),--all) --domain django
	$(MANAGE) makemessages $(if $(NEW),--locale $(NEW),--all) --domain djangojs
	$(MANAGE) compilemessages --ignore .venv --ignore node_modules

# Pins what pyproject.toml has gained. UPGRADE=1 also moves every pin to the newest version.
constraints: install-dev
	$(BIN)/uv --no-python-downloads pip compile pyproject.toml --universal --all-extras --python-version 3.11 \
		--quiet --no-header --no-annotate $(if $(UPGRADE),--upgrade) -o constraints.txt

install-dev: check-python
	@$(PYTHON) -m config.deploy.install --dev

# Any Python 3 from 3.9 will do here: it looks for a better one.
check-python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 9))' 2>/dev/null || { \
		echo "Card Night needs Python 3.11 to 3.14: get it from python.org or your package manager, or name it with PYTHON=." >&2; \
		exit 1; }
