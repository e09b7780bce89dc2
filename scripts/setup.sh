# shellcheck shell=bash
# What the scripts share: conda environments and the build. Messages go to standard error, and standard
# input is left to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

fail() {
  echo "outflank: $*" >&2
  exit 1
}

# ensure_environment SPEC PREFIX: installs the packages of SPEC into PREFIX, unless that has been done.
ensure_environment() {
  local spec=$1 prefix=$2 tool
  cmp -s "$spec" "$prefix/installed.yml" && return
  for tool in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" ""; do
    command -v "$tool" >/dev/null && break
  done
  [[ -n $tool ]] || fail "micromamba, mamba or conda is needed to install the libraries; see docs/building.md"
  echo "outflank: installing ${spec#"$root"/} into ${prefix#"$root"/}/ (once)" >&2
  rm -rf "$prefix"
  if [[ $(basename "$tool") == micromamba ]]; then
    "$tool" create --yes --quiet --prefix "$prefix" --file "$spec"
  else
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$tool" env create --quiet --prefix "$prefix" --file "$spec"
  fi >&2 </dev/null || fail "$tool could not install ${spec#"$root"/}"
  cp "$spec" "$prefix/installed.yml"
}

# build PRESET [TARGET]: brings build/PRESET up to date with the environment's own tools. Two callers at once
# take turns.
build() (
  local preset=$1 target=${2:-all} prefix=$root/.env
  local folder=$root/build/$preset
  cd "$root" || exit
  if command -v flock >/dev/null; then
    exec 9>.env.lock
    flock 9
  fi
  ensure_environment "$root/environment.yml" "$prefix"
  export PATH=$prefix/bin:$PATH
  unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS  # another conda environment's, if one is active

  mkdir -p "$folder"
  if [[ ! $folder/configured -nt $prefix/installed.yml ]]; then
    cmake --preset "$preset" --fresh -DCMAKE_PREFIX_PATH="$prefix" -DOUTFLANK_WERROR=ON \
      -DCMAKE_C_COMPILER="$prefix/bin/cc" -DCMAKE_CXX_COMPILER="$prefix/bin/c++" >"$folder/configure.log" 2>&1 ||
      fail "CMake failed: $(cat "$folder/configure.log")"
    touch "$folder/configured"
  fi
  # Ninja's default would start more compilers than there are cores. Its lines about having nothing to do are
  # dropped.
  set -o pipefail
  ninja -C "$folder" -j "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}" "$target" 2>&1 |
    sed -uE '/^ninja: (Entering directory|no work to do)|Re-checking globbed|Checking the version/d' >&2 || fail "the build failed"
) </dev/null
