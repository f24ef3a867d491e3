"""Maps that the benchmark makes itself. Each run takes a fresh seed, so nothing can be tuned to them."""
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from measure import output_of


def generated(width: int, height: int, provinces: int) -> Callable[[Path, Path, int], None]:
    def make(mapbake: Path, folder: Path, seed: int) -> None:
        output_of([mapbake, "generate", "-o", folder, "--seed", str(seed), "--width", str(width),
                   "--height", str(height), "--provinces", str(provinces), "--no-landscape", "--quiet"])
    return make


def hexes(mapbake: Path, folder: Path, seed: int) -> None:
    """About 11,000 of them, on 14 million pixels."""
    output_of([mapbake, "hexboard", "-o", folder, "--rings", "60", "--hex-size", "19", "--seed", str(seed), "--quiet"])


def noise(_: Path, folder: Path, seed: int) -> None:
    """58,000 provinces of 36 pixels, whose borders are frayed a pixel each way."""
    random = np.random.default_rng(seed)
    height, width, side = 1024, 2048, 6
    rows, columns = np.indices((height, width)) + random.integers(0, 2, (2, height, width))
    numbers = rows // side * (width // side + 2) + columns // side + 1
    colors = numbers * 0x9E3779  # odd, so that no two share a colour
    folder.mkdir()
    cv2.imwrite(str(folder / "provinces.png"), np.dstack([colors >> 16, colors >> 8, colors]).astype(np.uint8))


MADE_MAPS = {"fresh": generated(5632, 2048, 4000), "huge": generated(17920, 6400, 200_000), "hexes": hexes,
             "noise": noise}
