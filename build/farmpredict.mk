# The long checks of farmpredict and sestm, beside jieba, NumPy and scikit-learn.

FARM_CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/tidings
# A virtual environment with bench/farmpredict/requirements.txt installed; made if it is absent.
FARM_VENV ?= $(FARM_CACHE)/farmpredict-venv-$(shell cksum <bench/farmpredict/requirements.txt | cut -d' ' -f1)
# For example --articles 600000 --rounds 1 --no-peer
FARM_BENCH_FLAGS ?=
FARM_PYTHON = $(abspath $(FARM_VENV))/bin/python
FARM_CUTS := $(CURDIR)/.cache/jieba-cuts.json
FARM_BIN := .cache/farmpredict-bin

.PHONY: check-farmpredict bench-farmpredict farmpredict-dictionary farmpredict-venv

check-farmpredict: farmpredict-venv ## Remake the references of farmpredict and sestm, and test against them
	$(FARM_PYTHON) bench/farmpredict/reference.py
	$(FARM_PYTHON) bench/farmpredict/cuts.py $(FARM_CUTS)
	TIDINGS_JIEBA_CUTS=$(FARM_CUTS) $(PLAIN) go test -count=1 -v -run 'Jieba|NumPy|ScikitLearn' \
		./plugins/internal/segment ./plugins/farmpredict ./plugins/sestm

ifeq ($(wildcard $(TIDINGS_TEST_DATA)),)
bench-farmpredict:
	@echo "$@ skipped: set TIDINGS_TEST_DATA to the folder of real test data" >&2
else
bench-farmpredict: farmpredict-venv ## Time farmpredict from raw text to scores, beside jieba and scikit-learn
	$(PLAIN) go build -o $(FARM_BIN)/tidings ./app/cli/tidings
	$(PLAIN) go build -buildvcs=false -o $(FARM_BIN)/tidings-plugin-farmpredict ./plugins/farmpredict
	$(FARM_PYTHON) bench/farmpredict/benchmark.py $(FARM_BIN)/tidings $(FARM_BENCH_FLAGS)
endif

farmpredict-dictionary: farmpredict-venv ## Remake the segmenter's built-in data from jieba's
	$(FARM_PYTHON) bench/farmpredict/dictionary.py

farmpredict-venv:
	@$(FARM_PYTHON) -c 'import jieba, openpyxl, psutil, sklearn' 2>/dev/null || { \
		echo "installing jieba and scikit-learn into $(FARM_VENV)" >&2; \
		python3 -m venv $(FARM_VENV) && $(FARM_PYTHON) -m pip install -r bench/farmpredict/requirements.txt; }
