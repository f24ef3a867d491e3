#!/usr/bin/env bash
# Checks the format and lints all code.
set -euo pipefail
cd "$(dirname "$0")/.."
build=${MAPBAKE_BUILD:-build}

scripts/packages.sh build test lint
git ls-files -z '*.cpp' '*.hpp' '*.cl' '*.h' | xargs -0 clang-format --dry-run --Werror
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck
git ls-files -z '*.py' | xargs -0 scripts/python.sh -m flake8 --max-line-length 120
# OpenCV has no types, so what it returns is Any.
scripts/python.sh -m mypy --strict --no-warn-return-any --ignore-missing-imports --cache-dir "$build/mypy" \
    scripts/benchmark scripts/tidy.py

# clang-tidy spends most of its time in the standard headers, so it reads each folder as one unit.
cmake -S . -B "$build/lint" -G Ninja --log-level=WARNING -DMAPBAKE_TESTS=ON -DMAPBAKE_UNITY=ON >/dev/null
scripts/python.sh scripts/tidy.py "$build/lint"
echo "Lint is clean."
