#!/usr/bin/env bash
# run.sh script|table [LIBFUZZER_OPTION...]: fuzzes a reader under ASan and UBSan, for ten minutes unless told otherwise.
# It needs clang++ and its runtime. The corpus and any finding stay in build/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."
target=${1:?name a target: script or table}
folder=${MAPBAKE_BUILD:-build}/fuzz/$target
mkdir -p "$folder/corpus"

sources=(lib/mapbake/core/{color,date,error,hash,text}.cpp)
if [[ $target == script ]]; then
    sources+=(lib/mapbake/script/{arithmetic,colors,document,history,tokenizer}.cpp)
    printf '@a = 2 b = hsv { @[a / (3 + 1)] 1 1 } 1444.1.1 = { c ?= "d\\"" } # e\n[[f] g = list h ] i = hex { ff00ff }' \
        >"$folder/corpus/seed"
else
    sources+=(lib/mapbake/io/{encoding,table}.cpp lib/mapbake/world/{plain/plain_tables,world}.cpp)
    printf 'id,color,name,kind\n1,#0a0b0c,"A, ""B""",land\n2,transparent,,sea\n' >"$folder/corpus/seed"
    printf '\xEF\xBB\xBFTitle\r\nID;R;G;B\r\n0;1;2;3.0\r\n;;;\r\n' >"$folder/corpus/spreadsheet"
fi
clang++ -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -Ilib \
    "tests/fuzz/${target}_fuzzer.cpp" "${sources[@]}" -lcsv -lfmt -lxxhash -o "$folder/fuzzer"
"$folder/fuzzer" -max_total_time=600 -rss_limit_mb=2048 -timeout=20 -artifact_prefix="$folder/" "${@:2}" "$folder/corpus"
