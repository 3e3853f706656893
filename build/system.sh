#!/usr/bin/env bash
# Installs the system packages and toolchains that are missing, and nothing else.
#
#   build/system.sh [PROGRAM=DEBIAN-PACKAGE]...    the arguments name further programs to install
set -euo pipefail

readonly toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/tidings/toolchain

say() { echo "setup: $*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null; }
conda_program() { command -v micromamba || command -v mamba || command -v conda; }

install_packages() {
  local pair missing=() sudo=()
  for pair in g++=g++ pkg-config=pkg-config "$@"; do
    has "${pair%=*}" || missing+=("${pair#*=}")
  done
  has patchelf || conda_program >/dev/null || missing+=(patchelf)
  pkg-config --exists webkit2gtk-4.1 gtk+-3.0 2>/dev/null || missing+=(libwebkit2gtk-4.1-dev libgtk-3-dev)
  python3 -c 'import ensurepip, pip' 2>/dev/null || missing+=(python3-pip python3-venv)
  ((${#missing[@]})) || return 0

  has apt-get || fail "install your distribution's equivalents of these Debian packages, then run make again: ${missing[*]}"
  ((EUID == 0)) || sudo=(sudo)
  say "installing ${missing[*]}"
  { "${sudo[@]}" apt-get update -qq &&
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"; } >&2 ||
    fail "that failed; as root, run: apt-get install ${missing[*]}"
}

# at_least WANTED FOUND compares two dotted versions.
at_least() { [[ -n $2 ]] && printf '%s\n' "$1" "$2" | sort --check=quiet --version-sort; }

# Distributions ship Go and Node.js too old, so these come from conda-forge. Go from 1.21 fetches the version in go.mod itself.
install_toolchains() {
  local conda missing=() verb=create
  at_least 1.21 "$(GOTOOLCHAIN=local go env GOVERSION 2>/dev/null | cut -c3-)" || missing+=('go-nocgo=1.26')
  at_least 20.19 "$(node --version 2>/dev/null | cut -c2-)" || missing+=('nodejs=22')
  has patchelf || missing+=(patchelf) # from here, so that make install needs no root
  ((${#missing[@]})) || return 0

  conda=$(conda_program) ||
    fail "Tidings needs Go 1.21 or later and Node.js 20.19 or later; install them, or install micromamba and run make again"
  [[ -d $toolchain/conda-meta ]] && verb=install
  say "installing ${missing[*]} into $toolchain"
  "$conda" "$verb" --yes --quiet --prefix "$toolchain" --override-channels --channel conda-forge "${missing[@]}" >&2
}

PATH=$toolchain/bin:$PATH
install_packages "$@"
install_toolchains
