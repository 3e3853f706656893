# The user interface. Go embeds frontend/dist, so build `frontend` before the programs.

FRONTEND_MODULES := frontend/node_modules/.package-lock.json
# Folders are listed too, so that deleting a file rebuilds.
FRONTEND_SOURCES := $(shell find frontend/src frontend/public ! -name schema.d.ts) $(addprefix frontend/,index.html vite.config.ts tsconfig.json)
API_DESCRIPTION := .cache/openapi.json

.PHONY: frontend frontend-lint frontend-test api-types

frontend: frontend/dist/index.html ## Build the user interface

$(FRONTEND_MODULES): frontend/package-lock.json
	@echo "installing the user interface's packages" >&2
	cd frontend && npm ci --include=dev --ignore-scripts --loglevel=error
	@touch $@

frontend/dist/index.html: $(FRONTEND_MODULES) $(FRONTEND_SOURCES)
	cd frontend && npm run --silent build

frontend-lint: api-types ## Run ESLint and tsc
	cd frontend && npm run --silent lint

frontend-test: $(FRONTEND_MODULES) ## Drive bin/tidings serve in Chromium (from PATH or TIDINGS_CHROMIUM)
	cd frontend && npm test --silent

api-types: $(FRONTEND_MODULES) ## Generate the front end's types from the Go types
	@mkdir -p $(dir $(API_DESCRIPTION))
	$(PLAIN) go run ./app/api/openapi >$(API_DESCRIPTION)
	cd frontend && npx --no -- openapi-typescript ../$(API_DESCRIPTION) --root-types --root-types-no-schema-prefix --output src/api/schema.d.ts
