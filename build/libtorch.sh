#!/usr/bin/env bash
# Installs a pinned libtorch, once, and writes the cgo flags for it as a make include.
#
#   build/libtorch.sh [OUTPUT]    OUTPUT is .cache/libtorch.mk unless given
#
# It takes the first of these that applies:
#   1. the folder in $LIBTORCH, which holds include/ and lib/
#   2. with an NVIDIA GPU, and unless $CUDA is 0, PyTorch's wheel
#   3. with micromamba, mamba or conda on PATH, conda-forge's CPU build
#   4. PyTorch's wheel, which also runs on a CPU
set -euo pipefail

readonly wheel_version=2.11.0 conda_version=2.10.0 crt_version=13.0.88
readonly cache=${XDG_CACHE_HOME:-$HOME/.cache}/tidings
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
readonly here output=${1:-$here/../.cache/libtorch.mk}

say() { echo "libtorch: $*" >&2; }
fail() { say "$*"; exit 1; }

has_gpu() { [[ ${CUDA:-} != 0 && $(nvidia-smi -L 2>/dev/null) == GPU* ]]; }
conda_program() { command -v micromamba || command -v mamba || command -v conda; }

# install_once FOLDER WHAT COMMAND... runs COMMAND unless it has already filled FOLDER.
install_once() {
  local folder=$1 what=$2
  shift 2
  [[ -e $folder/.installed ]] && return
  say "installing $what into $folder; this happens once and takes a few minutes"
  rm -rf "$folder"
  "$@" >&2 || fail "could not install $what; mend the error above, or set LIBTORCH to a libtorch folder"
  touch "$folder/.installed"
}

use_wheel() {
  local folder=$cache/libtorch-$wheel_version-wheel
  [[ -e $folder/.installed ]] || python3 -m pip --version >/dev/null 2>&1 ||
    fail "PyTorch's wheel needs pip; install python3-pip, or set LIBTORCH to a libtorch folder"
  install_once "$folder" "PyTorch $wheel_version with its CUDA libraries (about 5 GB)" \
    python3 -m pip install --only-binary :all: --target "$folder" "torch==$wheel_version"
  torch=$folder/torch
}

use_conda() {
  torch=$cache/libtorch-$conda_version-cpu
  install_once "$torch" "libtorch $conda_version for the CPU (about 1 GB)" \
    "$(conda_program)" create --yes --prefix "$torch" --override-channels --channel conda-forge \
    "libtorch=$conda_version=cpu_mkl*"
}

choose_libtorch() {
  if [[ -n ${LIBTORCH:-} ]]; then
    torch=$(realpath -m "$LIBTORCH")
  elif ! has_gpu && conda_program >/dev/null; then
    use_conda
  else
    use_wheel
  fi
  [[ -e $torch/lib/libtorch_cpu.so && -e $torch/include/torch/csrc/api/include/torch/torch.h ]] ||
    fail "$torch lacks lib/libtorch_cpu.so or the headers; set LIBTORCH to the folder that holds lib/ and include/, or delete $cache/libtorch-* to install it again"
  [[ $torch$cache != *[[:space:],\$#]* ]] ||
    fail "compiler flags cannot hold the path $torch or $cache; set LIBTORCH and XDG_CACHE_HOME to plainer ones"
}

# find_cuda_headers sets the flags with which CUDA graphs compile. The wheel lacks one small package of them.
find_cuda_headers() {
  local bundled=${torch%/*}/nvidia/cu13/include crt=$cache/cuda-crt-$crt_version
  cuda_flags=
  if [[ -d $bundled ]]; then
    install_once "$crt" "CUDA's runtime headers" \
      python3 -m pip install --only-binary :all: --target "$crt" "nvidia-cuda-crt==$crt_version"
    cuda_flags=" -I$bundled -I$crt/nvidia/cu13/include -DTIDINGS_CUDA_GRAPHS"
  elif [[ -e $torch/lib/libtorch_cuda.so && -d ${CUDA_HOME:=/usr/local/cuda}/include ]]; then
    cuda_flags=" -I$CUDA_HOME/include -DTIDINGS_CUDA_GRAPHS"
  fi
}

# write_support fills a folder with what gotch needs to build. The folder is outside the checkout, so
# that Go's build cache serves every clone, and is named for its inputs, which that cache cannot see.
write_support() {
  support=$cache/gotch-$({ echo "$torch"; cat "$here/compat.h" "$torch"/include/torch/csrc/api/include/torch/version.h; } |
    sha256sum | cut -c1-12)
  mkdir -p "$support"
  cmp -s "$here/compat.h" "$support/compat.h" || cp "$here/compat.h" "$support/"

  # gotch always links these. Empty archives stand in for the ones that libtorch_cuda loads by
  # itself, and for libtorch's two CUDA libraries only where the build has none.
  local library stubs=(cuda cudart cublas cudnn caffe2_nvrtc nvrtc-builtins nvrtc nvToolsExt)
  if [[ -e $torch/lib/libtorch_cuda.so ]]; then
    rm -f "$support/libc10_cuda.a" "$support/libtorch_cuda.a"
    say "using $torch, with CUDA"
  else
    stubs+=(c10_cuda torch_cuda)
    say "using $torch, for the CPU only"
  fi
  for library in "${stubs[@]}"; do
    [[ -s $support/lib$library.a ]] || printf '!<arch>\n' >"$support/lib$library.a"
  done
}

# write_flags leaves an unchanged file alone, so that make rebuilds nothing.
write_flags() {
  local flags
  # -gtoggle cancels gotch's own -g, which costs much of its compile time.
  flags="# Written by build/libtorch.sh.
export CGO_CXXFLAGS := -O2 -g -gtoggle -w -I$torch/include -I$torch/include/torch/csrc/api/include -include $support/compat.h$cuda_flags
export CGO_LDFLAGS := -L$support -L$torch/lib -Wl,-rpath,$torch/lib -Wl,--no-as-needed -Wl,--allow-shlib-undefined"
  [[ -e $output && $(<"$output") == "$flags" ]] && return
  mkdir -p "$(dirname "$output")"
  echo "$flags" >"$output"
  say "wrote the compiler flags; the first build with them compiles gotch, which takes about 4 minutes"
}

mkdir -p "$cache"
exec 9>"$cache/libtorch.lock"
flock --nonblock 9 || { say "waiting for another installation"; flock 9; }
choose_libtorch
find_cuda_headers
write_support
write_flags
