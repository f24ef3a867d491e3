#!/usr/bin/env bash
# benchmark.sh [OPTION...] [SOURCE...]: times mapbake beside the best public tools. --help says more.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build=${MAPBAKE_BUILD:-$root/build}

"$root/scripts/packages.sh" build test benchmark
"$root/scripts/node-packages.sh" "$build" mapshaper@0.8.14 jomini@0.10.0 us-atlas@3.0.1
"$root/scripts/build.sh" -DMAPBAKE_TESTS=ON >&2
exec "$root/scripts/python.sh" "$root/scripts/benchmark/run.py" --build "$build" "$@"
