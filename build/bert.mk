# The bert plugin's long checks, beside transformers. All need real texts in TIDINGS_TEST_DATA
# and download about 520 MB of checkpoints. Include .cache/libtorch.mk first.

# For example --rounds 1 --scale 0.1
BERT_BENCH_FLAGS ?=
# For example --only base
BERT_PROFILE_FLAGS ?=
# For example --rounds 1
EXPLAIN_BENCH_FLAGS ?=
# PyTorch gets the allocator settings that the neural plugins give themselves.
TORCH_PYTHON = MALLOC_MMAP_MAX_=0 MALLOC_TRIM_THRESHOLD_=100000000000 $(PEER_PYTHON)
BERT_REFERENCE := $(CURDIR)/.cache/bert-reference
BERT_EXPLAINED := $(CURDIR)/.cache/bert-explained

.PHONY: check-bert bench-bert profile-bert check-explain bench-explain bert-fixtures

ifeq ($(wildcard $(TIDINGS_TEST_DATA)),)
check-bert bench-bert profile-bert check-explain bench-explain:
	@echo "$@ skipped: set TIDINGS_TEST_DATA to the folder of real test data" >&2
else
check-bert: peers ## Check bert's tokens, logits, training and memory on real checkpoints
	@echo "recording what transformers computes" >&2
	rm -rf $(BERT_REFERENCE)
	$(PEER_PYTHON) bench/bert/reference.py $(BERT_REFERENCE)
	TIDINGS_BERT_REFERENCE=$(BERT_REFERENCE) TIDINGS_BERT_PYTHON=$(abspath $(PEERS))/bin/python \
		go test -count=1 -timeout=30m -v -run 'Transformers|PyTorch|Memory' ./plugins/internal/wordpiece ./plugins/bert

bench-bert: peers ## Time bert's training and scoring beside transformers
	go test -c -o .cache/bert.test ./plugins/bert
	$(TORCH_PYTHON) bench/bert/benchmark.py .cache/bert.test $(BERT_BENCH_FLAGS)

profile-bert: peers ## Measure the matrix kernels' share of bert's time and of transformers', on one core; needs perf
	go test -c -o .cache/bert.test ./plugins/bert
	CUDA_VISIBLE_DEVICES= OMP_NUM_THREADS=1 $(TORCH_PYTHON) bench/bert/shares.py .cache/bert.test $(BERT_PROFILE_FLAGS)

check-explain: peers ## Check bert's explanations against Captum on real checkpoints
	@echo "recording what Captum computes" >&2
	$(PEER_PYTHON) bench/bert/explanations.py $(BERT_EXPLAINED)
	TIDINGS_BERT_EXPLAINED=$(BERT_EXPLAINED) go test -count=1 -timeout=30m -v -run 'Explanations' ./plugins/bert

bench-explain: peers programs ## Time bert's explanations beside Captum, and through the API
	go test -c -o .cache/bert.test ./plugins/bert
	$(PEER_PYTHON) bench/bert/explanations.py $(BERT_EXPLAINED) --race .cache/bert.test $(EXPLAIN_BENCH_FLAGS)
	TIDINGS_BERT_EXPLAINED=$(BERT_EXPLAINED) go test -count=1 -v -run ThroughTheAPI ./app/e2e
endif

bert-fixtures: peers ## Remake the fixtures of bert's quick tests
	$(PEER_PYTHON) bench/bert/fixtures.py
