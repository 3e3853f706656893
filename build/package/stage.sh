#!/usr/bin/env bash
# Lays out what is in bin/ as an installed copy, whose plugins find their libraries by relative paths.
#
#   build/package/stage.sh [--package] FOLDER PLUGIN...    a package must have every plugin, and no CUDA
set -euo pipefail

package=
[[ $1 == --package ]] && { package=yes; shift; }
readonly stage=$1 programs=$1/lib/tidings
shift

fail() { echo "install: $*" >&2; exit 1; }

# copy_conda_torch FOLDER PLUGIN takes from a conda environment only what the plugin loads.
copy_conda_torch() {
  local lib file
  lib=$(realpath "$1")
  {
    ldd "$2" | sed -nE 's/.* => (.*) \(0x.*/\1/p'
    # MKL opens the kernels for the processor at run time.
    find "$lib" -maxdepth 1 -regextype egrep -regex '.*/libmkl_(vml_.*|def|mc3|avx.*)\.so\.[0-9]+'
  } | xargs -d '\n' realpath | while read -r file; do
    [[ $file != "$lib"/* ]] || install -m 644 "$file" "$programs/torch/lib"
  done
  find "$lib" -maxdepth 1 -type l | while read -r file; do
    [[ ! -e $programs/torch/lib/$(readlink "$file") ]] || cp -P "$file" "$programs/torch/lib"
  done
}

# copy_torch FOLDER PLUGIN keeps the wheel's layout, by which libtorch finds CUDA. CUDA opens many of its libraries at run time, so all go.
copy_torch() {
  [[ ! -d $programs/torch ]] || return 0
  [[ -z $package || -d $1/../conda-meta && ! -e $1/libtorch_cuda.so ]] ||
    fail "a package carries conda-forge's libtorch for the CPU, not $1; with micromamba on PATH and LIBTORCH unset, run make package CUDA=0"
  mkdir -p "$programs/torch/lib"
  if [[ -d $1/../conda-meta && ! -e $1/libtorch_cuda.so ]]; then
    copy_conda_torch "$@"
    return
  fi
  find "$1/" -maxdepth 1 -name '*.so*' ! -name 'libtorch_python*' -exec cp -P --reflink=auto -t "$programs/torch/lib" {} +
  local to
  to=$(realpath "$programs")
  [[ ! -d $1/../../nvidia ]] || (cd "$1/../.." && find nvidia -name '*.so*' -exec cp -P --reflink=auto --parents -t "$to" {} +)
}

# copy_xgboost FOLDER keeps the wheel's layout too, with its OpenMP runtime.
copy_xgboost() {
  [[ ! -d $programs/xgboost ]] || return 0
  [[ -z $package || -d $1/../../xgboost_cpu.libs ]] || fail "a package carries XGBoost for the CPU; run make package CUDA=0"
  install -D -m 644 -t "$programs/xgboost/lib" "$1/libxgboost.so"
  cp -r --no-preserve=mode "$1"/../../xgboost*.libs "$programs"
}

# shellcheck disable=SC2016 # $ORIGIN is the loader's
add_plugin() {
  local name=tidings-plugin-$1 folder
  if [[ ! -e bin/$name ]]; then
    [[ -z $package ]] || fail "a package needs every plugin, and $1 was not built; mend the error above"
    install -m 644 "bin/$name.missing" "$programs"
    return
  fi
  install --strip "bin/$name" "$programs"
  folder=$(patchelf --print-rpath "bin/$name" | cut -d: -f1)
  case $(patchelf --print-needed "bin/$name") in
    *libtorch*)
      copy_torch "$folder" "bin/$name"
      patchelf --set-rpath '$ORIGIN/torch/lib' "$programs/$name"
      ;;
    *libxgboost*)
      copy_xgboost "$folder"
      patchelf --set-rpath '$ORIGIN/xgboost/lib' "$programs/$name"
      ;;
  esac
}

echo "gathering the programs and their libraries" >&2
umask 022
rm -rf "$stage"
mkdir -p "$programs" "$stage"/{bin,share/doc/tidings}
for program in tidings tidings-desktop; do
  install --strip "bin/$program" "$programs"
  ln -s "../lib/tidings/$program" "$stage/bin"
done
for plugin; do add_plugin "$plugin"; done
install build/package/{install,uninstall}.sh "$stage"
install -D -m 644 -t "$stage/share/applications" build/package/tidings.desktop
install -D -m 644 frontend/public/icon.svg "$stage/share/icons/hicolor/scalable/apps/tidings.svg"
cp -r --no-preserve=mode README.md CHANGELOG.md LICENSE NOTICES.md docs "$stage/share/doc/tidings"
