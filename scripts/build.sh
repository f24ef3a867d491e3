#!/usr/bin/env bash
# build.sh [CMAKE_OPTION...]: installs what is missing, and builds the tools into build/bin.
# $MAPBAKE_BUILD names another build folder.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=${MAPBAKE_BUILD:-$root/build}

"$root/scripts/packages.sh" build
generator=(-G Ninja)
[[ ! -f $build/CMakeCache.txt ]] || generator=()
cmake -S "$root" -B "$build" "${generator[@]}" --log-level=WARNING "$@"
cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)"
