"""The raster chain beside NumPy, OpenCV and FFmpeg."""
import json
import sys
from pathlib import Path

import cv2
import numpy as np

from measure import Bench, Command, Timer, output_of, processes, seconds_of, without
from rebakes import first_bake

HERE = Path(__file__).parent


def hqx(bench: Bench, scale: int) -> Command:
    return ["ffmpeg", "-v", "error", "-y", "-i", bench.baked / "map.png", "-vf", f"hqx={scale}", "-pix_fmt", "rgb24",
            "-compression_level", "1", bench.scratch / "hqx.png"]


def bake(bench: Bench) -> None:
    image = bench.baked / json.loads((bench.baked / "world.json").read_text())["images"]["provinces"]
    chain: Command = [sys.executable, HERE / "peer_chain.py", image, bench.scratch / "peer", "2"]
    # An empty list of drivers is what a machine with no OpenCL runtime has.
    empty, out = bench.scratch / "empty", bench.scratch / "bare"
    empty.mkdir()
    bare: Command = ["env", f"OCL_ICD_VENDORS={empty}", f"MAPBAKE_CACHE={out / 'cache'}",
                     *bench.mapbake("bake", bench.source, "-o", out, "--scale", "2")]
    quietly = ["sh", "-c", '"$@" 2>&1', "sh"]
    script: Command = [*quietly, "env", f"MAPBAKE={bench.build / 'bin/mapbake'}", HERE.parent / "bake.sh", bench.source,
                       "-o", out, "--scale", "2", "--device", bench.device]
    bench.race("NumPy, OpenCV and FFmpeg",
               without([bench.scratch / "peer"], lambda: float(json.loads(output_of(chain))["total"])),
               {"`bake --scale 2`": first_bake(bench, bench.source),
                "... with no OpenCL runtime or kernel cache": without([out], processes(bare)),
                "`scripts/bake.sh --scale 2`": without([out], processes(script))})


def upscale(bench: Bench) -> None:
    for scale in (2, 4):
        ours = bench.mapbake("upscale", bench.baked / "map.png", "-o", bench.scratch / "up.png", "--scale", str(scale))
        bench.race("FFmpeg's hqx", processes(hqx(bench, scale)), {f"`upscale --scale {scale}`": processes(ours)})


def field(bench: Bench) -> None:
    lookup = cv2.imread(str(bench.baked / "lookup.png"))
    edges = cv2.morphologyEx(lookup, cv2.MORPH_GRADIENT, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
    inside = (edges.max(axis=2) == 0).astype(np.uint8)
    distances = np.empty(inside.shape, np.float32)

    def peer() -> float:
        return seconds_of(lambda: cv2.distanceTransform(inside, cv2.DIST_L2, cv2.DIST_MASK_PRECISE, distances))

    def ours(radius: int, *options: str) -> Timer:
        timer: Command = [bench.build / "bin/mapbake-field-timer", bench.baked / "lookup.png",
                          "--radius", str(radius), "--device", bench.device, *options]
        return lambda: float(output_of(timer))

    bench.race("OpenCV's precise distanceTransform", peer,
               {"A field of radius 32": ours(32), "... from an array of pixels": ours(32, "--from-pixels"),
                "An unbounded field": ours(max(inside.shape))})


def quality(bench: Bench, name: str, enlarge: list[Command]) -> None:
    """Prints how far `enlarge`, which turns truth/provinces.png into enlarged.png, scores above FFmpeg's hqx."""
    folder = bench.scratch / "truth"
    leads = []
    for seed in range(1, 11):
        output_of([sys.executable, HERE / "smooth_truth.py", "make", str(seed), folder])
        processes(*enlarge)()
        score = json.loads(output_of([sys.executable, HERE / "smooth_truth.py", "score", folder,
                                      bench.scratch / "enlarged.png"]))
        leads.append(score["image"] - score["ffmpeg_hqx"])
    print(f"{name} scores {np.mean(leads):+.2f} dB beside FFmpeg's hqx=4 over 10 seeds (least: {min(leads):+.2f})")


def upscale_quality(bench: Bench) -> None:
    quality(bench, "`upscale`", [bench.mapbake("upscale", bench.scratch / "truth/provinces.png", "--scale", "4",
                                               "-o", bench.scratch / "enlarged.png")])
