# shellcheck shell=bash
# What .ci/run, the slow checks and the fuzzers share. They source it from the top of the checkout.

build=$(realpath -m "${MAPBAKE_BUILD:-build}")

# With paths relative to the checkout, one cache serves every clone.
export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$PWD CCACHE_NOHASHDIR=1

# A sanitizer's own status is 1, which tests would take for a usage error.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 TSAN_OPTIONS=halt_on_error=1
export LSAN_OPTIONS="suppressions='$PWD/tests/leaks-in-drivers.txt':print_suppressions=0"

heading() { printf '== %d:%02d %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$1"; }

run_pytest() { scripts/python.sh -m pytest -q -p no:cacheprovider "$@"; }

# configure_sanitized FOLDER SANITIZERS [CMAKE_OPTION...]: FOLDER is in the build folder.
configure_sanitized() {
    cmake -S . -B "$build/$1" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS=-O1 \
        -DMAPBAKE_INSTALL=OFF -DMAPBAKE_SANITIZE="$2" "${@:3}"
}
