# The time and memory of every feature, at three sizes.

# For example --sizes small,usual --only 'report|search' --seed 2
WIDTH_BENCH_FLAGS ?=

.PHONY: bench-width

bench-width: programs peers ## Time every command and request at three sizes, into docs/width.md; needs 15 GB of disk
	@build/system.sh /usr/bin/time=time
	$(PLAIN) go run ./app/api/openapi >.cache/openapi.json
	$(PEER_PYTHON) bench/width/benchmark.py .cache/openapi.json $(WIDTH_BENCH_FLAGS)
