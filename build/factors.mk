# The references and the benchmark of the factor tests, beside alphalens, alphainspect, qlib, empyrical and statsmodels.

# For example --quick, or --stocks 400 --rounds 1
FACTORS_BENCH_FLAGS ?=

.PHONY: bench-factors factor-references check-verdicts

bench-factors: programs peers ## Time factor tests and backtests beside alphainspect, alphalens and qlib
	$(PLAIN) go test -c -o .cache/evaluate.test ./core/evaluate
	$(PEER_PYTHON) bench/factors/benchmark.py .cache/evaluate.test $(FACTORS_BENCH_FLAGS)

factor-references: programs peers ## Remake the expected values of the factor tests; needs TIDINGS_TEST_DATA
	: "$${TIDINGS_TEST_DATA:?set it to the folder of real test data}"
	$(PEER_PYTHON) core/evaluate/testdata/reference.py
	$(PEER_PYTHON) bench/factors/factor_reference.py
	$(PEER_PYTHON) bench/factors/regressions.py "$$TIDINGS_TEST_DATA"
	$(PEER_PYTHON) bench/factors/causality_reference.py "$$TIDINGS_TEST_DATA"
	$(PEER_PYTHON) bench/factors/risk_reference.py core/backtest/testdata
	$(PEER_PYTHON) bench/factors/topk_reference.py core/backtest/testdata "$$TIDINGS_TEST_DATA"

check-verdicts: ## Measure how often the verdicts, the event study and the causality tests err, by simulation
	$(PLAIN) go test -count=1 -timeout=30m -tags long -v -run 'EveryWorld|FalseAlarms' ./core/econ ./core/event
