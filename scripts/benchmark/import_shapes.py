"""`import` of polygons beside gdal_rasterize, from the same file to a raster of the same size."""
import json
import random
from pathlib import Path

from PIL import Image

from measure import Bench, output_of, processes, without


def race(bench: Bench, work: str, shapes: Path, layer: str, *options: str) -> None:
    """GDAL writes no table and does not compress; it gets a layer whose ids it can burn."""
    source, raster = bench.scratch / "shapes", bench.scratch / "burnt.tif"
    command = bench.mapbake("import", shapes, "-o", source, *options)
    without([source], processes(command))()
    width, height = Image.open(source / "provinces.png").size
    peer = processes(["gdal_rasterize", "-q", "-l", layer, "-a", "id", "-ot", "UInt32", "-ts", str(width), str(height),
                      shapes, raster])
    bench.race("gdal_rasterize", without([raster], peer),
               {f"{work} at {width}x{height}": without([source], processes(command))})


def speed(bench: Bench) -> None:
    Image.MAX_IMAGE_PIXELS = None
    atlas, scratch = bench.build / "node/node_modules/us-atlas", bench.scratch
    print("| Work | Figure |\n|---|---|")
    for options in ((), ("--width", "1024")):
        race(bench, "us-atlas's counties", atlas / "counties-10m.json", "counties", *options)
    race(bench, "The same, projected,", atlas / "counties-albers-10m.json", "counties")
    plain = scratch / "counties.geojson"
    output_of(["ogr2ogr", "-f", "GeoJSON", plain, atlas / "counties-albers-10m.json", "counties"])
    race(bench, "The same, as GeoJSON,", plain, "counties")

    world, baked, exported = scratch / "world", scratch / "world-baked", scratch / "world.geojson"
    output_of(bench.mapbake("generate", "-o", world, "--seed", str(random.randrange(1_000_000)), "--width", "4096",
                            "--height", "2048", "--provinces", "10000", "--no-landscape"))
    output_of(bench.mapbake("bake", world, "-o", baked))
    output_of(bench.mapbake("export", baked, "-o", exported))
    features = len(json.loads(exported.read_text())["features"])
    race(bench, f"{features:,} made-up provinces in {exported.stat().st_size / 1e6:.0f} MB", exported, "world")
