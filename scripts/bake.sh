#!/usr/bin/env bash
# mapbake bake: chains the tools. The build copies this beside them, as mapbake-bake.
set -euo pipefail

usage() {
    cat <<'EOF'
Runs the whole chain, from a game folder or a plain source to textures and a map.
Only what has changed since the last bake into DIR is done again.
Usage: mapbake bake SOURCE... -o DIR [OPTIONS]

  SOURCE                    A game folder, then mod folders; or IMAGE [PROVINCES.csv [COUNTRIES.csv]]

Options:
  -o,--output DIR           The bake folder. Its files are replaced only if every stage succeeds
  --date Y.M.D              The day to show (default: the game's or mod's start date)
  --mode MODE               What to colour by: owner (default), province, or any attribute
  --join FILE.csv           Add a table's columns to the provinces, as modes; may be repeated
  --style STYLE             political (default), atlas, outline, flat, or a TOML file
  --scale N                 Also write map@Nx.png, from 2 to 8 times the size
  --vector                  Also write borders.json and map.svg, and draw map@Nx.png from the curves, at any scale
  --tolerance PX            With --vector: how far curves may stray, to be calmer (default: 0, which is lossless)
  --font FILE               With --vector: a font for the names; may be repeated
  --no-names                With --vector: draw no names
  --radius R                The distance fields' radius, in pixels (default: 32)
  --bits 8|16               The distance fields' depth (default: 8)
  --method exact|jfa        How the distance fields are found (default: exact)
  --wrap, --no-wrap         Whether the left and right sides are joined (default: as the game does)
  --game GAME               The game, if its files do not give it away
  --language NAME           The language of names (default: english)
  --force                   Do every stage again, whatever has changed

Shared options:
  --device DEVICE           auto (default), host, or an index or name from 'mapbake devices'
  --compression fast|small  How hard to compress PNG files (default: fast)
  --threads N               How many threads each tool uses
  --strict                  Fail on any warning, and write nothing
  --depfile FILE            Write a Make rule that lists every source file read
  --timings                 Print how long each stage took
  -q,--quiet                Print errors only
  -v,--verbose              Print every warning, and more about the work
  -h,--help                 Print this help and exit
  --version                 Print the version and exit

Examples:
  mapbake bake samples/world -o out --scale 2
  mapbake bake ~/eu4 ~/mods/my-mod -o out --date 1618.5.23 --style outline
  mapbake bake provinces.png provinces.csv countries.csv -o out --vector --scale 4
EOF
}

fail() {
    printf 'mapbake bake: error: %s\n' "$2" >&2
    exit "$1"
}

# The tools lie beside this script. In a checkout they are in build/bin.
tools=${BASH_SOURCE[0]%/*}
[[ ${BASH_SOURCE[0]} == */* ]] || tools=.
[[ ! -L ${BASH_SOURCE[0]} ]] || tools=$(dirname -- "$(realpath -- "${BASH_SOURCE[0]}")")
[[ -x $tools/mapbake-parse ]] || tools=$tools/../build/bin
[[ -x $tools/mapbake-parse ]] || fail 3 "the tools are not built: run scripts/build.sh"

out='' scale=1 depfile='' is_vector=false
sources=() shared=() png=() device=() style=() parse=() lookup=() field=() trace=() names=() threads=() force=()
while (($#)); do
    argument=$1
    shift
    case $argument in
        --vector=* | --wrap=* | --no-wrap=* | --strict=* | --timings=* | --quiet=* | --verbose=* | --force=* | \
            --no-names=*)
            fail 2 "${argument%%=*} takes no value"
            ;;
        -o?*) set -- -o "${argument#-o}" "$@" ;;
        --*=*) set -- "${argument%%=*}" "${argument#*=}" "$@" ;;
        -h | --help) usage && exit ;;
        --version) exec "$tools/mapbake" --version ;;
        --vector) is_vector=true ;;
        --wrap | --no-wrap) parse+=("$argument") ;;
        --no-names) names+=("$argument") ;;
        --force) force=("$argument") ;;
        -q) shared+=(--quiet) ;;
        -v) shared+=(--verbose) ;;
        --strict | --timings | --quiet | --verbose) shared+=("$argument") ;;
        -o | --output | --scale | --depfile | --date | --game | --language | --mode | --style | --radius | --bits | \
            --join | --font | --method | --tolerance | --device | --compression | --threads)
            [[ -n ${1-} && $1 != --* && $1 != - ]] || fail 2 "$argument needs a value"
            case $argument in
                -o | --output) out=$1 ;;
                --scale) scale=$1 ;;
                --depfile) depfile=$1 ;;
                --date | --game | --language | --join) parse+=("$argument=$1") ;;
                --mode) lookup+=("$argument=$1") ;;
                --style) style=("$argument=$1") ;;
                --radius | --bits | --method) field+=("$argument=$1") ;;
                --tolerance) trace=("$argument=$1") ;;
                --font) names+=("$argument=$1") ;;
                --device) device=("$argument=$1") ;;
                --compression) png=("$argument=$1") ;;
                --threads) threads=("$argument=$1") ;;
            esac
            shift
            ;;
        --) sources+=("$@") && set -- ;;
        -*) fail 2 "unknown option $argument; see 'mapbake bake --help'" ;;
        *) sources+=("$argument") ;;
    esac
