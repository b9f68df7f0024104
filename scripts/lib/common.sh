# shellcheck shell=bash
# What the scripts share: messages, --help, and installing what is missing.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# Slow downloads are kept here, outside the checkout.
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/mazed

# shellcheck disable=SC2034  # for the scripts that source this file
BUILD_PACKAGES=(gcc libc6-dev make cmake pkg-config libmicrohttpd-dev libcjson-dev libpng-dev libzip-dev)

# Debian's python3-* packages serve Debian's interpreter, which need not be the first on PATH.
PYTHON=python3
if [[ -e /etc/debian_version ]]; then PYTHON=/usr/bin/python3; fi

say() { printf '%s\n' "$*" >&2; }

has_command() { command -v "$1" >/dev/null; }

# The exit status of a check that cannot run on this machine.
SKIPPED=77
skip() { say "Skipped: $*" && exit "$SKIPPED"; }

# start "$@": answers --help with the comment that opens the script, or changes to the top of the checkout.
start() {
  if [[ ${1:-} == --help || ${1:-} == -h ]]; then
    sed -n '2,/^[^#]/s/^# \?//p' "$0"
    exit 0
  fi
  cd "$ROOT" || exit
}

is_present() {
  case $1 in
  gcc) has_command "${CC:-cc}" ;;
  libc6-dev) "${CC:-cc}" -E - <<<'#include <stdio.h>' ;;
  libmicrohttpd-dev | libcjson-dev | libpng-dev | libzip-dev) pkg-config --exists "${1%-dev}" ;;
  libcmocka-dev) pkg-config --exists cmocka ;;
  libclang-rt-dev) compgen -G "$(clang -print-runtime-dir)/libclang_rt.fuzzer*" ;;
  python3-*) "$PYTHON" -c "import ${1#python3-}" ;;
  *) has_command "$1" || [[ $(dpkg-query -W -f '${db:Status-Status}' "$1") == installed ]] ;;
  esac >/dev/null 2>&1
}

# need PACKAGE...: makes sure that what these Debian packages hold is here, wherever it came from.
need() {
  local package missing=() as_root=()
  for package in "$@"; do
    is_present "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ! has_command apt-get; then
    say "Missing, by their Debian names: ${missing[*]}"
    say "Install this system's packages for them, then run $0 again."
    return 1
  fi
  if ((EUID != 0)); then
    if ! has_command sudo; then
      say "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}"
      return 1
    fi
    as_root=(sudo)
  fi

  say "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  # One broken third-party source fails the update, yet leaves the distribution's lists usable.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null
}

# conda_package NAME [VERSIONS]: installs it from conda-forge in a prefix of its own, once, and prints that.
conda_package() {
  local prefix=$CACHE/$1
  if [[ ! -e $prefix/.installed ]]; then
    say "Installing with micromamba: $1${2:-}"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$1${2:-}" >&2 || return
    touch "$prefix/.installed"
  fi
  echo "$prefix"
}

has_recent_node() {
  has_command npm && printf 'v20.19\n%s\n' "$(node --version)" | sort --check=quiet --version-sort
}

# Installs the tools of tests/package.json. Debian 12's Node.js is too old for them, so conda-forge's may stand in.
need_node_tools() {
  if ! has_recent_node && has_command micromamba; then PATH=$(conda_package nodejs '>=22')/bin:$PATH; fi
  has_recent_node || { say "This needs npm and Node.js 20.19 or later." && return 1; }
  [[ tests/node_modules/.package-lock.json -nt tests/package-lock.json ]] ||
    npm --prefix tests ci --no-audit --no-fund --loglevel=error
}

# run_stages PREFIX NAME...: runs each function PREFIX_NAME to its first error, then lists results and times.
run_stages() {
  local prefix=$1 name started status outcome summary=() failed=0
  shift
  for name in "$@"; do
    declare -F "${prefix}_$name" >/dev/null || { say "There is no '$name'; see $0 --help." && return 2; }
  done
  for name in "$@"; do
    echo "== $prefix: $name"
    started=$SECONDS
    # Not `if (...)` or `(...) ||`: there bash would ignore set -e for the whole stage.
    set +e
    (set -e && "${prefix}_$name")
    status=$?
    set -e
    case $status in
    0) outcome=ok ;;
    "$SKIPPED") outcome=skipped ;;
    *) outcome=FAILED failed=1 ;;
    esac
    summary+=("$(printf '%-10s %-8s %4d s' "$name" "$outcome" $((SECONDS - started)))")
  done
  echo "== $prefix: summary"
  printf '%s\n' "${summary[@]}"
  return "$failed"
}
