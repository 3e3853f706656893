version: "2"

run:
  allow-serial-runners: true
  build-tags: [webkit2_41, long]

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, nilerr, revive, rowserrcheck, unconvert, unparam, usetesting]
  settings:
    depguard:
      rules:
        core-imports-neither-app-nor-plugins:
          list-mode: lax
          files: ["**/core/**"]
          allow: [tidings/plugins/proto, tidings/plugins/sdk]
          deny:
            - { pkg: tidings/app, desc: core must not import app }
            - { pkg: tidings/plugins, desc: core reaches plugins only through the SDK }
        plugins-never-import-core:
          list-mode: lax
          files: ["**/plugins/**"]
          deny:
            - { pkg: tidings/core, desc: plugins must not import core }
            - { pkg: tidings/app, desc: plugins must not import app }
        only-torch-imports-gotch:
          list-mode: lax
          files: ["$all", "!**/plugins/internal/torch/**"]
          deny:
            - { pkg: github.com/sugarme/gotch, desc: use plugins/internal/torch }
        no-program-links-libtorch-and-xgboost:
          list-mode: lax
          files: ["**/plugins/{rptf,rprf,rpbf}/**", "**/plugins/internal/{boost,xgb,embedding}/**"]
          deny:
            - { pkg: tidings/plugins/internal/torch, desc: the two bring different OpenMP runtimes }
            - { pkg: tidings/plugins/internal/train, desc: it links libtorch }
        only-desktop-imports-wails:
          list-mode: lax
          files: ["$all", "!**/app/desktop/**"]
          deny:
            - { pkg: github.com/wailsapp/wails, desc: the command line must link no GTK }
  exclusions:
    presets: [std-error-handling]
    rules:
      - { path: plugins/internal/(xgb|torch)/, text: dupSubExpr } # it is in the pointer checks that cgo writes
    paths: [frontend/node_modules]

formatters:
  enable: [gofmt]
