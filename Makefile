PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(CURDIR)/.tools/bin:$(PATH)

SCHEMAS := $(wildcard proto/seti/v1/*.proto) proto/state_classes.py
# Each release has a baseline of its own. That of version 1.0.0 is proto/baseline.binpb.
VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)
BASELINE = proto/baseline-$(VERSION).binpb
# Tests start hundreds of processes. Where Python keeps no bytecode, each would compile its own.
PYTEST := $(BIN)/python -m compileall -q service clients proto loadtest && $(BIN)/pytest -q -n 2

.PHONY: demo web fast test test-slow test-tools test-compiled lint baseline format proto messages soak bench loadtest redis

demo: .venv/.has-base
	$(BIN)/seti tournament --bots greedy,greedy,random,random --players 4 --games 16 --seed 1

web: .venv/.has-base
	$(BIN)/seti web $(ARGS)

test: .venv/.has-test redis
	$(PYTEST) -m "not slow and not tools"

test-slow: .venv/.has-test .venv/.has-loadtest redis
	$(PYTEST) -m "slow and not tools"

test-tools: .venv/.has-test .venv/.has-bench .venv/.has-training node_modules/.has-all redis
	.ci/tools buf bwrap chromium curl docker-compose grpcurl haproxy initdb jq kustomize promtool thai-font tmux
	$(PYTEST) -m tools

# The tests of the rules, the bots and the observation again, with FastState as compiled code.
test-compiled: .venv/.has-test fast
	$(BIN)/seti --version | grep "engine compiled"
	$(PYTEST) tests/engine tests/learn/test_observation.py tests/formats/test_observation.py tests/bots/test_built_in.py tests/bots/test_exec.py tests/bots/test_evaluation.py tests/bots/test_searching.py -k "not messages"

fast: .venv/.has-fast
	$(BIN)/python service/compile_engine.py

lint: .venv/.has-lint .venv/.has-loadtest node_modules/.has-all
	.ci/tools buf
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run -s lint
	buf lint proto
	for baseline in proto/baseline*.binpb; do buf breaking proto --against $$baseline || exit; done

# For a release: adds its schemas, names and samples to what later versions must stay compatible with.
baseline: .venv/.has-test
	@test ! -e $(BASELINE) || { echo "$(BASELINE) exists. Raise the version in pyproject.toml, or delete that file if it is not released yet." >&2; exit 1; }
	$(BIN)/python -m loadtest.interface
	.ci/tools buf
	buf build proto --exclude-source-info -o $(BASELINE)
	git add $(BASELINE)
	git ls-files --stage $(BASELINE) tests/formats ':(glob,exclude)tests/formats/*.py' > tests/release/samples-$(VERSION).txt

format: .venv/.has-lint node_modules/.has-all
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npm run -s format

proto: .venv/.has-test
	$(BIN)/python proto/generate.py
	$(BIN)/python proto/reference.py

messages: .venv/.has-test
	$(BIN)/python service/extract_messages.py $(ARGS)

soak: .venv/.has-test
	$(BIN)/python -m loadtest.soak $(ARGS)

bench: .venv/.has-loadtest .venv/.has-bench redis fast
	.ci/tools chromium
	$(BIN)/python -m loadtest.bench $(ARGS)

loadtest: .venv/.has-loadtest redis
	$(BIN)/python -m loadtest.run $(ARGS)

redis:
	@.ci/tools redis-server

node_modules/.has-all: package.json
	.ci/tools node
	npm install --no-audit --no-fund --ignore-scripts
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# Installing also generates the schemas' code.
.venv/.has-%: pyproject.toml $(SCHEMAS) | $(BIN)/pip
	SETI_COMPILE=0 $(BIN)/pip install -q -e "$(if $(filter base,$*),.,.[$*])"
	@touch $@
