# shellcheck shell=bash
# What utils/quickstart and utils/check share. The caller sets `root` and
# defines `usage`.

build=${root:?}/build
settings=()
# dpkg-dev unpacks LLVM's source, git applies our patches, python3-venv installs
# NVIDIA's packages, clang-tools has clang-tblgen, and time measures memory.
packages=(ccache clang-22 clang-tools-22 cmake dpkg-dev git libclang-22-dev
  libzstd-dev lld-22 llvm-22-dev ninja-build python3-venv time zlib1g-dev)

fail() {
  echo "error: $*" >&2
  exit 1
}

# Handles the shared options. Others must have been taken out.
parse_options() {
  while (($#)); do
    case $1 in
    --cuda=* | --ptxas=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" ;;
    --cuda | --ptxas)
      (($# > 1)) || fail "$1 needs a path"
      local name=${1#--}
      settings+=("-DNVPTX_ASYNC_${name^^}=${2:+$(realpath -ms -- "$2")}")
      shift 2
      ;;
    -h | --help)
      usage
      cat <<'END'
  --cuda DIR    use this CUDA toolkit, not NVIDIA's pinned packages
  --ptxas FILE  use this ptxas, not the toolkit's

Later runs remember --cuda and --ptxas. An empty value, --cuda=, forgets one.
END
      exit 0
      ;;
    *) fail "unknown option '$1'; see --help" ;;
    esac
  done
}

install_packages() {
  local package missing=()
  [[ $(cat /etc/debian_version 2>/dev/null) == 12* ]] ||
    fail "this build needs Debian 12. Elsewhere use the fork build; see docs/building.md"
  for package in "${packages[@]}"; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Missing system packages: ${missing[*]}"
  # dpkg finishes an installation that was interrupted; apt would refuse to.
  local command="dpkg --configure --pending; apt-get update;"
  command+=" apt-get install -y --no-install-recommends ${missing[*]}"
  [[ $(id -u) == 0 ]] ||
    fail "installing them needs root. Run this, then run $0 again:"$'\n'"  sudo sh -c '$command'"
  DEBIAN_FRONTEND=noninteractive sh -c "$command" || fail "could not install them"
}

# Sets up what is missing, and builds the given CMake targets.
build_targets() {
  install_packages
  # CMake refuses a build folder that was made for a checkout elsewhere.
  if [[ -f $build/CMakeCache.txt ]] &&
    ! [[ $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$build/CMakeCache.txt") -ef $root ]]; then
    settings+=(--fresh)
  fi
  cmake -G Ninja -S "$root" -B "$build" "${settings[@]}"
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@"
}
