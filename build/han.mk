# The han plugin's long checks, beside PyTorch. Include .cache/libtorch.mk first.

# For example --rounds 1
HAN_BENCH_FLAGS ?=
# PyTorch gets the allocator settings that the plugin gives itself.
HAN_PYTHON = MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=4000000000 $(PEER_PYTHON)
# The driver finds the plugin beside itself.
HAN_DRIVER := .cache/han-bin/driver

.PHONY: check-han bench-han han-fixtures han-driver

ifeq ($(wildcard $(TIDINGS_TEST_DATA)),)
check-han:
	@echo "$@ skipped: set TIDINGS_TEST_DATA to the folder of real test data" >&2
else
check-han: peers han-driver ## Test han on StockNet, beside a PyTorch model
	$(HAN_PYTHON) bench/han/stocknet.py $(HAN_DRIVER) $(TIDINGS_TEST_DATA)/stocknet
endif

bench-han: peers han-driver ## Time han and rpnn beside PyTorch models, and measure han's memory
	$(HAN_PYTHON) bench/han/benchmark.py speed $(HAN_DRIVER) --stocknet $(TIDINGS_TEST_DATA)/stocknet $(HAN_BENCH_FLAGS)
	$(HAN_PYTHON) bench/han/benchmark.py memory $(HAN_DRIVER)

han-fixtures: peers ## Remake the fixture of han's quick tests
	$(HAN_PYTHON) bench/han/fixtures.py

han-driver:
	$(PLAIN) go build -o $(HAN_DRIVER) ./bench/han/driver
	for plugin in han rpnn; do go build -buildvcs=false -o $(dir $(HAN_DRIVER))tidings-plugin-$$plugin ./plugins/$$plugin; done
