# A whole study beside the same steps in Python, and again after one more day.

# For example --rounds 1 --stocks 100 --no-checks
STUDY_BENCH_FLAGS ?=

.PHONY: bench-study

bench-study: programs peers ## Time a study of five plugins beside Python, and its daily update
	$(TORCH_PYTHON) bench/study/benchmark.py bin/tidings $(STUDY_BENCH_FLAGS)
