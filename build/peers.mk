# The Python libraries that serve as references and peers, in one environment of about 7 GB, and the races against them.

PEERS ?= $(CACHE)/peers-$(shell cksum <bench/requirements.txt | cut -d' ' -f1)
PEER_PYTHON = PYTHONPATH=$(CURDIR)/bench/racing $(abspath $(PEERS))/bin/python
REAL_DATA = "$${TIDINGS_TEST_DATA:?set it to the folder of real test data}"

.PHONY: peers

peers: $(PEERS)/installed

$(PEERS)/installed:
	@echo "installing the peers into $(@D)" >&2
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet -r bench/requirements.txt
	touch $@

BENCHMARKS := study import bert han farmpredict rpst baselines factors

.PHONY: bench

bench: $(addprefix bench-,$(BENCHMARKS)) ## Run the races against the peers, and write their table into docs/speed.md
	$(PEER_PYTHON) bench/racing/table.py $(BENCHMARKS)
