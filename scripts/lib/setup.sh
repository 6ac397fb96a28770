# shellcheck shell=bash
# Set-up that the scripts share. Source it from the repository's root. It prints only to standard
# error, and each step is quick when there is nothing to do.

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing. Elsewhere it only names them.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This needs your system's equivalents of these Debian packages: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing with apt-get, as root: ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# A Node that is already there is used.
need_node() {
  command -v npm >/dev/null || need_packages nodejs npm
}

# Installs those of the named Homebrew formulae that are missing.
need_formulae() {
  brew list --versions "$@" >/dev/null || brew install --quiet "$@" >&2
}

# The names for Ubuntu 24.04 and Homebrew have not been run.
need_build_packages() {
  if ! command -v apt-get >/dev/null && command -v brew >/dev/null; then
    need_formulae boost catch2 ccache cli11 cmake fast_float libcsv libdeflate libmd libyaml lz4 \
      ninja nlohmann-json rocksdb snappy spdlog zstd
    echo "This also needs stringencoders (libmodpbase64), which you must install yourself." >&2
    command -v npm >/dev/null || need_formulae node
    return
  fi
  # Debian 12's default Boost is too old. Ubuntu 24.04 has Debian's names for the rest.
  local boost=""
  if grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then boost=1.81; fi
  if grep -qs '^VERSION_CODENAME=noble' /etc/os-release; then boost=1.83; fi
  need_packages g++ cmake ninja-build ccache mold catch2 \
    "libboost$boost-dev" "libboost-json$boost-dev" "libboost-url$boost-dev" \
    libbz2-dev libcli11-dev libcsv-dev libdeflate-dev libfast-float-dev liblz4-dev librocksdb-dev \
    libsnappy-dev libspdlog-dev libmd-dev libmodpbase64-dev liburing-dev libyaml-dev libzstd-dev \
    nlohmann-json3-dev zlib1g-dev
  need_node
}

# Builds the named targets, optimised, in build/. SANDGLASS_CMAKE_FLAGS configures the build.
build() {
  need_build_packages
  if [[ ! -f build/build.ninja || -n ${SANDGLASS_CMAKE_FLAGS:-} ]]; then
    # shellcheck disable=SC2086 # It holds several words.
    cmake --preset release ${SANDGLASS_CMAKE_FLAGS:-} >&2
  fi
  cmake --build --preset release --target "$@" >&2
}

# Builds the named targets in build/PRESET: build_sanitized asan|tsan TARGET...
build_sanitized() {
  local preset=$1
  need_build_packages
  need_packages clang-19 libclang-rt-19-dev llvm-19
  [[ -f build/$preset/build.ninja ]] || cmake --preset "$preset" >&2
  cmake --build --preset "$preset" --target "${@:2}" >&2
}

# Makes .venv hold requirements-dev.txt, and puts it on the path.
need_python_tools() {
  if ! cmp -s requirements-dev.txt .venv/installed.txt; then
    need_packages python3 python3-venv
    echo "Installing requirements-dev.txt in .venv" >&2
    python3 -m venv .venv
    .venv/bin/pip install -q --disable-pip-version-check -r requirements-dev.txt >&2
    cp requirements-dev.txt .venv/installed.txt
  fi
  PATH="$PWD/.venv/bin:$PATH"
}

# Makes FOLDER/node_modules hold FOLDER/package-lock.json.
need_node_packages() {
  local folder=$1
  need_node
  if ! cmp -s "$folder/package-lock.json" "$folder/node_modules/.installed.json"; then
    echo "Installing $folder/package-lock.json in $folder/node_modules" >&2
    (cd "$folder" && npm ci --no-audit --no-fund --loglevel=error >&2)
    cp "$folder/package-lock.json" "$folder/node_modules/.installed.json"
  fi
}

# Installs the Debian packages after the first argument, unless that program is already there.
need_program() {
  command -v "$1" >/dev/null || need_packages "${@:2}"
}

# For tests/clients/go and tests/clients/java. Debian 12's Go is too old: see go.mod there.
need_go_and_maven() {
  need_program go golang-go
  need_program javac default-jdk-headless
  need_program mvn maven
}

# Makes build/tofu hold OpenTofu and Terraform's AWS provider (1.5 GB). Debian has neither.
need_opentofu() {
  local wanted=(opentofu=1.11.5 terraform-provider-aws=6.46.0)
  [[ $(cat build/tofu/installed.txt 2>/dev/null) != "${wanted[*]}" ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba first: it brings these from conda-forge: ${wanted[*]}" >&2
    return 1
  fi
  echo "Installing from conda-forge in build/tofu: ${wanted[*]}" >&2
  rm -rf build/tofu
  micromamba create -q -y -p "$PWD/build/tofu" --override-channels -c conda-forge "${wanted[@]}" >&2
  echo "${wanted[*]}" >build/tofu/installed.txt
}
