# shellcheck shell=bash
# What the scripts share: the packages and the build. Messages go to standard error, and standard
# input is left to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

fail() {
  echo "outflank: $*" >&2
  exit 1
}

# What environment.yml lists, as Debian 12 names it. With the reference BLAS in place of OpenBLAS, LibTorch is
# many times slower.
debian_packages=(g++ cmake ninja-build libtorch-dev libopenblas0-openmp libonnx-dev libprotobuf-dev libhwy-dev libfmt-dev
  libspdlog-dev libyaml-cpp-dev libcli11-dev nlohmann-json3-dev zlib1g-dev libopenmpi-dev openmpi-bin libgtest-dev
  libgmock-dev libboost1.81-dev)

# Prints the conda tool to use, and fails if there is none.
conda_tool() {
  local name
  for name in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    command -v "$name" && return
  done
  return 1
}

# ensure_environment SPEC PREFIX: installs the packages of SPEC into PREFIX, unless that has been done.
ensure_environment() {
  local spec=$1 prefix=$2 tool
  cmp -s "$spec" "$prefix/installed.yml" && return
  tool=$(conda_tool) || fail "micromamba, mamba or conda is needed to install ${spec#"$root"/}; see docs/building.md"
  echo "outflank: installing ${spec#"$root"/} into ${prefix#"$root"/}/ (once)" >&2
  rm -rf "$prefix"
  mkdir -p "$root/build"
  local wanted=$root/build/installing-$$.yml
  if [[ $(uname) == Linux ]]; then cat "$spec"; else grep -vF '# [linux]' "$spec"; fi >"$wanted"
  if [[ $(basename "$tool") == micromamba ]]; then
    "$tool" create --yes --quiet --prefix "$prefix" --file "$wanted"
  else
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$tool" env create --quiet --prefix "$prefix" --file "$wanted"
  fi >&2 </dev/null || fail "$tool could not install ${spec#"$root"/}"
  rm "$wanted"
  cp "$spec" "$prefix/installed.yml"
}

