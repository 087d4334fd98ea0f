PYTHON ?= python3
# Learners get only requirements.txt. The maintainers' tools have an environment of their own.
KIT := .venv/bin
DEV := .venv-dev/bin
OLD := .venv-old/bin

.PHONY: lab test notebooks lint test-browser test-grading test-install test-hub test-older-host bench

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

# Notebook 7 has its turn on the older host.
test-browser: .venv-dev/ready
	$(DEV)/pytest tests/browser -k "not chromium-notebook"

test-grading test-install: test-%: .venv-dev/ready
	$(DEV)/pytest tests/$*

test-hub: .venv-hub/ready
	npm install --silent --prefix .venv-hub configurable-http-proxy@5
	.venv-hub/bin/pytest -s tests/hub

# A hub that was set up before the kit came. Installing the kit must change none of its packages.
test-older-host:
	$(PYTHON) -m venv --clear .venv-old
	$(OLD)/python -m pip install --quiet -r tests/browser/older_host.txt
	$(OLD)/python -m pip freeze > .venv-old/before.txt
	$(OLD)/python -m pip install --quiet -e ".[browser]"
	$(OLD)/python -m pip freeze > .venv-old/after.txt
	! grep -vxFf .venv-old/after.txt .venv-old/before.txt
	$(OLD)/pytest tests/browser/test_every_host.py -k chromium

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
