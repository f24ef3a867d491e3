#!/usr/bin/env bash
# packages.sh GROUP...: installs the system packages that are missing, on Debian and Ubuntu. Elsewhere, lists them.
# The groups are build, unit, test, lint, benchmark, cache, clang and systems.
set -euo pipefail

# Each entry is a Debian package, and the program, header or Python module by which another system shows that it has it.
# shellcheck disable=SC2034 # read through the name reference below
{
    build=(g++:c++ cmake:cmake ninja-build:ninja libcli11-dev:CLI/CLI.hpp libcsv-dev:csv.h libfmt-dev:fmt/core.h
        libhwy-dev:hwy/highway.h libisal-dev:isa-l/igzip_lib.h liblodepng-dev:lodepng.h libsimdjson-dev:simdjson.h
        libspdlog-dev:spdlog/spdlog.h libtomlplusplus-dev:toml++/toml.h libxxhash-dev:xxhash.h zlib1g-dev:zlib.h
        opencl-c-headers:CL/cl.h ocl-icd-libopencl1:
        pocl-opencl-icd: libharfbuzz-dev:harfbuzz/hb.h libunistring-dev:unicase.h fonts-linuxlibertine: libjs-leaflet:
        libfreetype-dev: libdeflate-dev:libdeflate.h libexif-dev:libexif/exif-data.h libgif-dev:gif_lib.h
        libturbojpeg0-dev:turbojpeg.h libwebp-dev:webp/decode.h)
    unit=(doctest-dev:doctest/doctest.h)
    test=("${unit[@]}" python3-pytest:pytest.py python3-pytest-xdist:xdist.py python3-numpy:numpy.py
        python3-pil:PIL.py python3-scipy:scipy.py ffmpeg:ffmpeg oclgrind:oclgrind strace:strace pngcheck:pngcheck make:make git:git
        python3-shapely:shapely.py gdal-bin:gdal_rasterize librsvg2-bin:rsvg-convert chromium:chromium npm:npm
        parallel:parallel glslang-tools:glslangValidator spirv-cross:spirv-cross fontconfig:fc-match
        fonts-dejavu-core: dpkg-dev: file:file mandoc:mandoc zsh:zsh fish:fish)
    lint=(clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck mypy:mypy flake8:flake8)
    benchmark=(python3-opencv:cv2.py python3-numpy:numpy.py python3-pil:PIL.py ffmpeg:ffmpeg time:/usr/bin/time
        python3-scipy:scipy.py python3-gdal:osgeo.py gdal-bin:gdal_rasterize npm:npm libvips-tools:vips librsvg2-bin:rsvg-convert)
    cache=(ccache:ccache xz-utils:xz)
    clang=(clang:clang++ libclang-rt-dev:)
    systems=("${cache[@]}" debootstrap:debootstrap debian-archive-keyring: git:git npm:npm)
}

has_apt=false
if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then has_apt=true; fi

is_present() {
    local package=${1%%:*} sign=${1#*:}
    # These often come from elsewhere: Node from its makers, and Chromium on Ubuntu as a snap.
    if [[ $package == npm || $package == chromium ]] && command -v "$sign" >/dev/null; then return; fi
    if $has_apt; then
        # Debian 13 has no Oclgrind, and its tests are skipped there. Only lists that have been fetched can tell.
        if [[ $package == oclgrind && -n $(apt-cache madison g++) && -z $(apt-cache madison oclgrind) ]]; then return; fi
        [[ $(dpkg-query -W -f '${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]]
        return
    fi
    case $sign in
        '') true ;;
        *.h | *.hpp) c++ -std=c++20 -E -x c++ - <<<"#include <$sign>" &>/dev/null ;;
        *.py) python3 -c "import ${sign%.py}" &>/dev/null ;;
        *) command -v "$sign" >/dev/null ;;
    esac
}

find_missing() {
    missing=()
    for group in "$@"; do
        declare -n entries=$group
        for entry in "${entries[@]}"; do
            is_present "$entry" || missing+=("${entry%%:*}")
        done
    done
}

find_missing "$@"
((${#missing[@]})) || exit 0

if ! $has_apt; then
    echo "These are missing. Install your system's equivalents of the Debian packages, and try again:" >&2
    printf '  %s\n' "${missing[@]}" >&2
    exit 1
fi

as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
find_missing "$@"
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
