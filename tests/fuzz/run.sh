#!/usr/bin/env bash
# run.sh script|table|image|document [LIBFUZZER_OPTION...]: fuzzes a reader under ASan and UBSan, for ten minutes unless
# told otherwise. An image is a PNG or a BMP, and a document is a world.json, a borders.json, shapes or a style.
# The corpus and any finding stay in build/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."
target=${1:?name a target: script, table, image or document}
scripts/packages.sh build test cache clang
# shellcheck source=scripts/checks-common.sh
source scripts/checks-common.sh

configure_sanitized fuzzers address,undefined,fuzzer-no-link -DMAPBAKE_TESTS=ON -DCMAKE_CXX_COMPILER=clang++
cmake --build "$build/fuzzers" --target "mapbake-$target-fuzzer"

folder=$build/fuzz/$target
mkdir -p "$folder/corpus"
stored=tests/stored/0.1.0
if [[ $target == script ]]; then
    printf '@a = 2 b = hsv { @[a / (3 + 1)] 1 1 } 1444.1.1 = { c ?= "d\\"" } # e\n[[f] g = list h ] i = hex { ff00ff }' \
        >"$folder/corpus/seed"
elif [[ $target == image ]]; then
    scripts/python.sh tests/fuzz/image_seeds.py "$folder/corpus"
    cp "$stored"/baked/{lookup,mask}.png "$folder/corpus"
elif [[ $target == document ]]; then
    cp "$stored"/{style.toml,baked/{world,borders}.json} samples/styles/night.toml tests/fuzz/shapes/* "$folder/corpus"
else
    printf 'id,color,name,kind\n1,#0a0b0c,"A, ""B""",land\n2,transparent,,sea\n' >"$folder/corpus/seed"
    printf '\xEF\xBB\xBFTitle\r\nID;R;G;B\r\n0;1;2;3.0\r\n;;;\r\n' >"$folder/corpus/spreadsheet"
fi
TMPDIR=$folder "$build/fuzzers/bin/mapbake-$target-fuzzer" -max_total_time=600 -rss_limit_mb=2048 -timeout=20 \
    -artifact_prefix="$folder/" "${@:2}" "$folder/corpus"
