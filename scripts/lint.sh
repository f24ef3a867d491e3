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
    scripts/benchmark

# clang-tidy spends most of its time in the standard headers, so it reads each folder as one unit.
cmake -S . -B "$build/lint" -G Ninja --log-level=WARNING -DMAPBAKE_TESTS=ON -DMAPBAKE_UNITY=ON >/dev/null
sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$build/lint/compile_commands.json" | grep -v kernel_sources | sort -u |
    xargs -d '\n' -n 1 -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy -p "$build/lint" --config-file=.clang-tidy --quiet \
        --extra-arg=-Wno-unknown-warning-option 2> >(grep -v 'warnings\? generated' >&2)
echo "Lint is clean."
