#!/usr/bin/env bash
# Installs XGBoost's library from its makers' wheel, once: the CUDA build where there is an NVIDIA GPU, unless $CUDA is 0.
#
#   build/xgboost.sh FOLDER    FOLDER gets xgboost.pc, through which cgo finds the library
set -euo pipefail

readonly folder=$1 version=3.2.0
package=xgboost-cpu
[[ ${CUDA:-} != 0 && $(nvidia-smi -L 2>/dev/null) == GPU* ]] && package=xgboost

mkdir -p "$folder"
exec 9>"$folder.lock"
flock 9
[[ -e $folder/xgboost/lib/libxgboost.so ]] && grep -qsx "Description: $package==$version" "$folder/xgboost.pc" && exit

echo "xgboost: installing $package $version into $folder" >&2
rm -rf "$folder"
python3 -m pip install --quiet --no-deps --no-compile --only-binary :all: --target "$folder" "$package==$version" >&2 ||
  { echo "xgboost: that failed; mend the error above and run make again" >&2; exit 1; }
cat >"$folder/xgboost.pc" <<END
Name: XGBoost
Description: $package==$version
Version: $version
Libs: -L$folder/xgboost/lib -Wl,-rpath,$folder/xgboost/lib -lxgboost
END
