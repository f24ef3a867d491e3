#!/usr/bin/env bash
# slow-checks.sh [PART...]: the checks that are too slow for .ci/run, or only those named.
#
#   threads    every tool under ThreadSanitizer
#   clang      Clang builds a clone through FetchContent, and gives GCC's bytes
#   alone      each header and each source file compiles alone
#   fuzz       each fuzzer, for $MAPBAKE_FUZZ_SECONDS or a minute
#   bookworm   the README's commands on a bare Debian 12
#   trixie     the same on Debian 13
#   unstable   no warning from the GCC and the Clang of Debian unstable
#
# The last three need root.
set -euo pipefail
cd "$(dirname "$0")/.."
parts=(threads clang alone fuzz bookworm trixie unstable)

check_threads() {
    scripts/build.sh
    configure_sanitized threads thread
    cmake --build "$build/threads"
    # The sanitizer needs fixed addresses, which a kernel that randomises them widely does not leave free.
    MAPBAKE_THREAD_BUILD=$build/threads setarch -R scripts/python.sh -m pytest -q -p no:cacheprovider \
        tests/cli/test_every_tool.py::test_threads_change_no_byte
}

check_clang() {
    scripts/build.sh
    run_pytest tests/cli/slow_fetchcontent.py
}

# A folder that is compiled as one unit hides a missing include.
check_alone() {
    cmake -S . -B "$build/alone" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DMAPBAKE_UNITY=OFF \
        -DMAPBAKE_TESTS=ON -DMAPBAKE_WERROR=ON
    cmake --build "$build/alone" --target all mapbake-headers
}

check_fuzz() {
    for source in tests/fuzz/*_fuzzer.cpp; do
        tests/fuzz/run.sh "$(basename "$source" _fuzzer.cpp)" -max_total_time="${MAPBAKE_FUZZ_SECONDS:-60}" -verbosity=0
    done
}

check_bookworm() { scripts/bare-system.sh bookworm; }
check_trixie() { scripts/bare-system.sh trixie; }

check_unstable() {
    # shellcheck disable=SC2016 # the system's shell expands it
    scripts/bare-system.sh unstable bash -ec 'scripts/packages.sh build clang unit
        for compiler in g++ clang++; do
            MAPBAKE_BUILD=build-$compiler scripts/build.sh -DCMAKE_CXX_COMPILER=$compiler -DMAPBAKE_TESTS=ON -DMAPBAKE_WERROR=ON
            build-$compiler/bin/mapbake-unit-tests
        done'
}

(($#)) || set -- "${parts[@]}"
for part in "$@"; do
    declare -F "check_$part" >/dev/null || {
        echo "slow-checks.sh: there is no part '$part'; the parts are ${parts[*]}" >&2
        exit 1
    }
done
scripts/packages.sh build test cache clang
# shellcheck source=scripts/checks-common.sh
source scripts/checks-common.sh
for part in "$@"; do
    heading "$part"
    "check_$part"
done
heading "All passed"
