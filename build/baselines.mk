# The reference and the benchmark of the word2vec baselines, beside gensim and scikit-learn.

BASELINES_VENV ?= $(CACHE)/baselines-venv-$(shell cksum <bench/baselines/requirements.txt | cut -d' ' -f1)
BASELINES_PYTHON = $(BASELINES_VENV)/bin/python

.PHONY: bench-baselines svm-reference

bench-baselines: programs $(BASELINES_PYTHON) ## Time w2v-forest and w2v-svm beside Python; needs TIDINGS_TEST_DATA
	PYTHONPATH=bench/farmpredict $(BASELINES_PYTHON) bench/baselines/contest.py bin/tidings \
		"$${TIDINGS_TEST_DATA:?set it to the folder of real test data}/sentiment/finfe_train.csv"

svm-reference: $(BASELINES_PYTHON) ## Remake what scikit-learn's SVM computes, for the tests of w2v-svm
	$(BASELINES_PYTHON) plugins/w2v-svm/testdata/reference.py

$(BASELINES_PYTHON):
	@echo "installing the peers into $(BASELINES_VENV)" >&2
	python3 -m venv $(BASELINES_VENV) && $@ -m pip install --quiet -r bench/baselines/requirements.txt || { rm -f $@; exit 1; }
