#!/usr/bin/env bash
# run.sh script|table|image|document [LIBFUZZER_OPTION...]: fuzzes a reader under ASan and UBSan, for ten minutes unless
# told otherwise. An image is a PNG or a BMP, and a document is a world.json, a borders.json or a style.
# It needs clang++ and its runtime. The corpus and any finding stay in build/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."
target=${1:?name a target: script, table, image or document}
folder=${MAPBAKE_BUILD:-build}/fuzz/$target
mkdir -p "$folder/corpus"

sources=(lib/mapbake/core/{color,date,error,hash,text}.cpp)
libraries=(-lfmt -lxxhash)
stored=tests/stored/0.1.0
if [[ $target == script ]]; then
    sources+=(lib/mapbake/script/{arithmetic,colors,document,history,tokenizer}.cpp)
    printf '@a = 2 b = hsv { @[a / (3 + 1)] 1 1 } 1444.1.1 = { c ?= "d\\"" } # e\n[[f] g = list h ] i = hex { ff00ff }' \
        >"$folder/corpus/seed"
elif [[ $target == image ]]; then
    sources+=(lib/mapbake/core/{parallel,picture}.cpp
        lib/mapbake/io/{bmp_reader,deflate,file_log,file_posix,flat_deflate,image_file,image_notes,png_format,png_reader}.cpp)
    libraries+=(-ldeflate -lisal -llodepng -lz)
    scripts/python.sh tests/fuzz/image_seeds.py "$folder/corpus"
    cp "$stored"/baked/{lookup,mask}.png "$folder/corpus"
elif [[ $target == document ]]; then
    sources+=(lib/mapbake/core/parallel.cpp
        lib/mapbake/io/{encoding,file_log,file_posix,json_reader,json_syntax,json_writer}.cpp
        lib/mapbake/raster/style{,_file}.cpp lib/mapbake/vector/borders_json.cpp lib/mapbake/world/world{,_json}.cpp)
    libraries+=(-lsimdjson -ltomlplusplus -DTOML_HEADER_ONLY=0)
    cp "$stored"/{style.toml,baked/{world,borders}.json} samples/styles/night.toml "$folder/corpus"
else
    libraries+=(-lcsv)
    sources+=(lib/mapbake/io/{encoding,table}.cpp lib/mapbake/world/{plain/plain_tables,world}.cpp)
    printf 'id,color,name,kind\n1,#0a0b0c,"A, ""B""",land\n2,transparent,,sea\n' >"$folder/corpus/seed"
    printf '\xEF\xBB\xBFTitle\r\nID;R;G;B\r\n0;1;2;3.0\r\n;;;\r\n' >"$folder/corpus/spreadsheet"
fi
clang++ -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -Ilib \
    "tests/fuzz/${target}_fuzzer.cpp" "${sources[@]}" "${libraries[@]}" -o "$folder/fuzzer"
TMPDIR=$folder "$folder/fuzzer" -max_total_time=600 -rss_limit_mb=2048 -timeout=20 \
    -artifact_prefix="$folder/" "${@:2}" "$folder/corpus"
