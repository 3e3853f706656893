# The references and the benchmark of the factor tests, beside alphalens, alphainspect, qlib, empyrical and statsmodels.

FACTORS_VENV ?= $(CACHE)/factors-venv-$(shell cksum <bench/factors/requirements.txt | cut -d' ' -f1)
FACTORS_PYTHON = $(FACTORS_VENV)/bin/python
# For example --quick, or --stocks 400
BENCH_FLAGS ?=

.PHONY: bench factor-references check-verdicts

bench: programs $(FACTORS_PYTHON) ## Time factor tests and backtests beside alphainspect, alphalens and qlib
	@build/system.sh /usr/bin/time=time
	$(PLAIN) go test -c -o .cache/evaluate.test ./core/evaluate
	$(FACTORS_PYTHON) bench/factors/benchmark.py .cache/evaluate.test $(BENCH_FLAGS)

factor-references: programs $(FACTORS_PYTHON) ## Remake the expected values of the factor tests; needs TIDINGS_TEST_DATA
	: "$${TIDINGS_TEST_DATA:?set it to the folder of real test data}"
	$(FACTORS_PYTHON) core/evaluate/testdata/reference.py
	$(FACTORS_PYTHON) bench/factors/factor_reference.py
	$(FACTORS_PYTHON) bench/factors/regressions.py "$$TIDINGS_TEST_DATA"
	$(FACTORS_PYTHON) bench/factors/causality_reference.py "$$TIDINGS_TEST_DATA"
	$(FACTORS_PYTHON) bench/factors/risk_reference.py core/backtest/testdata
	$(FACTORS_PYTHON) bench/factors/topk_reference.py core/backtest/testdata "$$TIDINGS_TEST_DATA"

check-verdicts: ## Measure how often the verdicts, the event study and the causality tests err, by simulation
	$(PLAIN) go test -count=1 -timeout=30m -tags long -v -run 'EveryWorld|FalseAlarms' ./core/econ ./core/event

$(FACTORS_PYTHON):
	@echo "installing the peers into $(FACTORS_VENV)" >&2
	python3 -m venv $(FACTORS_VENV) && $@ -m pip install --quiet -r bench/factors/requirements.txt || { rm -f $@; exit 1; }
