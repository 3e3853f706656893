# The example plugins, which `tidings plugins new` copies, and the check of the exports in their own libraries.

EXAMPLE_VENV := $(CACHE)/python-example-venv-$(shell cksum <examples/python/requirements.txt | cut -d' ' -f1)
# The tests build the Python example with it.
export TIDINGS_EXAMPLE_PYTHON := $(EXAMPLE_VENV)/bin/python

.PHONY: example-python example-sums check-plugins check-exports

test: example-python

example-python: $(EXAMPLE_VENV)/installed

$(EXAMPLE_VENV)/installed:
	@echo "installing the Python example's libraries into $(@D)" >&2
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet -r examples/python/requirements.txt
	touch $@

example-sums: ## List the modules that a new Go plugin needs, after a change in go.mod or in the SDK's imports
	$(PLAIN) go list -deps -test -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{"\n"}}{{.Path}} {{.Version}}/go.mod {{end}}{{end}}' ./examples/go | \
		grep . | grep -Ff - go.sum >examples/go.sum.txt

check-plugins: programs ## Run tidings plugins check on every built-in plugin
	$(PLAIN) go test -count=1 -timeout=30m -tags long -v -run EveryBuiltInPluginKeeps ./app/e2e

check-exports: programs peers ## Load the exports into pandas, alphalens and qlib, and compare their figures with ours
	$(PEER_PYTHON) bench/factors/exports.py
