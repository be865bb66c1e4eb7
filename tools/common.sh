# shellcheck shell=bash disable=SC2034
# What the scripts share. They all work in the root of the checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$CMAKE_BUILD_PARALLEL_LEVEL}

build_packages=(g++ cmake ninja-build pkg-config catch2 libcli11-dev libeigen3-dev libfftw3-dev
  libfmt-dev librandom123-dev libxsimd-dev nlohmann-json3-dev)
test_packages=(libopenmpi-dev openmpi-bin python3-venv)
check_packages=(clang-19 clang-format-19 clang-tidy-19 libclang-rt-19-dev libomp-19-dev shellcheck)

[[ ${CONDA_DEFAULT_ENV:-} != polmd ]] || export CMAKE_PREFIX_PATH=$CONDA_PREFIX

# Installs those of the named Debian or Ubuntu packages that are missing, unless conda's
# environment is active.
require_packages() {
  [[ ${CONDA_DEFAULT_ENV:-} != polmd ]] || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *" installed"* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  ((EUID == 0)) || as_root=(sudo)
  if ! "${as_root[@]}" apt-get --version &>/dev/null; then
    cat >&2 <<END
These packages are missing, and installing them takes root on Debian or Ubuntu:
    apt-get install ${missing[*]}
Or get them from conda-forge, and run this command again:
    conda env create -f environment.yml && conda activate polmd
END
    return 1
  fi
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Makes the Python environment of the tests and linters in $venv, or brings it up to date.
venv=build/venv
require_python() {
  [[ -x $venv/bin/pip ]] || python3 -m venv $venv
  $venv/bin/pip install --quiet --disable-pip-version-check --no-compile -r tools/requirements.txt
}
