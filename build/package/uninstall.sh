#!/usr/bin/env bash
# Removes what install.sh put into a prefix. Workspaces, settings and your own plugins stay.
#
#   uninstall.sh [PREFIX]    PREFIX is the one that holds this script, or else ~/.local
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
[[ $here == */lib/tidings ]] && prefix=${here%/lib/tidings} || prefix=$HOME/.local
prefix=${1:-$prefix}
prefix=${prefix/#\~/$HOME}

[[ -e $prefix/lib/tidings/uninstall.sh ]] || { echo "uninstall: Tidings was not installed in $prefix; name the prefix that it is in" >&2; exit 1; }
rm -f "$prefix"/{bin/tidings{,-desktop},share/{applications/tidings.desktop,icons/hicolor/scalable/apps/tidings.svg}}
rm -rf "$prefix"/{share/doc,lib}/tidings
echo "removed Tidings from $prefix; your workspaces were left alone" >&2
