# The benchmark of importing, beside pandas into SQLite.

# For example --scale 0.1 --rounds 1
IMPORT_BENCH_FLAGS ?=

.PHONY: bench-import

bench-import: programs peers ## Time imports beside pandas into SQLite; needs TIDINGS_TEST_DATA
	$(PEER_PYTHON) bench/importing/benchmark.py $(REAL_DATA) $(IMPORT_BENCH_FLAGS)
