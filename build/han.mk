# The han plugin's long checks, beside PyTorch. Include .cache/libtorch.mk first.

# For example --rounds 1
HAN_BENCH_FLAGS ?=
# The driver finds the plugin beside itself.
HAN_DRIVER := .cache/han-bin/driver

.PHONY: check-han bench-han bench-han-memory han-fixtures han-driver

ifeq ($(wildcard $(TIDINGS_TEST_DATA)),)
check-han:
	@echo "$@ skipped: set TIDINGS_TEST_DATA to the folder of real test data" >&2
else
check-han: peers han-driver ## Test han on StockNet, beside a PyTorch model
	$(TORCH_PYTHON) bench/han/stocknet.py $(HAN_DRIVER) $(TIDINGS_TEST_DATA)/stocknet
endif

bench-han: peers han-driver ## Time han and rpnn beside PyTorch models
	$(TORCH_PYTHON) bench/han/benchmark.py speed $(HAN_DRIVER) --stocknet $(TIDINGS_TEST_DATA)/stocknet $(HAN_BENCH_FLAGS)

bench-han-memory: peers han-driver ## Measure han's memory on 1.6 million texts
	$(TORCH_PYTHON) bench/han/benchmark.py memory $(HAN_DRIVER)

han-fixtures: peers ## Remake the fixture of han's quick tests
	$(TORCH_PYTHON) bench/han/fixtures.py

han-driver:
	$(PLAIN) go build -o $(HAN_DRIVER) ./bench/han/driver
	for plugin in han rpnn; do go build -buildvcs=false -o $(dir $(HAN_DRIVER))tidings-plugin-$$plugin ./plugins/$$plugin; done
