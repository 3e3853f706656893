# The reference and the benchmark of the report plugins, beside jieba, re, scikit-learn and xgboost.

# For example --reports 500000 --rounds 1 --no-peer
RPST_BENCH_FLAGS ?=

.PHONY: bench-rpst xgboost-reference

bench-rpst: programs peers ## Time rptf, rprf and rpbf beside Python; needs TIDINGS_TEST_DATA
	: "$${TIDINGS_TEST_DATA:?set it to the folder of real test data}"
	$(PEER_PYTHON) bench/rpst/race.py bin/tidings $(RPST_BENCH_FLAGS)

xgboost-reference: peers ## Remake what Python's xgboost computes, for the wrapper's tests
	$(PEER_PYTHON) bench/rpst/reference.py plugins/internal/xgb/testdata/reference.json
