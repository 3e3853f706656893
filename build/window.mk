# The benchmark of the interface, on 4,000 stocks × 2,500 days, a million texts and 20 factors.

LARGE_WORKSPACE ?= .cache/large

.PHONY: bench-window

bench-window: programs $(LARGE_WORKSPACE)/ready ## Time the interface in Chromium on a large workspace; needs 4 GB of disk and 10 GB of memory
	cd frontend && TIDINGS_WORKSPACE=$(abspath $(LARGE_WORKSPACE)) npx --no -- tsx bench/window.ts

$(LARGE_WORKSPACE)/ready:
	bin/tidings -w $(@D) demo --data-only --stocks 4000 --days 2500 --news 0.074
	for days in $$(seq 30 10 120); do for plugin in lexicon vendor-label; do \
		bin/tidings -w $(@D) run $$plugin --texts synthetic-news --name $$plugin-$$days --window $$days; \
	done; done
	bin/tidings -w $(@D) search 增长 >/dev/null # which indexes the texts
	touch $@
