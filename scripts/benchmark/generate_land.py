"""`generate --land` on heightmaps that are made on the spot."""
import random
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from measure import Bench, as_time, peak_megabytes, processes, without


def save_heights(path: Path, width: int, height: int) -> None:
    generator = np.random.default_rng(random.randrange(1_000_000))
    heights = np.zeros((height // 4, width // 4), np.float32)
    for octave in range(8):
        noise = Image.fromarray(generator.normal(size=(4 << octave, 8 << octave)).astype(np.float32))
        heights += 0.55 ** octave * np.array(noise.resize((width // 4, height // 4), Image.Resampling.BICUBIC))
    levels = np.ceil((heights - np.median(heights)) * 60).clip(0, 255).astype(np.uint8)
    Image.fromarray(levels).resize((width, height), Image.Resampling.BILINEAR).save(path, compress_level=1)


def speed(bench: Bench) -> None:
    picture, source = bench.scratch / "heights.png", bench.scratch / "settled"
    print("| Work | Figure |\n|---|---|")
    for width, height, counts in ((1600, 800, [400]), (5632, 2048, [1000]), (16384, 8192, [4000, 100_000])):
        save_heights(picture, width, height)
        for count in counts:
            command = bench.mapbake("generate", "--land", picture, "-o", source, "--provinces", str(count))
            seconds = bench.best(without([source], processes(command)))
            megabytes = without([source], partial(peak_megabytes, command))()
            bench.note(f"{count:,} provinces on {width}x{height}", f"{as_time(seconds)}, {megabytes:.0f} MB")
