PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11 python,\
	$(shell $(name) -c 'import sys; sys.version_info >= (3, 11) and print("$(name)")' 2>/dev/null)))
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install -qq --disable-pip-version-check -c constraints.txt

.PHONY: run test test-install lint bench soak screenshots

run: .venv/.run
	@$(BIN)/gmtools serve $(if $(filter-out 0,$(LAN)),--lan) $(if $(PORT),--port $(PORT))

test: .venv/.dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -rsfE $(ARGS)

test-install: .venv/.dev
	$(BIN)/pytest -n 2 -m install tests/test_install.py

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.dev
	@for file in benchmarks/bench_*.py; do \
		echo "== $$file"; $(BIN)/python -m benchmarks.$$(basename $$file .py) || exit; \
	done

soak: .venv/.dev
	$(BIN)/pytest -n auto --dist worksteal -m soak $(ARGS)
	$(BIN)/python -m tests.on_postgres -n auto --dist worksteal tests/access tests/rulesets

screenshots: .venv/.dev
	$(BIN)/python -m tests.browser.screenshots

$(BIN)/pip:
	@test -n "$(PYTHON)" && $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "gmtools needs Python 3.11 or newer. Install it from python.org, or with" \
			"'sudo apt install python3 python3-venv' or 'brew install python'." >&2; exit 1; }
	@$(PYTHON) -m venv .venv || { rm -rf .venv; \
		echo "Python's venv module is missing. On Debian or Ubuntu: sudo apt install python3-venv" >&2; \
		exit 1; }

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing gmtools into .venv (about a minute, once)..."
	@$(INSTALL) -e '.[postgres]'
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing gmtools and its test tools into .venv..."
	@$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.run
