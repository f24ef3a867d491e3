#!/usr/bin/env bash
# The chain of tools, through their files. It writes what `mapbake bake` does: copy it, and change it to suit.
# It runs $MAPBAKE, or else the mapbake that it was built or installed with, or else the one on the PATH.
set -euo pipefail

usage() {
    echo "Usage: bake.sh SOURCE... -o DIR [--scale 1-8] [--date D] [--mode M] [--style S] [--device D]" >&2
    exit "$1"
}

for beside in "$(dirname -- "$0")"/{../build/bin,../../bin}/mapbake; do
    if [[ -x $beside ]]; then : "${MAPBAKE:=$beside}"; fi
done

sources=() date=() mode=() out='' scale=1 style=political device=auto
while (($#)); do
    case $1 in
        -h | --help) usage 0 ;;
        -o | --scale | --date | --mode | --style | --device) [[ -n ${2-} ]] || usage 2 ;;
        -*) usage 2 ;;
        *) sources+=("$1") && shift && continue ;;
    esac
    case $1 in
        -o) out=$2 ;;
        --scale) scale=$2 ;;
        --date) date=(--date "$2") ;;
        --mode) mode=(--mode "$2") ;;
        --style) style=$2 ;;
        --device) device=$2 ;;
    esac
    shift 2
done
[[ ${#sources[@]} -gt 0 && -n $out && $out != -* && $scale == [1-8] ]] || usage 2

mapbake() { command "${MAPBAKE:-mapbake}" "$@"; }
# --no-clobber keeps a file of your own that has one of these names.
draw() { mapbake "$@" --device "$device" --no-clobber; }

draw composite "$out" --style "$style" -o "$out/map.png" --dry-run --quiet
mapbake parse "${sources[@]}" "${date[@]}" -o "$out/world.json" --no-clobber
mapbake lookup "$out/world.json" "${mode[@]}" --style "$style" -o "$out"
draw jfa "$out/lookup.png" --auto-wrap -o "$out/field-province.png"
draw jfa "$out/lookup.png" --auto-wrap --regions "$out/regionmap.png" -o "$out/field-region.png"
draw composite "$out" --style "$style" -o "$out/map.png"
if ((scale > 1)); then draw upscale "$out/map.png" --scale "$scale" -o "$out/map@${scale}x.png"; fi
