# Each target sets up what it needs in .venv. `make run ARGS="big-brother --order 1"` passes
# arguments on, and PYTHON=python3.13 chooses the interpreter.

VENV ?= .venv
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PYTHON ?= $(shell for python in python3 python python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
RECIPE = pyproject.toml corpora/build_hook.py

.PHONY: run test lint bench screenshots

run: $(VENV)/.has-app
	@$(BIN)/tui-markov $(ARGS)

# The app's tests mostly wait, so a third worker helps even on two cores.
test: $(VENV)/.has-test
	$(BIN)/python -m pytest -n 3 --dist worksteal $(ARGS)

lint: $(VENV)/.has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict -p tui_markov
	$(BIN)/lint-imports

bench: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks $(ARGS)

screenshots: $(VENV)/.has-app
	$(BIN)/python screenshots/make.py $(ARGS)

# The stem names an extra in pyproject.toml, or is `app` for none.
$(VENV)/.has-%: $(RECIPE) | $(VENV)/.made
	@echo "Installing into $(VENV) ..." >&2
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check \
		--editable ".$(if $(filter-out app,$*),[$*])" >&2
	@$(BIN)/python -m compileall -q tui_markov
	@touch $@ $(VENV)/.has-app

$(VENV)/.made:
	@$(or $(PYTHON),$(error tui-markov needs Python 3.11 or later. Install it, or set PYTHON)) \
		-m venv $(VENV)
	@touch $@