ensure_debian_packages() {
  local installed package missing=() as_root=()
  # shellcheck disable=SC2016  # the fields are dpkg's
  installed=$(dpkg-query --show --showformat='${db:Status-Status}:${Package} ' "${debian_packages[@]}" 2>/dev/null) || true
  for package in "${debian_packages[@]}"; do
    [[ " $installed" == *" installed:$package "* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "outflank: there is no conda tool, so installing Debian's packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  { "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"; } >&2 ||
    fail "install micromamba, mamba or conda, or run as root: apt-get install ${missing[*]}"
}

# The environment's file. OUTFLANK_CUDA=1 or 0 overrides the choice that an NVIDIA driver makes.
environment_file() {
  local driver=0
  [[ ! -e /proc/driver/nvidia/version && ! -e /usr/lib/wsl/lib/libcuda.so.1 ]] || driver=1
  if [[ ${OUTFLANK_CUDA:-$driver} == 1 ]]; then echo "$root/environment-cuda.yml"; else echo "$root/environment.yml"; fi
}

# ensure_packages PRESET: prints where its tools and libraries are, once they are there: a conda environment in
# the checkout if it has one or can make one, and otherwise /usr. Only `release` gets LibTorch.
ensure_packages() {
  if [[ $1 != release ]] && conda_tool >/dev/null; then
    ensure_environment "$root/environment-core.yml" "$root/.env-core"
    echo "$root/.env-core"
  elif [[ -f $root/.env/installed.yml ]] || conda_tool >/dev/null; then
    # A login node may build for GPUs that it has not got.
    CONDA_OVERRIDE_CUDA=${CONDA_OVERRIDE_CUDA:-12.9} ensure_environment "$(environment_file)" "$root/.env"
    echo "$root/.env"
  elif command -v apt-get >/dev/null; then
    ensure_debian_packages
    echo /usr
  else
    fail "there is neither a conda tool nor apt-get. Install micromamba, mamba or conda, and run this again.
Or install your system's equivalents of these Debian packages, and use plain CMake (docs/building.md):
  ${debian_packages[*]}"
  fi
}

# build_tool NAME ARGS...: runs the cmake, ctest or cpack that build() uses.
build_tool() { PATH=$root/.env/bin:$root/.env-core/bin:/usr/bin:$PATH command "$@"; }

# Ninja's default would start more compilers than there are cores.
build_jobs() { echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}"; }

# run_ninja NINJA ARGS...: builds, without Ninja's lines about having nothing to do.
run_ninja() (
  set -o pipefail
  "$@" -j "$(build_jobs)" 2>&1 | {
    grep --line-buffered -vE '^ninja: (Entering directory|no work to do)|Re-checking globbed|Checking the version' || true
  } >&2
)

# build PRESET [TARGET...]: brings build/PRESET up to date with the packages' own tools. Two callers at once take
# turns.
build() (
  local preset=$1 prefix strict=ON
  local folder=$root/build/$preset
  cd "$root" || exit
  if command -v flock >/dev/null; then
    exec 9>.env.lock
    flock 9
  fi
  prefix=$(ensure_packages "$preset") || exit
  [[ $prefix != /usr && $(uname) == Linux ]] || strict=OFF # only the pinned compiler's warnings are known
  export PATH=$prefix/bin:$PATH
  unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS # another conda environment's, if one is active

  mkdir -p "$folder"
  if [[ ! $folder/configured -nt $prefix/installed.yml ]]; then
    cmake --preset "$preset" --fresh -DCMAKE_PREFIX_PATH="$prefix" -DOUTFLANK_WERROR=$strict \
      -DCMAKE_C_COMPILER="$prefix/bin/cc" -DCMAKE_CXX_COMPILER="$prefix/bin/c++" >"$folder/configure.log" 2>&1 ||
      fail "CMake failed: $(cat "$folder/configure.log")"
    touch "$folder/configured"
  fi
  run_ninja ninja -C "$folder" "${@:2}" || fail "the build failed"
) </dev/null

# debian_apt FOLDER ARGS...: runs apt-get in FOLDER with lists of its own, so that the system's stay as they are.
debian_apt() (
  mkdir -p "$1/lists/partial" && cd "$1" || exit
  apt-get -qq -o APT::Sandbox::User="$(id -un)" -o Dir::State::Lists="$1/lists" -o Dir::State::Status=/dev/null \
    -o Dir::Cache="$1" "${@:2}" >&2
)

# Prints the options that give CMake local copies of the libraries that it would download: the core environment's
# headers, and Debian 13's sources of the rest. Other systems than Debian get none, and CMake downloads.
library_sources() {
  local folder=$root/build/sources mirror name headers
  if [[ ! -e $folder/unpacked ]]; then
    grep -qsx ID=debian /etc/os-release || return 0
    # shellcheck disable=SC2016  # the field is apt's
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$') || true
    mkdir -p "$folder/headers/include"
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$folder/debian.list"
    local lists=(-o Dir::Etc::SourceList="$folder/debian.list" -o Dir::Etc::SourceParts=-)
    debian_apt "$folder" "${lists[@]}" update || return
    for name in highway zlib googletest; do
      debian_apt "$folder" "${lists[@]}" source --download-only "$name" || return
      mkdir -p "$folder/$name" && tar -xf "$folder/$name"_*.orig.tar.*z -C "$folder/$name" --strip-components=1 || return
    done
    headers=$(ensure_packages core)/include
    ln -sfn "$headers"/{fmt,nlohmann,CLI} "$folder/headers/include"
    ln -sfn "$headers/boost" "$folder/headers/boost"
    touch "$folder/unpacked"
  fi
  printf -- "-DFETCHCONTENT_SOURCE_DIR_%s=%s\n" HIGHWAY "$folder/highway" ZLIB "$folder/zlib" \
    GOOGLETEST "$folder/googletest" FMT "$folder/headers" JSON "$folder/headers" CLI11 "$folder/headers" \
    BOOST "$folder/headers"
}

# cross_build windows|macos TARGET...: builds the core for that system in build/SYSTEM, with zig.
cross_build() (
  local folder=$root/build/$1 option options=()
  ensure_packages core >/dev/null || exit
  mkdir -p "$folder"
  printf 'channels: [conda-forge, nodefaults]\ndependencies: [zig=0.15.2]\n' >"$root/build/zig.yml"
  ensure_environment "$root/build/zig.yml" "$root/build/zig-env"
  export ZIG_GLOBAL_CACHE_DIR=$root/build/zig-cache ZIG_LOCAL_CACHE_DIR=$root/build/zig-cache
  unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
  if [[ ! -e $folder/configured ]]; then
    library_sources >"$folder/sources.txt" || fail "could not get Debian's source packages"
    while read -r option; do options+=("$option"); done <"$folder/sources.txt"
    build_tool cmake -S "$root" -B "$folder" -G Ninja --fresh --toolchain "$root/cmake/zig.cmake" -DZIG_SYSTEM="$1" \
      -DZIG="$root/build/zig-env/bin/zig" -DOUTFLANK_TORCH=OFF ${options[@]+"${options[@]}"} \
      >"$folder/configure.log" 2>&1 || fail "CMake failed: $(cat "$folder/configure.log")"
    touch "$folder/configured"
  fi
  run_ninja build_tool ninja -C "$folder" "${@:2}" || fail "the build failed"
) </dev/null

# pack release|windows DIR: builds the Linux archive or the Windows zip, puts it in DIR, and prints its path.
pack() (
  set -e
  if [[ $1 == windows ]]; then cross_build windows outflank outflank_shared; else build "$1" outflank outflank_shared; fi
  "$root/scripts/web"
  local folder=$root/build/$1/packed
  rm -rf "$folder"
  build_tool cpack --config "$root/build/$1/CPackConfig.cmake" -B "$folder" >&2
  cd "$folder"
  rm -r _CPack_Packages
  echo "$2/$(echo outflank-*)"
  mv outflank-* "$2"
)
