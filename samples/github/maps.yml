# Checks a map and bakes it, on each push. Copy this to .github/workflows/ in the map's repository, and add mapbake to
# that as a submodule at tools/mapbake.
name: Maps

on: [push, pull_request]

permissions:
  contents: read

env:
  # A game folder or a plain source. A mod cannot be baked without its base game, but `check --partial` works on one.
  SOURCE: world

jobs:
  bake:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install Git
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git

      - uses: actions/checkout@v4
        with:
          submodules: true

      - name: Find mapbake's commit
        id: mapbake
        run: echo "commit=$(git -C tools/mapbake rev-parse HEAD)" >> "$GITHUB_OUTPUT"

      - uses: actions/cache@v4
        id: cache
        with:
          path: package
          key: mapbake-debian-12-${{ steps.mapbake.outputs.commit }}

      - name: Build mapbake
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          tools/mapbake/scripts/build.sh
          cpack --config tools/mapbake/build/CPackConfig.cmake -G DEB -B package

      - name: Install mapbake
        run: apt-get install -y --no-install-recommends ./package/mapbake_*.deb

      - name: Check
        run: mapbake check "$SOURCE" --format github

      - name: Bake
        run: mapbake bake "$SOURCE" -o baked --scale 2

      - uses: actions/upload-artifact@v4
        with:
          name: map
          path: baked
