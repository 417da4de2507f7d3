PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
PHOTOS ?= yes
RUN := "$(UV)" run --frozen $(if $(filter no,$(PHOTOS)),,--extra photos)
HOSTED := "$(UV)" run --frozen --no-dev

.PHONY: help run setup test lint bench translations reader uv

help:
	@echo 'make run     Start tekateki: Discord if DISCORD_TOKEN is set, otherwise the playground'
	@echo 'make setup   Install it as .venv/bin/tekateki, without starting it'
	@echo 'make test    Run the tests'
	@echo 'make lint    Run ruff, mypy and import-linter'
	@echo 'make bench   Run the benchmarks. ONLY="kakuro uno" picks some; CORPUS=PATH gives puzzles'
	@echo 'make translations   Update assets/locales from the source. ARGS="french fr" starts a new language'
	@echo 'PHOTOS=no leaves the picture reader out of run and setup.'
	@echo 'ARGS="..." is passed on to tekateki or pytest.'

run: reader
	@exec $(HOSTED) tekateki $(ARGS)

setup: reader
	@$(HOSTED) tekateki --version

# The picture reader has no build for some systems and Pythons, and all else works without it.
reader: uv
ifneq ($(PHOTOS),no)
	@$(HOSTED) --extra photos --no-build-package opencv-python-headless python -c "" || \
		echo 'The picture reader could not be installed here, so Tekateki goes on without it. All else works.' >&2
endif

test: uv
	$(RUN) pytest -n auto --dist worksteal -ra $(ARGS)

lint: uv
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports --no-logo

bench: uv
	@$(RUN) --group bench python -m tests.benchmarks $(ONLY) $(if $(CORPUS),--corpus "$(CORPUS)")

translations: uv
	@$(RUN) python -m tests.translation.catalogues $(ARGS)

uv:
	@test -x "$(UV)" || $(PYTHON) .ci/install_uv.py