done
((${#sources[@]})) || fail 2 "name a game folder or a province image; see 'mapbake bake --help'"
[[ -n $out ]] || fail 2 "-o DIR is required; see 'mapbake bake --help'"
if $is_vector; then
    [[ $scale =~ ^[0-9]*\.?[0-9]+$ ]] || fail 2 "--scale must be a number, not '$scale'"
else
    [[ $scale == [1-8] ]] || fail 2 "--scale must be a whole number from 1 to 8, not '$scale'; --vector takes any"
    ((${#trace[@]} == 0)) || fail 2 "--tolerance needs --vector"
    [[ ${names[*]} != *--font=* ]] || fail 2 "--font needs --vector"
fi
[[ $out != -* ]] || out=./$out
[[ ! -e $out || -d $out ]] || fail 3 "$out is a file, and the output is a folder"

made=(lookup.png colormap.png regionmap.png mask.png field-province.png field-region.png map.png)
if $is_vector; then made+=(borders.json map.svg); fi
if $is_vector || ((scale > 1)); then made+=("map@${scale}x.png"); fi
for target in "${made[@]/#/"$out"/}" "$out/world.json" "$depfile"; do
    [[ ! -d $target ]] || fail 3 "$target is a folder, and cannot be replaced by a file"
    for source in "${sources[@]}"; do
        [[ ! $source -ef $target ]] ||
            fail 2 "that would overwrite $source, which is needed as an input: choose another -o"
    done
done

# Everything is made in a hidden folder, and moved into place at the end. Each tool looks in the last bake's journal,
# and skips its work if nothing that it read has changed: lib/mapbake/journal/staging.hpp says how.
stage=$out/.mapbake-stage
world=$stage.json
new_folders=()
for folder in "$out" "${out%/*}" "${out%/*/*}"; do
    [[ -e $folder || -z $folder ]] || new_folders+=("$folder")
done
[[ -d $out ]] || mkdir -p -- "$out" || exit 3

journal() {
    "$tools/mapbake" --journal "$1" "$stage" "$depfile" "${shared[@]}" "${@:2}"
}

abandon() {
    local job
    for job in $(jobs -p); do kill "$job" 2>/dev/null || true; done
    wait
    rm -rf -- "$stage" "$world"
    rmdir -- "${new_folders[@]}" 2>/dev/null || true
}

run() {
    "$tools/mapbake-$1" --bake-stage="$stage" "${shared[@]}" "${@:2}"
}

# Runs a tool beside the next one. Its messages wait until it is finished, so that a fault of both is told once.
start() {
    "$tools/mapbake-$1" --bake-stage="$stage" "${shared[@]}" "${@:2}" 2>"$stage/.log" &
}

finish() {
    local status=0
    wait $! || status=$?
    if [[ -s $stage/.log ]]; then printf '%s\n' "$(<"$stage/.log")" >&2; fi
    return $status
}

draw_from_fields() {
    field+=(--auto-wrap "${device[@]}" "${png[@]}")
    start jfa "$stage/lookup.png" -o "$stage/field-province.png" "${field[@]}"
    run jfa "$stage/lookup.png" --regions "$stage/regionmap.png" -o "$stage/field-region.png" "${field[@]}"
    finish
    run composite "$stage" -o "$stage/map.png" "${style[@]}" "${device[@]}" "${png[@]}"
}

draw_from_curves() {
    run trace "$stage" "${trace[@]}"
    # The SVG gets the enlarged picture's province names.
    [[ $scale == [1-9]* ]] && zoom=$scale || zoom=1
    start export "$stage" -o "$stage/map.svg" --zoom "$zoom" "${style[@]}" "${names[@]}"
    run render "$stage" -o "$stage/map@${scale}x.png" --scale "$scale" "${style[@]}" "${names[@]}" "${device[@]}" \
        "${png[@]}"
    finish
}

# The journal locks this stream, so that two bakes into one folder take turns. It ends with 10 if there is work to do.
exec 9<"$out" || exit 3
status=0
journal begin "${force[@]}" -- "${BASH_SOURCE[0]}" "$is_vector" "$scale" "${parse[@]}" "${lookup[@]}" "${style[@]}" \
    "${field[@]}" "${trace[@]}" "${names[@]}" "${device[@]}" "${png[@]}" "${threads[@]}" -- "${sources[@]}" <&9 ||
    status=$?
((status != 0)) || exit 0
trap abandon EXIT
((status == 10)) || exit $status
shared+=("${threads[@]}")

run parse -o "$world" "${parse[@]}" -- "${sources[@]}"
run lookup "$world" -o "$stage" "${lookup[@]}" "${style[@]}" "${png[@]}"
draw_from_fields
if $is_vector; then
    draw_from_curves
elif ((scale > 1)); then
    run upscale "$stage/map.png" -o "$stage/map@${scale}x.png" --scale "$scale" "${device[@]}" "${png[@]}"
fi

trap '' INT TERM
journal commit
trap - EXIT
