#!/usr/bin/env bash
# test.sh [CMAKE_OPTION...]: installs what is missing, builds, and runs every test.
# $MAPBAKE_REAL_MAPS names a folder of real maps; without it, their tests are skipped.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$(realpath -m "${MAPBAKE_BUILD:-build}")

scripts/packages.sh build test
scripts/node-packages.sh "$build" gltf-validator@2.0.0-dev.3.10 us-atlas@3.0.1 world-atlas@2.0.2
scripts/build.sh -DMAPBAKE_TESTS=ON "$@"
"$build/bin/mapbake-unit-tests"
MAPBAKE_BUILD=$build scripts/python.sh -m pytest -q -rs -p no:cacheprovider -n auto --maxprocesses 8 tests/cli
