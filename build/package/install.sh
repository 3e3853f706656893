#!/usr/bin/env bash
# Copies the Tidings beside this script into a prefix, in place of an earlier one.
#
#   install.sh [PREFIX]    PREFIX is ~/.local unless given
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
prefix=${1:-$HOME/.local}
prefix=$(realpath -m "${prefix/#\~/$HOME}")
readonly here prefix programs=$prefix/lib/tidings

fail() { echo "install: $*" >&2; exit 1; }

[[ $prefix != *[\"\`\$\\%]* ]] || fail "a desktop entry cannot name $prefix; choose a prefix without any of \" \` \$ \\ %"
[[ ! -e $programs || -e $programs/uninstall.sh ]] || fail "$programs exists and was not made by this script; move it, or choose another prefix"
umask 022
mkdir -p "$prefix"/{bin,lib,share/{applications,doc,icons/hicolor/scalable/apps}} || fail "cannot write to $prefix; choose another prefix"

# The earlier copy stays until the new one is whole.
spare=$(mktemp -d "$prefix/lib/.tidings-XXXXXX")
trap 'rm -rf "$spare"' EXIT
cp -R --reflink=auto "$here/lib/tidings" "$spare/new"
cp "$here/uninstall.sh" "$spare/new"
[[ ! -e $programs ]] || mv "$programs" "$spare/old"
mv "$spare/new" "$programs"

ln -sf ../lib/tidings/tidings{,-desktop} "$prefix/bin"
rm -rf "$prefix/share/doc/tidings"
cp -R "$here/share/doc/tidings" "$prefix/share/doc"
cp {"$here","$prefix"}/share/icons/hicolor/scalable/apps/tidings.svg
# A desktop's PATH may lack the prefix.
{ grep -v ^Exec= "$here/share/applications/tidings.desktop"; echo "Exec=\"$programs/tidings-desktop\""; } >"$prefix/share/applications/tidings.desktop"

echo "installed Tidings in $prefix; try: $prefix/bin/tidings demo" >&2
[[ :$PATH: == *:"$prefix/bin":* ]] || echo "$prefix/bin is not on your PATH" >&2
for note in "$programs"/*.missing; do
  [[ ! -e $note ]] || { echo "some plugins were left out; tidings doctor says why" >&2; break; }
done
