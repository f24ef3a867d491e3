#!/usr/bin/env bash
# node-packages.sh BUILD NAME@VERSION...: installs the npm packages that are missing into BUILD/node/node_modules.
set -euo pipefail
prefix=$1/node
shift

for package in "$@"; do
    if [[ ! -d $prefix/node_modules/${package%@*} ]]; then
        mkdir -p "$prefix"
        npm install --prefix "$prefix" --ignore-scripts --no-audit --no-fund --loglevel error "$package" >&2
    fi
done
