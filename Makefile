# `make help` lists the targets.

SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := build
.NOTPARALLEL:

CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/tidings
# build/system.sh puts Go and Node.js here only where the machine lacks them.
export PATH := $(CACHE)/toolchain/bin:$(PATH)
export CGO_ENABLED := 1
export CC := $(or $(filter-out cc,$(CC)),gcc)
export CXX := $(CXX)
XGBOOST := $(CACHE)/xgboost
export PKG_CONFIG_PATH := $(XGBOOST)$(addprefix :,$(PKG_CONFIG_PATH))
# Property tests repeat; RAPID_SEED=0 draws new cases.
export RAPID_SEED ?= 1

# libtorch's flags are exported for everything; programs that do not use it are built without them.
PLAIN := env -u CGO_CXXFLAGS -u CGO_LDFLAGS
TORCH_PLUGINS := bert han rpnn
XGBOOST_PLUGINS := rpbf rprf rptf
PLAIN_PLUGINS := farmpredict lexicon ngram sestm vendor-label w2v-forest w2v-svm wfr
PLUGINS := $(TORCH_PLUGINS) $(XGBOOST_PLUGINS) $(PLAIN_PLUGINS)
# A plugin's binary is part of its fits' keys, so it must not change with each commit or checkout.
BUILD_PLUGIN = go build -buildvcs=false -o bin/tidings-plugin-$$plugin ./plugins/$$plugin
# $(call leave_out,FOLDER,PLUGINS,LIBRARY) leaves a note in place of each plugin, from which tidings says what it lacks.
leave_out = echo "leaving out $2, for want of $3" >&2; \
	for plugin in $2; do rm -f $1/tidings-plugin-$$plugin; echo $3 >$1/tidings-plugin-$$plugin.missing; done
WEBKIT := webkit2_41
DEMO ?= .cache/demo
GOLANGCI := $(CACHE)/golangci-lint-2.15.0/golangci-lint
PYTHON_LINT := $(CACHE)/ruff-0.14.0-mypy-1.18.2

ifneq ($(filter-out help clean linters uninstall windows,$(or $(MAKECMDGOALS),build)),)
include .cache/libtorch.mk
endif
include $(sort $(wildcard build/*.mk))

.PHONY: build programs desktop run test window-test bench-start lint linters lint-go lint-scripts check-data proto clean help FORCE

build: programs desktop ## Build bin/tidings, bin/tidings-desktop and the plugins

# A library that cannot be installed costs only the plugins that need it.
.cache/libtorch.mk: FORCE
	@build/system.sh
	@build/libtorch.sh || grep -qs NO_LIBTORCH $@ || { mkdir -p $(@D); echo 'NO_LIBTORCH := yes' >$@; }
	@build/xgboost.sh $(XGBOOST) || true

programs: frontend
	@echo "building the command line and the plugins" >&2
	@mkdir -p bin; rm -f bin/*.missing
	@# gotch compiles on one core for minutes, so the rest is built meanwhile.
	@if [[ -z "$(NO_LIBTORCH)" ]]; then for plugin in $(TORCH_PLUGINS); do $(BUILD_PLUGIN); done; \
	else $(call leave_out,bin,$(TORCH_PLUGINS),libtorch); fi & \
	$(PLAIN) go build -o bin/tidings ./app/cli/tidings; \
	for plugin in $(PLAIN_PLUGINS); do $(PLAIN) $(BUILD_PLUGIN); done; \
	if [[ -e $(XGBOOST)/xgboost.pc ]]; then for plugin in $(XGBOOST_PLUGINS); do $(PLAIN) $(BUILD_PLUGIN); done; \
	else $(call leave_out,bin,$(XGBOOST_PLUGINS),XGBoost); fi; \
	wait $$!

desktop: frontend
	@echo "building the window" >&2
	@$(PLAIN) go build -tags desktop,production,$(WEBKIT) -o bin/tidings-desktop .

run: build ## Open the window on a demo workspace; without a display, only write its report
	bin/tidings demo -w $(DEMO)
	@if [[ -n "$${DISPLAY:-}$${WAYLAND_DISPLAY:-}" ]]; then bin/tidings-desktop -w $(DEMO); \
	else echo "There is no display, so the window stays shut; bin/tidings serve -w $(DEMO) shows it in a browser." >&2; fi

test: build ## Run the tests; those on real data need TIDINGS_TEST_DATA
	@echo "testing" >&2
	$(PLAIN) go test -count=1 -timeout=15m ./app/... ./core/...
	go test -count=1 -timeout=15m ./plugins/...
	@$(MAKE) --no-print-directory frontend-test

window-test: ## Drive bin/tidings-desktop under Xvfb, as make test does
	$(PLAIN) go test -count=1 -v ./app/e2e/window

bench-start: ## Time the window's start, on the demo's data or TIDINGS_WORKSPACE
	$(PLAIN) go test -run '^$$' -bench Start -benchtime 10x ./app/e2e/window

check-data: build ## Train pretrained checkpoints on the real data in TIDINGS_TEST_DATA
	$(PLAIN) go test -count=1 -timeout=120m -tags long -v -run Pretrained ./app/e2e

lint: lint-go lint-scripts frontend-lint ## Run the linters and type checkers

linters: $(GOLANGCI) $(PYTHON_LINT)/installed

lint-go: $(GOLANGCI)
	$(GOLANGCI) run

lint-scripts: $(PYTHON_LINT)/installed
	$(PYTHON_LINT)/bin/ruff check .
	$(PYTHON_LINT)/bin/ruff format --check .
	@for folder in $$(git ls-files '*.py' | xargs dirname | sort -u); do $(PYTHON_LINT)/bin/mypy $$folder; done
	shellcheck build/*.sh build/package/*.sh .ci/run

$(GOLANGCI):
	@echo "building golangci-lint, once" >&2
	$(PLAIN) GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

$(PYTHON_LINT)/installed:
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet ruff==0.14.0 mypy==1.18.2
	touch $@

proto: ## Regenerate the wire contract's Go code; needs protoc
	$(PLAIN) GOBIN=$(CACHE)/protoc go install google.golang.org/protobuf/cmd/protoc-gen-go@v1.36.12
	$(PLAIN) GOBIN=$(CACHE)/protoc go install google.golang.org/grpc/cmd/protoc-gen-go-grpc@v1.6.2
	PATH=$(CACHE)/protoc:$$PATH protoc --go_out=paths=source_relative:. --go-grpc_out=paths=source_relative:. plugins/proto/plugin.proto

clean: ## Remove the built programs and packages
	rm -rf bin dist

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | expand -t 24
