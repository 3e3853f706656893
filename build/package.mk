# Installing, packaging and cross-building; see docs/installing.md.

PREFIX ?= $(HOME)/.local
# The commit's tag, or else a version that sorts by the commit's time and before any release.
VERSION ?= $(shell git describe --tags --exact-match --match 'v[0-9]*' 2>/dev/null | cut -c2- | grep . || \
	TZ=UTC git log -1 --date=format-local:%Y%m%d.%H%M%S --format=0.0~git%cd)
GO_LICENSES := $(CACHE)/go-licenses-2.0.1/go-licenses
STAGE := .cache/stage
WINDOWS := bin/windows
FOR_WINDOWS := $(PLAIN) GOOS=windows GOARCH=amd64 CGO_ENABLED=0

.PHONY: install uninstall package check-install windows

install: build ## Install into PREFIX, by default ~/.local
	@build/package/stage.sh $(STAGE) $(PLUGINS)
	@$(STAGE)/install.sh "$(PREFIX)"
	@rm -rf $(STAGE)

uninstall: ## Remove what make install put into PREFIX; workspaces stay
	@build/package/uninstall.sh "$(PREFIX)"

package: build $(GO_LICENSES) ## Make an archive and a .deb in dist/; with a GPU, add CUDA=0
	@build/system.sh dpkg-shlibdeps=dpkg-dev zstd=zstd jq=jq
	@build/package/stage.sh --package $(STAGE) $(PLUGINS)
	@GOFLAGS=-tags=desktop,production,$(WEBKIT) GO_LICENSES=$(GO_LICENSES) \
		build/package/notices.sh $(STAGE)/share/doc/tidings/third-party . ./app/cli/tidings $(addprefix ./plugins/,$(PLUGINS))
	@build/package/pack.sh $(STAGE) $(VERSION) dist
	@rm -rf $(STAGE)

check-install: package ## Use the .deb, the archive and an installed clone as another user; needs root
	@build/system.sh desktop-file-validate=desktop-file-utils pdftotext=poppler-utils xvfb-run=xvfb xauth=xauth xdotool=xdotool
	@build/package/check.sh dist/tidings_$(VERSION)_amd64.deb dist/tidings-$(VERSION)-linux-amd64.tar.zst $(PLUGINS)

# Plugins are marked as windowed programs too, or the window would open a console for each.
windows: frontend ## Cross-build the window, the command line and the plugins in pure Go into bin/windows
	@echo "building for Windows" >&2
	@$(FOR_WINDOWS) go build -o $(WINDOWS)/tidings.exe ./app/cli/tidings
	@$(FOR_WINDOWS) go build -tags desktop,production -ldflags -H=windowsgui -o $(WINDOWS)/tidings-desktop.exe .
	@for plugin in $(PLAIN_PLUGINS); do \
		$(FOR_WINDOWS) go build -buildvcs=false -ldflags -H=windowsgui -o $(WINDOWS)/tidings-plugin-$$plugin.exe ./plugins/$$plugin; done
	@$(call leave_out,$(WINDOWS),$(TORCH_PLUGINS),libtorch)
	@$(call leave_out,$(WINDOWS),$(XGBOOST_PLUGINS),XGBoost)

$(GO_LICENSES):
	@echo "building go-licenses, once" >&2
	$(PLAIN) GOBIN=$(@D) go install github.com/google/go-licenses/v2@v2.0.1
