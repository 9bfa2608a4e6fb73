PYTHON ?= python3
BIN := .venv/bin
CARD := build/oddsbox.img.xz build/oddsbox-update.zip
DOWNLOADS ?= file://$(CURDIR)/build/release

.PHONY: sim sim-web test test-slow lint bench pictures image release boot-test clean

sim: .venv/has-base  ## play in the terminal
	@$(BIN)/oddsbox sim

sim-web: .venv/has-web  ## play in a browser
	@$(BIN)/oddsbox sim --web 8080

test: .venv/has-test
	$(BIN)/pytest -q -n auto --dist worksteal -m 'not slow'

test-slow: .venv/has-test  ## the rest: conformance, the case, and the long ones in a browser
	$(BIN)/pytest -q -n auto --dist worksteal -m slow

lint: .venv/has-lint .venv/has-web node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	mkdir -p build && $(BIN)/python -m tests.web.declarations >build/box.d.ts
	npm run --silent lint

bench: .venv/has-bench
	$(BIN)/python -m bench

pictures: .venv/has-test  ## redraw the reference pictures, then look at what changed
	REDRAW=1 $(BIN)/pytest -q -k picture
	$(BIN)/python -m tests.animation

image: $(CARD)  ## a card for the Zero 2 W, 3 and 4, and its update

$(CARD) &: pyproject.toml $(shell find device firmware systemd -type f -not -name '*.pyc')
	device/image/build.sh

release: $(CARD) | $(BIN)/pip  ## all that a release offers, in build/release
	rm -rf build/release
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir build/release .
	cp $(CARD) firmware/oddsbox/web/static/icon.svg build/release
	$(BIN)/python device/release.py build/release '$(DOWNLOADS)' '$(TAG)'

boot-test: image .venv/has-test  ## boot that card on emulators
	tests/boot/prepare.sh
	$(BIN)/pytest -v -s tests/boot

clean:
	rm -rf .venv build node_modules

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Oddsbox needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.$(if $(filter base,$*),,[$*])'
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
