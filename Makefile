# Every target makes the environment first if it is missing.
#   make exp-radprism                           the generated demo archive
#   make exp-radprism DATASET=openi DATA=DIR    experiments/radprism-openi.yaml on real data
#   make bench ONLY=NAME SIZE=quick             one benchmark; SIZE is tiny, quick or full
# OUT=, LLM=, LLM_MODEL=, PRESET=, MODEL= and OVERWRITE=1 pass through.

# The Python that .python-version names, or else python3. Asking from / keeps pyenv from insisting on the former.
PYTHON ?= $(shell python$$(cat .python-version) -c $(WHERE) 2>/dev/null || (cd / && python3 -c $(WHERE)))
WHERE := 'import sys; print(sys.executable)'
# uv installs several times as fast as pip, so it is used where it is installed.
UV ?= $(shell command -v uv)
DATASET ?= demo
BIN := .venv/bin
INSTALLED := .venv/installed
EXPERIMENTS := exp-radprism exp-medcbr exp-astar exp-discover

.PHONY: install test lint bench $(EXPERIMENTS)

install: $(INSTALLED)

# An environment that is missing, or whose Python is too old, is made anew.
$(INSTALLED): pyproject.toml .python-version
	@$(BIN)/python -c 'import sys; sys.exit(sys.version_info < (3, 14))' 2>/dev/null || "$(PYTHON)" -m venv --clear .venv
	$(if $(UV),"$(UV)" pip install --python $(BIN)/python,$(BIN)/python -m pip install) --quiet --editable '.[dev]'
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
