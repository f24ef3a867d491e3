"""`import` beside the usual method with SciPy."""
import random
import sys
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

import drawn_truth
import peer_import
from measure import Bench, output_of, peak_megabytes, processes, seconds_of, without


def tiled(picture: Path, times: int) -> Path:
    """Mirrored copies, so that the areas stay whole. A JPEG is made anew from the soft picture."""
    pixels = np.array(Image.open(picture.with_name("soft.png") if picture.suffix == ".jpg" else picture))
    more = [(0, side * (times - 1)) for side in pixels.shape[:2]]
    path = picture.with_name(f"{times}-{picture.name}")
    Image.fromarray(np.pad(pixels, [*more, (0, 0)], "symmetric")).save(path, quality=85)
    return path


def quality(bench: Bench) -> None:
    seed, folder = random.randrange(1_000_000), bench.scratch / "drawn"
    drawn_truth.make(seed, folder)
    truth = drawn_truth.read(folder / "truth.png")
    print(f"| Seed {seed} | By | Provinces | Pixels right | Neighbours lost | Invented |\n|---|---|---|---|---|---|")
    for name in drawn_truth.PICTURES:
        output_of(bench.mapbake("import", folder / name, "-o", folder / f"{name}.out"))
        peer_import.label_flat_areas(folder / name, folder / "scipy.png")
        for method, image in (("`import`", folder / f"{name}.out/provinces.png"), ("SciPy", folder / "scipy.png")):
            score = drawn_truth.score(truth, drawn_truth.read(image))
            print(f"| {name} | {method} | {score['provinces']} | {score['pixels']:.2%} | {score['lost']} |",
                  f"{score['invented']} |", flush=True)


def speed(bench: Bench) -> None:
    """The SciPy method is timed as a script, and again inside this process, where Python's start does not count."""
    folder, source = bench.scratch / "drawn", bench.scratch / "imported"
    drawn_truth.make(random.randrange(1_000_000), folder)
    print("| Work | Figure |\n|---|---|")
    for name in drawn_truth.PICTURES:
        for times in (1, 6):
            picture = tiled(folder / name, times)
            command = bench.mapbake("import", picture, "-o", source)
            work = f"{name} at {drawn_truth.WIDTH * times}x{drawn_truth.HEIGHT * times}"
            ours, files = {work: without([source], processes(command))}, (picture, folder / "scipy.png")
            bench.race("a SciPy script", processes([sys.executable, peer_import.__file__, *files]), ours)
            bench.race("its calls alone", partial(seconds_of, partial(peer_import.label_flat_areas, *files)), ours)
        megapixels = drawn_truth.WIDTH * drawn_truth.HEIGHT * times ** 2 / 1e6
        megabytes = without([source], partial(peak_megabytes, command))()
        bench.note(f"{work}, memory", f"{megabytes:.0f} MB: {megabytes / megapixels:.1f} bytes a pixel")
