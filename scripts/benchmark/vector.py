"""The vector tools beside GDAL, mapshaper, librsvg and FFmpeg."""
import cv2
import numpy as np

from measure import Bench, Command, output_of, processes, without
from raster import quality


def trace(bench: Bench) -> None:
    # GDAL traces one band, so it is given the ids in one, outside its time.
    bgr = cv2.imread(str(bench.baked / "lookup.png")).astype(np.int32)
    ids, polygons = bench.scratch / "ids.tif", bench.scratch / "gdal.geojson"
    cv2.imwrite(str(ids), bgr[..., 2] | bgr[..., 1] << 8 | bgr[..., 0] << 16)
    polygonize: Command = ["gdal_polygonize.py", "-q", ids, "-f", "GeoJSON", polygons, "provinces", "id"]
    simplify: Command = [bench.build / "node/node_modules/.bin/mapshaper", polygons, "-quiet", "-dissolve", "id",
                         "-simplify", "dp", "interval=1", "keep-shapes", "planar",
                         "-o", "force", bench.scratch / "mapshaper.geojson"]
    ours = processes(bench.mapbake("trace", bench.baked),
                     bench.mapbake("export", bench.baked, "-o", bench.scratch / "map.geojson"))
    outputs = [polygons, bench.scratch / "mapshaper.geojson", bench.baked / "borders.json",
               bench.scratch / "map.geojson"]
    bench.race("gdal_polygonize and mapshaper", without(outputs, processes(polygonize, simplify)),
               {"`trace` and `export` to GeoJSON": without(outputs, ours)})


def render_command(bench: Bench) -> Command:
    output_of(bench.mapbake("trace", bench.baked))
    return bench.mapbake("render", bench.baked, "-o", bench.scratch / "render.png", "--scale", "4")


def render(bench: Bench) -> None:
    svg = bench.scratch / "map.svg"
    output_of(bench.mapbake("export", bench.baked, "-o", svg, "--zoom", "4"))
    # librsvg takes minutes on a large map, so it runs once.
    seconds = processes(["rsvg-convert", "--zoom", "4", "-o", bench.scratch / "rsvg.png", svg])()
    bench.race("librsvg", lambda: seconds, {"`render --scale 4`": processes(render_command(bench))})


def render_quality(bench: Bench) -> None:
    folder = bench.scratch / "truth"
    quality(bench, "`render`", [
        bench.mapbake("bake", folder / "provinces.png", "-o", folder),
        bench.mapbake("render", folder, "--style", "flat", "--scale", "4", "-o", bench.scratch / "enlarged.png")])


def sizes(bench: Bench) -> None:
    for tolerance in ("0", "1.5"):
        output_of(bench.mapbake("export", bench.baked, "-o", bench.scratch / "map.svg", "--tolerance", tolerance))
        size = (bench.scratch / "map.svg").stat().st_size
        bench.note(f"The SVG at `--tolerance {tolerance}`", f"{size / 1e6:.2f} MB")
