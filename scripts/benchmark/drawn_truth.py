"""Scores how well a drawn picture was turned into provinces.

    drawn_truth.py make SEED DIR        writes DIR/truth.png and four pictures of it: soft.png (anti-aliased),
                                        photo.jpg, and with black lines, outlines.png (white) and inked.png (coloured)
    drawn_truth.py score TRUTH IMAGE    compares two images with one colour for each province, and prints JSON
    drawn_truth.py rings POLYGONS IMAGE the share of a TripleA polygons.txt's rings, from 400 pixels, that IMAGE has

`pixels` is the share in the right province. `lost` and `invented` count pairs of neighbours, ignoring borders of under
8 pixels. Needs Debian's python3-numpy, python3-scipy and python3-pil.
"""
import json
import re
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage, spatial

Array = NDArray[Any]
WIDTH, HEIGHT, PROVINCES, FINE = 800, 600, 120, 4
PICTURES = ("soft.png", "photo.jpg", "inked.png", "outlines.png")
LEAST_BORDER, LEAST_RING = 8, 400
Image.MAX_IMAGE_PIXELS = None


def scatter(rng: np.random.Generator, low: list[int], high: list[int], distance: float) -> Array:
    """A random point for each province, no two of them nearer than `distance`."""
    points = rng.uniform(low, high)[None]
    while len(points) < PROVINCES:
        point = rng.uniform(low, high)
        if np.linalg.norm(points - point, axis=1).min() >= distance:
            points = np.vstack([points, point])
    return points


def nearest_sites(sites: Array, x: Array, y: Array) -> Array:
    """A tile of points is compared only with the sites that can be nearest to one of them."""
    side, tree = 40, spatial.cKDTree(sites)
    labels = np.empty(x.shape, np.uint8)
    for top, left in np.ndindex(x.shape[0] // side, x.shape[1] // side):
        tile = np.s_[top * side:(top + 1) * side, left * side:(left + 1) * side]
        u, v = x[tile], y[tile]
        centre = (u.min() + u.max()) / 2, (v.min() + v.max()) / 2
        near = np.array(tree.query_ball_point(centre, tree.query(centre)[0] + np.hypot(np.ptp(u), np.ptp(v))))
        squares = (u[..., None] - sites[near, 0]) ** 2 + (v[..., None] - sites[near, 1]) ** 2
        labels[tile] = near[np.argmin(squares, -1)]
    return labels


def make(seed: int, folder: Path) -> None:
    """Voronoi cells under a smooth warp. The pictures are drawn at four times the size, and reduced."""
    rng = np.random.default_rng(seed)
    sites = scatter(rng, [20, 20], [WIDTH - 20, HEIGHT - 20], 25)
    palette = scatter(rng, [50] * 3, [255] * 3, 28).astype(np.uint8)
    phases, waves = rng.uniform(0, 2 * np.pi, (2, 6)), rng.normal(0, 0.04, (2, 6, 2))

    def labels(scale: int) -> Array:
        x, y = ((np.arange(side * scale) + 0.5) / scale for side in (WIDTH, HEIGHT))

        def warp(axis: int) -> Array:
            """The sum of 2 sin(kx x + ky y + phase), by the rule for the sine of a sum."""
            across, down = np.outer(waves[axis, :, 0], x) + phases[axis, :, None], np.outer(y, waves[axis, :, 1])
            return np.asarray(2 * np.hstack([np.cos(down), np.sin(down)]) @ np.vstack([np.sin(across), np.cos(across)]))

        return nearest_sites(sites, x + warp(0), y[:, None] + warp(1))

    fine = labels(FINE)
    paper = (ndimage.maximum_filter(fine, 7) == ndimage.minimum_filter(fine, 7))[..., None]
    colors = palette[fine]
    folder.mkdir(parents=True, exist_ok=True)
    Image.fromarray(palette[labels(1)]).save(folder / "truth.png")
    for name, picture in zip(PICTURES, (colors, colors, colors * paper, np.full(3, 255, np.uint8) * paper)):
        Image.fromarray(picture).reduce(FINE).save(folder / name, quality=85)


def read(path: Path) -> Array:
    """A number for each colour, from 0."""
    colors = np.array(Image.open(path).convert("RGB"), np.int32) @ np.array([65536, 256, 1], np.int32)
    return np.asarray(np.searchsorted(np.flatnonzero(np.bincount(colors.ravel())), colors))


def neighbors(labels: Array, least: int) -> set[tuple[int, ...]]:
    sides = (labels[1:], labels[:-1]), (labels[:, 1:], labels[:, :-1])
    pairs = np.concatenate([np.column_stack([a[a != b], b[a != b]]) for a, b in sides])
    found, lengths = np.unique(np.sort(pairs, 1), axis=0, return_counts=True)
    return set(map(tuple, found[lengths >= least].tolist()))


def score(truth: Array, found: Array) -> dict[str, float]:
    """Each true province is credited to the one found province that covers most of it."""
    count, true_count = int(found.max()) + 1, int(truth.max()) + 1
    meanings = np.arange(count) + true_count
    pairs, areas = np.unique(truth.astype(np.int64) * count + found, return_counts=True)
    credited = set()
    for pair in pairs[np.argsort(-areas)].tolist():
        true, mine = divmod(pair, count)
        if true not in credited and meanings[mine] >= true_count:
            credited.add(true)
            meanings[mine] = true
    named = meanings[found]
    return {"provinces": count, "true_provinces": true_count, "pixels": round(float((named == truth).mean()), 4),
            "lost": len(neighbors(truth, LEAST_BORDER) - neighbors(named, 1)),
            "invented": len(neighbors(named, LEAST_BORDER) - neighbors(truth, 1))}


def rings(polygons: Path, found: Array) -> dict[str, float]:
    """A ring is found if one province has 90% of what it alone encloses, and no ring of another territory."""
    outlines = [(territory, np.array(re.findall(r"-?\d+", ring), int).reshape(-1, 2))
                for territory, line in enumerate(polygons.read_text("latin-1").splitlines())
                for ring in re.findall(r"<([^>]*)>", line)]
    outlines.sort(key=lambda outline: -np.ptp(outline[1], axis=0).prod())
    sheet = Image.new("I", (found.shape[1], found.shape[0]))
    for number, (_, points) in enumerate(outlines, 1):
        ImageDraw.Draw(sheet).polygon(points.ravel().tolist(), fill=number)
    truth, results = np.array(sheet), []
    territories: dict[int, set[int]] = {}
    for number, box in enumerate(ndimage.find_objects(truth), 1):
        if box is None or (inside := truth[box] == number).sum() < LEAST_RING:
            continue
        counts = np.bincount(found[box][ndimage.binary_erosion(inside, iterations=2)])
        if counts.any():
            province = int(counts.argmax())
            territories.setdefault(province, set()).add(outlines[number - 1][0])
            results.append((province, counts[province] >= 0.9 * counts.sum()))
    share = np.mean([is_whole and len(territories[province]) == 1 for province, is_whole in results])
    return {"rings": len(results), "found": round(float(share), 4), "provinces": int(found.max()) + 1}


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["make", seed, folder]:
            make(int(seed), Path(folder))
        case ["score", truth_path, image]:
            print(json.dumps(score(read(Path(truth_path)), read(Path(image)))))
        case ["rings", polygons_path, image]:
            print(json.dumps(rings(Path(polygons_path), read(Path(image)))))
        case _:
            sys.exit(__doc__)
