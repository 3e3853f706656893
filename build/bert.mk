# The bert plugin's long checks, beside transformers. All need real texts in TIDINGS_TEST_DATA
# and download about 520 MB of checkpoints. Include .cache/libtorch.mk first.

BERT_CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/tidings
# A virtual environment with bench/bert/requirements.txt installed; made if it is absent.
BERT_VENV ?= $(BERT_CACHE)/bert-venv-$(shell cksum <bench/bert/requirements.txt | cut -d' ' -f1)
# For example --rounds 1 --scale 0.1
BERT_BENCH_FLAGS ?=
# For example --rounds 1
EXPLAIN_BENCH_FLAGS ?=
BERT_PYTHON = $(abspath $(BERT_VENV))/bin/python
BERT_REFERENCE := $(CURDIR)/.cache/bert-reference
BERT_EXPLAINED := $(CURDIR)/.cache/bert-explained

.PHONY: check-bert bench-bert check-explain bench-explain bert-fixtures bert-venv

ifeq ($(wildcard $(TIDINGS_TEST_DATA)),)
check-bert bench-bert check-explain bench-explain:
	@echo "$@ skipped: set TIDINGS_TEST_DATA to the folder of real test data" >&2
else
check-bert: bert-venv ## Check bert's tokens, logits, training and memory on real checkpoints
	@echo "recording what transformers computes" >&2
	rm -rf $(BERT_REFERENCE)
	$(BERT_PYTHON) bench/bert/reference.py $(BERT_REFERENCE)
	TIDINGS_BERT_REFERENCE=$(BERT_REFERENCE) TIDINGS_BERT_PYTHON=$(BERT_PYTHON) \
		go test -count=1 -timeout=30m -v -run 'Transformers|PyTorch|Memory' ./plugins/internal/wordpiece ./plugins/bert

bench-bert: bert-venv ## Time bert's training and scoring beside transformers
	go test -c -o .cache/bert.test ./plugins/bert
	$(BERT_PYTHON) bench/bert/benchmark.py .cache/bert.test $(BERT_BENCH_FLAGS)

check-explain: bert-venv ## Check bert's explanations against Captum on real checkpoints
	@echo "recording what Captum computes" >&2
	$(BERT_PYTHON) bench/bert/explanations.py $(BERT_EXPLAINED)
	TIDINGS_BERT_EXPLAINED=$(BERT_EXPLAINED) go test -count=1 -timeout=30m -v -run 'Explanations' ./plugins/bert

bench-explain: bert-venv programs ## Time bert's explanations beside Captum, and through the API
	go test -c -o .cache/bert.test ./plugins/bert
	$(BERT_PYTHON) bench/bert/explanations.py $(BERT_EXPLAINED) --race .cache/bert.test $(EXPLAIN_BENCH_FLAGS)
	TIDINGS_BERT_EXPLAINED=$(BERT_EXPLAINED) go test -count=1 -v -run ThroughTheAPI ./app/e2e
endif

bert-fixtures: bert-venv ## Remake the fixtures of bert's quick tests
	$(BERT_PYTHON) bench/bert/fixtures.py

bert-venv:
	@$(BERT_PYTHON) -c 'import captum, openpyxl, torch, transformers' 2>/dev/null || { \
		echo "installing PyTorch and transformers into $(BERT_VENV) (about 5 GB)" >&2; \
		python3 -m venv $(BERT_VENV) && $(BERT_PYTHON) -m pip install -r bench/bert/requirements.txt; }
