# The reference and the benchmark of the word2vec baselines, beside gensim and scikit-learn.

# For example --rounds 1
BASELINES_BENCH_FLAGS ?=

.PHONY: bench-baselines svm-reference

bench-baselines: programs peers ## Time w2v-forest and w2v-svm beside Python; needs TIDINGS_TEST_DATA
	$(PEER_PYTHON) bench/baselines/contest.py bin/tidings $(REAL_DATA)/sentiment/finfe_train.csv $(BASELINES_BENCH_FLAGS)

svm-reference: peers ## Remake what scikit-learn's SVM computes, for the tests of w2v-svm
	$(PEER_PYTHON) plugins/w2v-svm/testdata/reference.py
