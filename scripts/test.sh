#!/usr/bin/env bash
# test.sh [CMAKE_OPTION...]: installs what is missing, builds, and runs every test.
# $MAPBAKE_REAL_MAPS names a folder of real maps; without it, their tests are skipped.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$(realpath -m "${MAPBAKE_BUILD:-build}")

scripts/packages.sh build test
scripts/node-packages.sh "$build" gltf-validator@2.0.0-dev.3.10
scripts/build.sh -DMAPBAKE_TESTS=ON "$@"
"$build/bin/mapbake-unit-tests"

# The tests of installing spend their time in a build of their own, so they run beside the rest.
export MAPBAKE_BUILD=$build
pytest=(scripts/python.sh -m pytest -q -rs -p no:cacheprovider)
"${pytest[@]}" tests/cli/test_install.py >"$build/test_install.log" 2>&1 &
status=0
"${pytest[@]}" tests/cli --ignore tests/cli/test_install.py || status=$?
wait $! || status=$?
cat "$build/test_install.log"
exit $status
