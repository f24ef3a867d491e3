"""peer_import.py PICTURE OUT.png: labels the flat areas with SciPy, and gives each other pixel to the nearest."""
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import ndimage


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


if __name__ == "__main__":
    label_flat_areas(Path(sys.argv[1]), Path(sys.argv[2]))
