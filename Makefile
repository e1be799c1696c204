PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
SCRIPTS = $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN = .venv/$(SCRIPTS)
BENCH_BIN = .venv-bench/$(SCRIPTS)

.PHONY: demo test lint bench pictures messages

demo: .venv/installed
	$(BIN)/python tools/demo.py

test: .venv/installed-test
	$(BIN)/python -m pytest -n auto

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Measured on an ordinary install, as users have it. ONLY="score seating" runs some parts.
bench:
	$(PYTHON) -m venv .venv-bench
	$(BENCH_BIN)/python -m pip install --quiet ".[bench]"
	$(BENCH_BIN)/python benchmarks/run.py $(ONLY)

pictures: .venv/installed-test
	$(BIN)/python tools/pictures.py

messages: .venv/installed-test
	$(BIN)/python tools/messages.py $(NEW)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	@echo done > $@

.venv/installed-%: .venv/installed
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@echo done > $@
