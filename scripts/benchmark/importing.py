"""`import` beside the usual method with SciPy: label the flat areas, and give each other pixel to the nearest."""
import random
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage

import drawn_truth
from measure import Bench, output_of, peak_megabytes, processes, seconds_of, without


def label_flat_areas(picture: Path, output: Path) -> None:
    pixels = np.array(Image.open(picture).convert("RGB"), np.int16)
    tolerance = 6 if picture.suffix == ".jpg" else 0
    down, across = (np.abs(np.diff(pixels, axis=axis)) > tolerance for axis in (0, 1))
    down, across = (steps[..., 0] | steps[..., 1] | steps[..., 2] for steps in (down, across))
    rough = np.zeros(pixels.shape[:2], bool)
    for part, steps in ((rough[1:], down), (rough[:-1], down), (rough[:, 1:], across), (rough[:, :-1], across)):
        part |= steps
    labels = ndimage.label(~rough)[0]
    is_rest = (np.bincount(labels.ravel()) < 50)[labels] | rough
    labels = labels[tuple(ndimage.distance_transform_edt(is_rest, return_distances=False, return_indices=True))]
    colors = (labels.astype("<u4") * 0x9E3779).view(np.uint8).reshape(*labels.shape, 4)
    Image.fromarray(colors[..., :3]).save(output, compress_level=1)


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
        label_flat_areas(folder / name, folder / "scipy.png")
        for method, image in (("`import`", folder / f"{name}.out/provinces.png"), ("SciPy", folder / "scipy.png")):
            score = drawn_truth.score(truth, drawn_truth.read(image))
            print(f"| {name} | {method} | {score['provinces']} | {score['pixels']:.2%} | {score['lost']} |",
                  f"{score['invented']} |", flush=True)


def speed(bench: Bench) -> None:
    """SciPy runs in this process, so Python's start does not count against it."""
    folder, source = bench.scratch / "drawn", bench.scratch / "imported"
    drawn_truth.make(random.randrange(1_000_000), folder)
    print("| Work | Figure |\n|---|---|")
    for name in drawn_truth.PICTURES:
        for times in (1, 3, 6):
            picture = tiled(folder / name, times)
            command = bench.mapbake("import", picture, "-o", source)
            work = f"{name} at {drawn_truth.WIDTH * times}x{drawn_truth.HEIGHT * times}"
            peer = partial(seconds_of, partial(label_flat_areas, picture, folder / "scipy.png"))
            bench.race("SciPy", peer, {work: without([source], processes(command))})
        megapixels = drawn_truth.WIDTH * drawn_truth.HEIGHT * times ** 2 / 1e6
        megabytes = without([source], partial(peak_megabytes, command))()
        bench.note(f"{work}, memory", f"{megabytes:.0f} MB: {megabytes / megapixels:.1f} bytes a pixel")
