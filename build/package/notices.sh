#!/usr/bin/env bash
# Gathers the licences of all that a package carries, from the dependencies themselves. NOTICES.md sums them up.
#
#   GO_LICENSES=PROGRAM build/package/notices.sh FOLDER GO-PACKAGE...
set -euo pipefail
shopt -s nullglob

readonly out=$1
shift

fail() { echo "notices: $*" >&2; exit 1; }
add() { install -D -m 644 -t "$out/$1" "${@:2}"; }

# go-licenses also saves the source of modules under the LGPL or the MPL, and fails on a licence that it cannot place.
go_modules() {
  local module folder
  # It cannot place the FreeType licence, the WTFPL or scanx, and overlooks the licences of embedded fonts.
  local by_hand=(github.com/golang/freetype github.com/BurntSushi/{freetype-go,xgbutil} github.com/srwiley/scanx
    github.com/go-fonts/latin-modern codeberg.org/go-fonts/liberation)
  "$GO_LICENSES" save --save_path "$out/go" --ignore "$(go list -m | head -1)" "${by_hand[@]/#/--ignore=}" "$@" 2> >(grep -vE "^W[0-9]{4} |^/" >&2) # its warnings list files that are not Go
  go list -deps -f '{{with .Module}}{{.Path}} {{.Dir}}{{end}}' "$@" | sort -u | while read -r module folder; do
    if [[ $module == github.com/srwiley/scanx ]]; then
      add "go/$module" "$folder"/{README.md,scan.go} # the head of scan.go is its only notice
    elif [[ " ${by_hand[*]} " == *" $module "* ]]; then
      add "go/$module" "$folder"/{LICENSE*,COPYING*,licenses/*}
    fi
  done
  add go "$(go env GOROOT)/LICENSE"
}

# libtorch adds the licence of each conda package that gave the stage a file.
libtorch() {
  local prefix record name texts shipped
  prefix=$(dirname "$(patchelf --print-rpath bin/tidings-plugin-bert)")
  shipped=$(find "$out/../../../../lib/tidings/torch" -type f -printf '%P\n')
  for record in "$prefix"/conda-meta/*.json; do
    grep -qxF "$shipped" <(jq -r '.files[]' "$record") || continue
    name=libtorch/$(jq -r .name "$record")
    mkdir -p "$out/$name"
    jq -r '"\(.name) \(.version)\nLicence: \(.license)\nFrom: \(.url)"' "$record" >"$out/$name/ORIGIN"
    texts=$(jq -r .extracted_package_dir "$record")/info/licenses
    if [[ $(jq -r .license "$record") == GPL-3.0*GCC-exception* ]]; then
      add "$name" /usr/share/common-licenses/GPL-3 "$prefix/share/licenses/gcc-libs/RUNTIME.LIBRARY.EXCEPTION"
    elif [[ -d $texts ]]; then
      cp -rL --no-preserve=mode "$texts/." "$out/$name"
    else
      fail "conda's cache has lost the licence of $name; delete $prefix and run make package again"
    fi
  done
}

# XGBoost's wheel holds no licence text. Its metadata names the Apache licence, and its libgomp is GCC's.
xgboost() {
  local wheel
  wheel=$(patchelf --print-rpath bin/tidings-plugin-rptf)/../..
  add xgboost /usr/share/common-licenses/Apache-2.0 "$wheel"/*.dist-info/METADATA
  add xgboost/libgomp "$out"/libtorch/libgcc/{GPL-3,RUNTIME.LIBRARY.EXCEPTION}
}

echo "gathering the licences" >&2
umask 022
go_modules "$@"
install -D -m 644 frontend/dist/.vite/license.md "$out/npm/LICENSES.md"
add npm/echarts frontend/node_modules/echarts/{NOTICE,licenses/*}
add fonts/noto core/report/typeset/fonts/OFL.txt
add fonts/inter frontend/node_modules/@fontsource-variable/inter/LICENSE
add jieba plugins/internal/segment/data/LICENSE
libtorch
xgboost
chmod -R u=rwX,go=rX "$out"
