# The han plugin's long checks, beside PyTorch. Include .cache/libtorch.mk first.

HAN_CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/tidings
# An environment with bench/han/requirements.txt installed; made if it is absent.
HAN_VENV ?= $(HAN_CACHE)/han-venv-$(shell cksum <bench/han/requirements.txt | cut -d' ' -f1)
# For example --rounds 1
HAN_BENCH_FLAGS ?=
# PyTorch gets the allocator settings that the plugin gives itself.
HAN_PYTHON = MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=4000000000 $(abspath $(HAN_VENV))/bin/python
# The driver finds the plugin beside itself.
HAN_DRIVER := .cache/han-bin/driver

.PHONY: check-han bench-han han-fixtures han-driver han-venv

ifeq ($(wildcard $(TIDINGS_TEST_DATA)),)
check-han:
	@echo "$@ skipped: set TIDINGS_TEST_DATA to the folder of real test data" >&2
else
check-han: han-venv han-driver ## Test han on StockNet, beside a PyTorch model
	$(HAN_PYTHON) bench/han/stocknet.py $(HAN_DRIVER) $(TIDINGS_TEST_DATA)/stocknet
endif

bench-han: han-venv han-driver ## Time han and rpnn beside PyTorch models, and measure han's memory
	$(HAN_PYTHON) bench/han/benchmark.py speed $(HAN_DRIVER) --stocknet $(TIDINGS_TEST_DATA)/stocknet $(HAN_BENCH_FLAGS)
	$(HAN_PYTHON) bench/han/benchmark.py memory $(HAN_DRIVER)

han-fixtures: han-venv ## Remake the fixture of han's quick tests
	$(HAN_PYTHON) bench/han/fixtures.py

han-driver:
	$(PLAIN) go build -o $(HAN_DRIVER) ./bench/han/driver
	for plugin in han rpnn; do go build -buildvcs=false -o $(dir $(HAN_DRIVER))tidings-plugin-$$plugin ./plugins/$$plugin; done

han-venv:
	@$(HAN_PYTHON) -c 'import numpy, safetensors, torch' 2>/dev/null || { \
		echo "installing PyTorch into $(HAN_VENV) (about 5 GB)" >&2; \
		python3 -m venv $(HAN_VENV) && $(HAN_PYTHON) -m pip install -r bench/han/requirements.txt; }
