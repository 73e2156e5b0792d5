PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(CURDIR)/.tools/bin:$(PATH)

SCHEMAS := $(wildcard proto/seti/v1/*.proto) proto/state_classes.py
PYTEST := $(BIN)/pytest -q -n 2

.PHONY: demo fast test test-slow test-tools test-compiled lint baseline format proto soak bench loadtest redis

demo: .venv/.has-base
	$(BIN)/seti tournament --bots greedy,greedy,random,random --players 4 --games 16 --seed 1

test: .venv/.has-test redis
	$(PYTEST) -m "not slow and not tools"

test-slow: .venv/.has-test .venv/.has-loadtest redis
	$(PYTEST) -m "slow and not tools"

test-tools: .venv/.has-test redis
	.ci/tools buf bwrap chromium docker-compose grpcurl haproxy initdb kustomize node promtool tmux
	$(PYTEST) -m tools

# The tests of the rules and the bots again, with FastState as compiled code.
test-compiled: .venv/.has-test fast
	$(BIN)/seti --version | grep "engine compiled"
	$(PYTEST) tests/engine tests/bots/test_built_in.py tests/bots/test_exec.py tests/bots/test_evaluation.py -k "not messages"

fast: .venv/.has-fast
	$(BIN)/python service/compile_engine.py

lint: .venv/.has-lint .venv/.has-loadtest
	.ci/tools buf
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	buf lint proto
	buf breaking proto --against proto/baseline.binpb

# What later versions must stay compatible with. Run it only for a release.
baseline: .venv/.has-test
	$(BIN)/python -m tests.release.interface
	.ci/tools buf
	buf build proto --exclude-source-info -o proto/baseline.binpb

format: .venv/.has-lint
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

proto: .venv/.has-test
	$(BIN)/python proto/generate.py
	$(BIN)/python proto/reference.py

soak: .venv/.has-test
	$(BIN)/python -m tests.engine.soak $(ARGS)

bench: .venv/.has-loadtest redis fast
	$(BIN)/python -m loadtest.bench $(ARGS)

loadtest: .venv/.has-loadtest redis
	$(BIN)/python -m loadtest.run $(ARGS)

redis:
	@.ci/tools redis-server

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# Installing also generates the schemas' code.
.venv/.has-%: pyproject.toml $(SCHEMAS) | $(BIN)/pip
	SETI_COMPILE=0 $(BIN)/pip install -q -e "$(if $(filter base,$*),.,.[$*])"
	@touch $@
