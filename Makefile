PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)

.PHONY: demo test lint format interface reference pictures messages bench test-windows

demo test lint format interface reference pictures:
	$(PYTHON) tools/task.py $@

# NEW=sv starts a language.
messages:
	$(PYTHON) tools/task.py $@ $(NEW)

# ONLY="score seating" runs some parts.
bench:
	$(PYTHON) tools/task.py $@ $(ONLY)

# ONLY="tests/web" runs some tests.
test-windows:
	bash tools/wine.sh -m pytest -n 2 --dist worksteal --timeout 1800 $(ONLY)
