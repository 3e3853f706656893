# How long each fuzz target runs, and the folders in which they are looked for.
FUZZ_TIME ?= 20s
FUZZ_IN ?= .

.PHONY: fuzz check-limits

fuzz: ## Fuzz every parser for FUZZ_TIME each; a failing input is saved under its package's testdata
	@grep -rHo --include='*_test.go' --exclude-dir=node_modules '^func Fuzz[A-Za-z0-9_]*' $(FUZZ_IN) | sed 's|/[^/]*:func | |' | \
	while read -r package target; do \
		echo "$$package $$target"; \
		case $$package in *plugins/*) plain= ;; *) plain="$(PLAIN)" ;; esac; \
		(cd $$package && $$plain go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZ_TIME) -fuzzminimizetime 20x .) || exit; \
	done

check-limits: programs ## Time the refusal of oversized files, and measure its peak memory
	$(PLAIN) go test -count=1 -v -run OversizedFiles ./app/e2e
