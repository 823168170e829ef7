# Every target makes the environment first if it is missing.
#   make exp-radprism                           the generated demo archive
#   make exp-radprism DATASET=openi DATA=DIR    experiments/radprism-openi.yaml on real data
#   make bench ONLY=NAME SIZE=quick             one benchmark; SIZE is tiny, quick or full
# OUT=, LLM=, LLM_MODEL=, PRESET=, MODEL= and OVERWRITE=1 pass through.

PYTHON ?= python3
DATASET ?= demo
BIN := .venv/bin
INSTALLED := .venv/installed
EXPERIMENTS := exp-radprism exp-medcbr exp-astar exp-discover

.PHONY: install test lint bench $(EXPERIMENTS)

install: $(INSTALLED)

$(INSTALLED): pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

test: $(INSTALLED)
	$(BIN)/python -m pytest

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks $(ONLY) $(if $(SIZE),--size $(SIZE)) $(if $(DATA),--data "$(DATA)") $(if $(OUT),--out "$(OUT)")

$(EXPERIMENTS): exp-%: $(INSTALLED)
	$(BIN)/conceptkit run experiments/$*-$(DATASET).yaml $(strip \
		$(if $(DATA),--data "$(DATA)") $(if $(OUT),--out "$(OUT)") $(if $(OVERWRITE),--overwrite) \
		$(if $(LLM),--llm "$(LLM)") $(if $(LLM_MODEL),--llm-model "$(LLM_MODEL)") \
		$(if $(PRESET),--preset "$(PRESET)") $(if $(MODEL),--model "$(MODEL)"))
