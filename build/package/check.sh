#!/usr/bin/env bash
# Has the user nobody do the main job with the .deb, the archive, and make install from a clone of HEAD.
# It needs root to become that user, and mounts only in a namespace of its own.
#
#   [WAYS="deb archive clone"] build/package/check.sh DEB ARCHIVE PLUGIN...
set -euo pipefail

fail() { echo "FAIL: $*" >&2; exit 1; }
step() { echo "== $*" >&2; }

((EUID == 0)) || fail "run this as root, which can become another user"
[[ -n ${OWN_MOUNTS:-} ]] || OWN_MOUNTS=yes exec unshare --mount "$0" "$@"

work=$(mktemp -d -t tidings-check-XXXXXX)
modules=$(go env GOMODCACHE) objects=$(go env GOCACHE)
readonly work modules objects checkout=$PWD cache=${XDG_CACHE_HOME:-$HOME/.cache}/tidings plugins=("${@:3}")
readonly ways=${WAYS:-deb archive clone} as_nobody=(setpriv --reuid nobody --regid nogroup --clear-groups)
trap 'umount --lazy --quiet "$work"/seed/*/view || true; rm -rf --one-file-system "$work"' EXIT
chmod 755 "$work"

# new_home NAME makes an empty home for the steps that follow.
new_home() {
  home=$work/$1
  install -d -o nobody -g nogroup "$home"
}

as_user() {
  "${as_nobody[@]}" env -i --chdir "$home" HOME="$home" PATH=/usr/bin:/bin LANG=C.UTF-8 NO_AT_BRIDGE=1 DBUS_SESSION_BUS_ADDRESS=disabled: \
    FILES="$work/files" CHECKOUT="$checkout" CACHE="$cache" MODULES="$modules" "$@"
}

main_job() { as_user xvfb-run --auto-servernum "$work/job.sh" "$1" "${plugins[@]}"; }

# write_files makes a user's two files: prices, and news followed by analysts' reports.
write_files() {
  local size=(--data-only --stocks 50 --days 250) news=(bin/tidings -w "$work/news") reports=(bin/tidings -w "$work/reports")
  mkdir "$work/files"
  "${news[@]}" demo "${size[@]}"
  "${news[@]}" export prices -o "$work/files/prices.csv"
  "${news[@]}" export texts synthetic-news -o "$work/news.csv"
  "${reports[@]}" demo "${size[@]}" --reports
  "${reports[@]}" export texts synthetic-reports -o "$work/reports.csv"
  python3 - "$work"/{reports,news}.csv >"$work/files/texts.csv" <<'END'
import csv, sys
reports, news = (csv.DictReader(open(path, encoding="utf-8-sig", newline="")) for path in sys.argv[1:])
out = csv.DictWriter(sys.stdout, reports.fieldnames)
out.writeheader()
out.writerows([*news, *reports])
END
}

# Go's cache is keyed by paths, so the clone is built at the checkout's path, with throwaway layers over this user's caches at theirs.
# That spares downloading libtorch and compiling gotch again.
readonly seeds=("$modules" "$objects" "$cache")

prepare_seeds() {
  local i seed
  for i in "${!seeds[@]}"; do
    seed=$work/seed/$i
    mkdir -p "$seed"/{changes,work,view}
    mount -t overlay overlay -o "lowerdir=${seeds[i]},upperdir=$seed/changes,workdir=$seed/work" "$seed/view"
    find "$seed/view" -maxdepth 1 -exec chown nobody {} +
  done
}

install_from_clone() {
  local i
  as_user git clone --quiet "file://$work/tidings.git" clone
  for i in "${!seeds[@]}"; do mount --bind --mkdir "$work/seed/$i/view" "${seeds[i]}"; done
  mount --bind --mkdir "$home/clone" "$checkout"
  "${as_nobody[@]}" env --chdir "$checkout" -u MAKEFLAGS -u MAKELEVEL HOME="$home" XDG_CACHE_HOME="${cache%/*}" GOMODCACHE="$modules" GOCACHE="$objects" \
    make install >"$work/make.log" 2>&1 || { cat "$work/make.log" >&2; fail "make install"; }
  umount "$checkout" "${seeds[@]}"
  find "$home" -mindepth 1 -maxdepth 1 ! -name .local -exec rm -rf {} +
}

# without FOLDER LOST... expects doctor to fail the LOST plugins alone, with a remedy, while a library is away.
without() {
  local library=$home/.local/lib/tidings/$1 failed
  shift
  mv "$library" "$library.away"
  failed=$({ as_user .local/bin/tidings doctor --json 2>/dev/null || true; } |
    jq -r '.[] | select(.ok | not) | (.subject | ltrimstr("plugin ")) + (if .detail | test("install its package") then "" else "?" end)' | xargs)
  [[ $failed == "$*" ]] || fail "without $library, doctor failed \"$failed\" instead of \"$*\""
  as_user .local/bin/tidings run lexicon --texts texts --name "without-$1" >/dev/null 2>&1 || fail "lexicon fails without $library"
  mv "$library.away" "$library"
}

use_deb() {
  step "the .deb, unpacked"
  new_home deb-user
  apt-get install --simulate --no-install-recommends "$work/tidings.deb" >/dev/null || fail "the .deb's dependencies cannot be met"
  dpkg-deb --extract "$work/tidings.deb" "$work/deb"
  main_job "$work/deb/usr"
}

use_archive() {
  step "the archive, installed by its script"
  new_home archive-user
  as_user tar -xf "$work/tidings.tar.zst"
  mv "$home"/tidings-* "$work/unpacked"
  as_user "$work/unpacked/install.sh"
  main_job "$home/.local"

  step "without libtorch, then without XGBoost"
  without torch bert han rpnn
  without xgboost rpbf rprf rptf

  step "uninstalling"
  as_user .local/lib/tidings/uninstall.sh
  ! find "$home/.local" -path '*.local/*tidings*' ! -path '*/share/tidings-desktop*' | grep . || fail "uninstalling left those files"
  as_user "$work/unpacked/bin/tidings" evaluate bert >/dev/null || fail "uninstalling harmed the workspace"
}

use_clone() {
  step "make install from a clone"
  new_home clone-user
  install_from_clone
  main_job "$home/.local"
}

[[ $ways != *deb* ]] || install -m 644 "$1" "$work/tidings.deb"
[[ $ways != *archive* ]] || install -m 644 "$2" "$work/tidings.tar.zst"
install build/package/job.sh "$work"
git init --quiet --bare --initial-branch main "$work/tidings.git"
git push --quiet "$work/tidings.git" HEAD:refs/heads/main
chown -R nobody "$work/tidings.git"
write_files >/dev/null
prepare_seeds

cd /
for folder in "$checkout" "${seeds[@]}" "$HOME"; do mount -t tmpfs -o mode=755 hidden "$folder"; done
for way in $ways; do "use_$way"; done
