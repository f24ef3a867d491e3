#!/usr/bin/env bash
# Bakes the pictures in docs/images from the sample. It needs a build, and FFmpeg to put them side by side.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$(realpath "${MAPBAKE_BUILD:-build}/bin"):$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

side_by_side() {
    local target=$1 inputs=() picture
    shift
    for picture in "$@"; do inputs+=(-i "$work/$picture.png"); done
    ffmpeg -v error -y "${inputs[@]}" -filter_complex "hstack=inputs=$#" -pred up "docs/images/$target.png"
}

# The manual is installed, so pictures that need not be exact are kept small.
as_webp() { ffmpeg -v error -y -i "$1" -quality 95 "docs/images/$2.webp"; }

mapbake bake samples/world -o "$work"
mapbake render "$work" -o "$work/sample.png"
as_webp "$work/sample.png" sample

x=1068 y=228 side=64
printf 'rivers.enabled = false\n' >"$work/bare.toml"
ffmpeg -v error -i "$work/map.png" -vf "crop=$side:$side:$x:$y" "$work/crop.png"
ffmpeg -v error -i "$work/crop.png" -vf scale=iw*8:ih*8:flags=neighbor+full_chroma_int -pix_fmt rgb24 "$work/nearest.png"
mapbake upscale "$work/crop.png" -o "$work/hqx.png" --scale 8
mapbake render "$work" -o "$work/curves.png" --scale 8 --crop "$x,$y,$side,$side" --no-names --style "$work/bare.toml"
side_by_side enlargements nearest hqx curves

for style in political atlas outline flat samples/styles/night.toml; do
    mapbake render "$work" -o "$work/style.png" --style "$style" --crop 700,260,360,240 --scale 2
    as_webp "$work/style.png" "style-$(basename "$style" .toml)"
done

mapbake render "$work" -o "$work/locator.png" --focus VOR --highlight VOR --width 640
mapbake bake samples/world -o "$work/faiths" --mode religion
mapbake render "$work/faiths" -o "$work/legend.png" --focus VOR --width 640 --style atlas
side_by_side locators locator legend
as_webp docs/images/locators.png locators && rm docs/images/locators.png

mapbake hexboard -o "$work/island" --seed 12
for query in sites longest-road; do
    mapbake board "$work/island/board.json" --state samples/board/game.json "$query" --player red \
        --picture "$work/$query.png" --width 640 >/dev/null
done
side_by_side board sites longest-road

mapbake import samples/sketch/sketch.png -o "$work/isle"
cp samples/sketch/tables/*.csv "$work/isle"
mapbake bake "$work/isle" -o "$work/baked-isle"
mapbake render "$work/baked-isle" -o "$work/isle.png" --style atlas
ffmpeg -v error -i samples/sketch/sketch.png -pix_fmt rgb24 "$work/sketch.png"
side_by_side tutorial sketch isle
