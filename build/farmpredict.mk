# The long checks of farmpredict and sestm, beside jieba, NumPy and scikit-learn.

# For example --articles 600000 --rounds 1 --no-peer
FARM_BENCH_FLAGS ?=
FARM_CUTS := $(CURDIR)/.cache/jieba-cuts.json
FARM_BIN := .cache/farmpredict-bin

.PHONY: check-farmpredict bench-farmpredict farmpredict-dictionary

check-farmpredict: peers ## Remake the references of farmpredict and sestm, and test against them
	$(PEER_PYTHON) bench/farmpredict/reference.py
	$(PEER_PYTHON) bench/farmpredict/cuts.py $(FARM_CUTS)
	TIDINGS_JIEBA_CUTS=$(FARM_CUTS) $(PLAIN) go test -count=1 -v -run 'Jieba|NumPy|ScikitLearn' \
		./plugins/internal/segment ./plugins/farmpredict ./plugins/sestm

ifeq ($(wildcard $(TIDINGS_TEST_DATA)),)
bench-farmpredict:
	@echo "$@ skipped: set TIDINGS_TEST_DATA to the folder of real test data" >&2
else
bench-farmpredict: peers ## Time farmpredict from raw text to scores, beside jieba and scikit-learn
	$(PLAIN) go build -o $(FARM_BIN)/tidings ./app/cli/tidings
	$(PLAIN) go build -buildvcs=false -o $(FARM_BIN)/tidings-plugin-farmpredict ./plugins/farmpredict
	$(PEER_PYTHON) bench/farmpredict/benchmark.py $(FARM_BIN)/tidings $(FARM_BENCH_FLAGS)
endif

farmpredict-dictionary: peers ## Remake the segmenter's built-in data from jieba's
	$(PEER_PYTHON) bench/farmpredict/dictionary.py
