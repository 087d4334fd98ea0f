PYTHON ?= python3
# Learners get only requirements.txt. The maintainers' tools have an environment of their own.
KIT := .venv/bin
DEV := .venv-dev/bin

.PHONY: lab test notebooks lint test-browser test-grading test-install test-released test-hub bench

lab: .venv/ready
	$(KIT)/gridlib lab . -- $(LAB_OPTIONS)

test: .venv/ready
	$(KIT)/pytest --nbval

notebooks: .venv/ready
	$(KIT)/python tools/refresh_notebooks.py
	$(KIT)/python tools/readme_animation.py

lint: .venv-dev/ready
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy

test-browser test-grading test-install test-released: test-%: .venv-dev/ready
	$(DEV)/pytest tests/$*

test-hub: .venv-hub/ready
	npm install --silent --prefix .venv-hub configurable-http-proxy@5
	.venv-hub/bin/pytest -s tests/hub

bench: .venv-dev/ready
	$(DEV)/python -m pip install --quiet -e ".[bench]"
	$(DEV)/python benchmarks/searching.py
	PYTHONPATH=tests:tests/browser $(DEV)/python benchmarks/drawing.py
	PYTHONPATH=tests $(DEV)/python benchmarks/checking.py
	PYTHONPATH=tests $(DEV)/python benchmarks/grading.py

.venv-dev/ready: EXTRAS := -e ".[dev,grading]"
.venv-hub/ready: EXTRAS := -e ".[hub]"
.venv/ready .venv-dev/ready .venv-hub/ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Name one, as in: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet $(or $(EXTRAS),-r requirements.txt)
	touch $@
