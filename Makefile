# Each target sets up what it needs: the virtual environment, Redis, a browser.
PORT ?= 8000
HOST ?= 127.0.0.1
DATA ?= data
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)

# The tests start hundreds of processes, and each would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
PACKAGES := api arena cli client domain learning server workers
OLDEST_TESTS := tests/test_dependencies.py \
	tests/api/test_bad_input.py tests/api/test_http.py tests/api/test_limits.py \
	tests/api/test_streams.py \
	tests/archive/test_archive.py::test_every_reply_stays_the_same_and_redis_keeps_only_markers \
	tests/cli/test_verify.py tests/clients/test_python_client.py \
	tests/cluster/test_cluster.py tests/cluster/test_reads.py tests/workers/test_ratings.py

.PHONY: run test test-quick test-compiled test-oldest check format spec bench chaos lock redis test-tools

run: .venv/.server redis
	@exec $(BIN)/rommi serve --host "$(HOST)" --port "$(PORT)" --data "$(DATA)"

# Many tests wait for a server, so two cores keep four of them going.
test: .venv/.dev redis test-tools
	$(BIN)/pytest --numprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

# The domain's tests that need no server; tests/domain/conftest.py picks them.
test-quick: .venv/.dev
	$(BIN)/pytest --numprocesses auto --dist loadfile -m quick tests/domain $(ARGS)

# The simulator as numba compiles it, against plain Python. Without optimising, it compiles sooner.
test-compiled: .venv/.dev
	ROMMI_TEST_COMPILED=1 NUMBA_OPT=0 $(BIN)/pytest tests/learning/test_training.py -k compiled_games

# A few tests that between them use every dependency, with each at its lower bound.
test-oldest: build/oldest/.installed redis test-tools
	build/oldest/bin/python -P -m rommi.api.openapi.spec | diff - openapi.yaml
	build/oldest/bin/pytest --numprocesses 4 --dist loadfile $(OLDEST_TESTS)

check: .venv/.dev $(PACKAGES:%=build/src/rommi/%)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=build/src $(BIN)/lint-imports

format: .venv/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

spec: .venv/.server
	$(BIN)/python -P -m rommi.api.openapi.spec > openapi.yaml.new && mv openapi.yaml.new openapi.yaml

bench: .venv/.dev redis
	$(BIN)/python -m benchmarks $(ARGS)

chaos: .venv/.dev redis test-tools
	$(BIN)/python -m tests.chaos $(ARGS)

# Pins the newest versions that pyproject.toml allows.
lock:
	$(PYTHON) -m venv --clear build/lock
	build/lock/bin/pip install --quiet --editable '.[dev,learning,peers]'
	build/lock/bin/pip freeze --exclude-editable > constraints.txt

redis: .venv/.server
	@$(BIN)/python -P -m rommi.server.data.redis_binary

test-tools:
	@.ci/install-test-tools

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Rommi needs Python 3.11 or later." >&2; exit 1; }
	$(PYTHON) -m venv --clear .venv || { .ci/install-venv-module "$(PYTHON)" && $(PYTHON) -m venv --clear .venv; }

# `pip install .` leaves a copy of the code, which would run in place of the checkout.
COPY := $(wildcard .venv/lib/*/site-packages/rommi)

.venv/.server: pyproject.toml constraints.txt $(COPY) | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

# The peers have no build for some systems; without them their cross-check is skipped.
.venv/.dev: pyproject.toml constraints.txt $(COPY) | $(BIN)/pip
	$(INSTALL) --no-compile --editable '.[dev,learning,peers]' || { test -z "$$CI" && $(INSTALL) --editable '.[dev,learning]'; }
	@touch .venv/.server $@

# Each `name>=version` in pyproject.toml becomes a pin, in place of the one in constraints.txt.
build/oldest/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv --clear $(@D)
	sed -nE 's/^ +"([a-z0-9-]+)>=([0-9.]+).*/\1==\2/p' pyproject.toml | cat - constraints.txt \
		| tr 'A-Z_' 'a-z-' | awk -F== '!seen[$$1]++' > $(@D)/pins.txt
	$(@D)/bin/pip install --quiet --disable-pip-version-check --no-compile --constraint $(@D)/pins.txt \
		--editable '.[postgres]' hypothesis jsonschema-rs pytest pytest-xdist
	@touch $@

# Mypy and import-linter need the packages at the place that their names say.
build/src/rommi/%:
	@mkdir -p $(@D) && ln -s ../../../$* $@
