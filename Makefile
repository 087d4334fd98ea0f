PYTHON ?= python3
# Learners get only requirements.txt. The maintainers' tools have an environment of their own.
KIT := .venv/bin
DEV := .venv-dev/bin
OLD := .venv-old/bin

.PHONY: lab notebooks lint bench test test-lessons test-code test-browser test-grading test-install
.PHONY: test-all test-thorough test-hub test-older-host

lab: .venv/ready
	$(KIT)/gridlib lab . -- $(LAB_OPTIONS)

# The two halves of `pytest --nbval`, side by side.
test: .venv/ready
	@$(MAKE) --no-print-directory -j2 test-lessons test-code

test-lessons: .venv/ready
	$(KIT)/pytest -q --nbval notebooks

test-code: .venv/ready
	$(KIT)/pytest -q

notebooks: .venv/ready
	$(KIT)/python tools/refresh_notebooks.py
	$(KIT)/python tools/readme_animation.py

lint: .venv-dev/ready
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	npx --yes eslint@9.39.1 bfskit benchmarks

test-browser test-grading test-install: test-%: .venv-dev/ready
	$(DEV)/pytest -q tests/$*

test-all: lint test test-browser test-grading test-install test-thorough test-older-host test-hub

# Firefox, the full sets of attempts, and whatever else is too slow for every commit.
test-thorough: .venv-dev/ready
	$(DEV)/pytest -q -m thorough tests
	$(DEV)/pytest -q -m thorough tests/browser tests/grading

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
	$(OLD)/pytest tests/browser/test_every_host.py -m "" -k chromium

# With BENCH_OPTIONS=--quick, each benchmark runs one short round.
bench: .venv-dev/ready
	$(DEV)/python -m pip install --quiet -e ".[bench]"
	$(DEV)/python benchmarks/searching.py $(BENCH_OPTIONS)
	PYTHONPATH=tests:tests/browser $(DEV)/python benchmarks/drawing.py $(BENCH_OPTIONS)
	PYTHONPATH=tests $(DEV)/python benchmarks/checking.py $(BENCH_OPTIONS)
	PYTHONPATH=tests $(DEV)/python benchmarks/grading.py $(BENCH_OPTIONS)

.venv-dev/ready: EXTRAS := -e ".[dev,grading]"
.venv-hub/ready: EXTRAS := -e ".[hub]"
.venv/ready .venv-dev/ready .venv-hub/ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Name one, as in: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet $(or $(EXTRAS),-r requirements.txt)
	touch $@
