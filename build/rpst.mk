# The reference and the benchmark of the report plugins, beside jieba, re, scikit-learn and xgboost.

RPST_VENV ?= $(CACHE)/rpst-venv-$(shell cksum <bench/rpst/requirements.txt | cut -d' ' -f1)
RPST_PYTHON = $(RPST_VENV)/bin/python
# For example --reports 500000 --rounds 1 --no-peer
RPST_BENCH_FLAGS ?=

.PHONY: bench-rpst xgboost-reference

bench-rpst: programs $(RPST_PYTHON) ## Time rptf, rprf and rpbf beside Python; needs TIDINGS_TEST_DATA
	: "$${TIDINGS_TEST_DATA:?set it to the folder of real test data}"
	PYTHONPATH=bench/farmpredict $(RPST_PYTHON) bench/rpst/race.py bin/tidings $(RPST_BENCH_FLAGS)

xgboost-reference: $(RPST_PYTHON) ## Remake what Python's xgboost computes, for the wrapper's tests
	$(RPST_PYTHON) bench/rpst/reference.py plugins/internal/xgb/testdata/reference.json

$(RPST_PYTHON):
	@echo "installing the peers into $(RPST_VENV)" >&2
	python3 -m venv $(RPST_VENV) && $@ -m pip install --quiet -r bench/rpst/requirements.txt || { rm -f $@; exit 1; }
