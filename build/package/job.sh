#!/usr/bin/env bash
# Does the main job with an installed copy, in an empty home; check.sh runs it as an ordinary user with a display.
#
#   job.sh PREFIX PLUGIN...    $FILES holds prices.csv and texts.csv
set -euo pipefail

readonly prefix=$1
shift
PATH=$prefix/bin:$PATH
export OMP_WAIT_POLICY=passive # spinning threads crawl on a busy machine
cd

fail() { echo "FAIL: $*" >&2; exit 1; }
quietly() { "$@" >log 2>&1 || { cat log >&2; fail "$*"; }; }

small_parameters() {
  case $1 in
    bert) echo --preset scratch --param epochs=1 --max-train 500 ;;
    han) echo --preset small --param epochs=1 --param vector_passes=2 --max-train 1000 ;;
    rpnn) echo --param epochs=1 --param width=16 --param vector_passes=2 ;;
    rptf | rprf | rpbf) echo --param trees=10 ;;
    w2v-forest) echo --param width=16 --param vector_passes=2 --param trees=10 ;;
    w2v-svm) echo --param width=16 --param vector_passes=2 --param landmarks=32 ;;
  esac
}

((EUID != 0)) || fail "this is root"
[[ -z $(find "$CHECKOUT" "$CACHE" "$MODULES" -mindepth 1 -print -quit 2>/dev/null) ]] || fail "the checkout or a cache can be read"
search_paths=$(readelf -d "$prefix"/lib/tidings/tidings* | grep PATH)
[[ $search_paths != *'[/'* && $search_paths != *:/* ]] || fail "a program looks for libraries at an absolute path"
desktop-file-validate "$prefix/share/applications/tidings.desktop"

quietly tidings doctor
quietly tidings import prices "$FILES/prices.csv"
quietly tidings import texts "$FILES/texts.csv" --name texts --label-known at-publication
for plugin; do
  read -ra parameters <<<"$(small_parameters "$plugin")"
  quietly tidings run "$plugin" --texts texts --train-months 6 --test-months 6 "${parameters[@]}"
  quietly tidings export scores "$plugin" -o scores.csv
  (($(wc -l <scores.csv) > 100)) || fail "$plugin scored next to nothing"
done
quietly tidings compare "$@"
quietly tidings report "$@" -o report.pdf
pdftotext report.pdf
for plugin; do grep -qF -- "$plugin" report.txt || fail "the report lacks $plugin"; done
quietly tidings demo --stocks 40 --days 330
! grep 'leaving out' log || fail "the demo left out a plugin"

# The page sets the title, so the workspace's name in it shows that the page runs.
tidings-desktop -w Tidings/default >log 2>&1 &
window=$!
trap 'kill $window' EXIT
timeout 120 xdotool search --sync --onlyvisible --name default >/dev/null || { cat log >&2; fail "the window did not open"; }
xdotool search --onlyvisible --classname '^tidings-desktop$' >/dev/null || fail "the desktop entry names another window class"
echo "ok: $# plugins ran, the report names them all, and the window opened" >&2
