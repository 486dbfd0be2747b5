PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: install run demo test check crash-test load-test pictures catalogues constraints

install: $(VENV)/.has-postgres

run: install
	@$(BIN)/battleship run

demo: $(VENV)/.has-demo
	@$(BIN)/battleship demo

# The solver is compiled first, so that the workers do not each compile it. There are five
# because the simulator and the tests of a real process spend over half their time waiting.
test: $(VENV)/.has-test
	$(BIN)/python -m bot.solver.warmup
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 5 --dist loadfile --no-loadscope-reorder

check: $(VENV)/.has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

crash-test: $(VENV)/.has-test
	$(BIN)/python -m tests.process.crash

load-test: $(VENV)/.has-test
	$(BIN)/python -m benchmarks.load

pictures: $(VENV)/.has-test
	$(BIN)/python -m bot.solver.warmup
	$(BIN)/python -m tests.browser.pictures

catalogues: $(VENV)/.has-test
	$(BIN)/python -m tests.languages.catalogues update

# Pins whatever is newest now.
constraints:
	$(PYTHON) -m venv --clear $(VENV)
	$(BIN)/pip install --quiet --editable ".[dev]"
	$(BIN)/pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Python 3.11 or newer is needed.')"
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[$*]"
	touch $@
