PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile
LONG_TESTS := tests/grade/cluster tests/serve/test_journeys.py tests/grade/jvm/test_every_program.py tests/test_docs.py

.PHONY: demo demo-server test test-long lint messages benchmark prerequisites

demo: $(VENV)/installed
	$(BIN)/judge grade examples/class --out reports/demo
	$(BIN)/judge grade examples/course/submissions/circle -p examples/course/exercises/circle --out reports/homework
	@echo "A contest class: file://$(CURDIR)/reports/demo/index.html"
	@echo "A first-year homework: file://$(CURDIR)/reports/homework/index.html"

demo-server: $(VENV)/installed
	test -e reports/served/record.db || $(BIN)/judge grade examples/class --out reports/served --counts best
	$(BIN)/judge accounts reports/served --reset demo-right
	$(BIN)/judge serve reports/served

test: $(VENV)/installed-for-development
	$(PYTEST) $(addprefix --ignore=,$(LONG_TESTS))

test-long: $(VENV)/installed-for-development
	$(PYTEST) $(LONG_TESTS)
	$(BIN)/judge verify

lint: $(VENV)/installed-for-development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

messages: $(VENV)/installed
	$(BIN)/python -m tools.messages

benchmark: $(VENV)/installed-for-development
	$(BIN)/python -m benchmarks $(ROWS)

$(VENV)/installed: pyproject.toml | prerequisites
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/installed-for-development: $(VENV)/installed
	$(BIN)/pip install --quiet --editable '.[test,lint]'
	@touch $@

need = $(1) >/dev/null 2>&1 || { echo "$(2) is needed: sudo apt install $(3)" >&2; exit 1; }

prerequisites:
	@$(call need,$(PYTHON) -c 'import sys; assert sys.hexversion >= 0x30B0000',Python 3.11 or later,python3)
	@$(call need,$(PYTHON) -c 'import ensurepip',The venv module of Python,python3-venv)
	@$(call need,g++ --version,g++,g++)
