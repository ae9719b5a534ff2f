PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
# Other people's photographs and poker hands, which docs/developers.md describes.
export DUELSTATION_TEST_DATA ?= $(abspath ../shared)

.PHONY: run test test-slow lint accuracy bench model clips duels film jokers packs voice hardware
.PRECIOUS: $(VENV)/.with-%

run: $(VENV)/.with-test
	$(BIN)/duelstation $(ARGS)

test: $(VENV)/.with-test
	$(BIN)/python -m pytest --numprocesses 4 --dist loadfile $(ARGS)

test-slow: $(VENV)/.with-test
	$(BIN)/python -m pytest -m slow

lint: $(VENV)/.with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy

accuracy: $(VENV)/.with-test
	$(BIN)/python .ci/accuracy.py $(ARGS)

bench: $(VENV)/.with-bench
	$(BIN)/python -m tests.bench $(ARGS)

model: $(VENV)/.with-train
	$(BIN)/python -m models $(ARGS)

clips: $(VENV)/.with-train
	$(BIN)/python -m models.clips $(ARGS)

duels: $(VENV)/.with-train
	$(BIN)/python -m tests.films $(ARGS)

film: $(VENV)/.with-test
	$(BIN)/python -m tests.films.show $(ARGS)

jokers: $(VENV)/.with-train
	$(BIN)/python -m models.jokers_trial $(ARGS)

packs: $(VENV)/.with-train
	$(BIN)/python -m models.packs_trial $(ARGS)

voice: $(VENV)/.with-voice
	$(BIN)/python -m models.voice $(ARGS)

hardware: $(VENV)/.with-test
	$(BIN)/python -m hardware $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# Installs one of pyproject.toml's extras, again whenever that file changes.
$(VENV)/.with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile --editable ".[$*]"
	touch $@
