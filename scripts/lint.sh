#!/usr/bin/env bash
# Checks the format and lints all code. It needs a build with the tests on, as test.sh leaves.
set -euo pipefail
cd "$(dirname "$0")/.."
build=${MAPBAKE_BUILD:-build}

scripts/packages.sh lint
git ls-files -z '*.cpp' '*.hpp' '*.cl' '*.h' | xargs -0 clang-format --dry-run --Werror
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck
git ls-files -z '*.py' | xargs -0 scripts/python.sh -m flake8 --max-line-length 120
scripts/python.sh -m mypy --strict --ignore-missing-imports --cache-dir "$build/mypy" scripts/benchmark
git ls-files -z '*.cpp' | xargs -0 -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy -p "$build" --quiet 2> >(grep -v 'warnings\? generated' >&2)
echo "Lint is clean."
