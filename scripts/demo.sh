#!/usr/bin/env bash
# Installs what is missing, builds the tools, and bakes the sample into out/.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/build.sh
MAPBAKE=${MAPBAKE_BUILD:-build}/bin/mapbake scripts/bake.sh samples/world -o out --scale 2
echo "Baked the sample. Open $PWD/out/map@2x.png"
