"""`generate --land` on masks and heightmaps whose coasts are known."""
import re

import numpy as np
import pytest
from PIL import Image, ImageFilter
from scipy import ndimage

from plain_source import PlainSource
from support import mapbake, pixels, snapshot

HEIGHT, WIDTH = 240, 400


def hills(seed, cells=5, size=(WIDTH, HEIGHT)):
    random = np.random.default_rng(seed)
    layers = (Image.fromarray(random.normal(size=(cells << i, cells << i)).astype(np.float32)) for i in range(4))
    return sum(0.5 ** i * np.array(layer.resize(size, Image.Resampling.BICUBIC)) for i, layer in enumerate(layers))


Y, X = np.mgrid[:HEIGHT, :WIDTH]
RELIEF = hills(1) + 2.2 - 4 * np.hypot(2 * X / WIDTH - 1, 2 * Y / HEIGHT - 1) ** 2
LAND = RELIEF > 0
HEIGHTS = RELIEF.clip(0) / RELIEF.max()


def grey(levels, kind=np.uint8):
    return Image.fromarray(np.ceil(levels).astype(kind))


def painted(land, water):
    return Image.fromarray(np.uint8(np.where(LAND[..., None], land, water)))


class Generated(PlainSource):
    def __init__(self, folder, picture, *options, name="land.png"):
        if isinstance(picture, Image.Image):
            picture.save(folder / name)
            picture = folder / name
        self.messages = mapbake("generate", "--land", picture, "-o", folder / "source", *options).stderr
        super().__init__(folder / "source")
        self.kinds = np.array(self.column("kind"))
        self.land = (self.kinds == "land")[self.places]

    def count(self, kind):
        return int((self.kinds == kind).sum())

    def assert_only_islets_are_apart(self):
        """Each further part of a province is a whole island, of less than a sixth of the usual province."""
        islands = ndimage.label(self.land)[0]
        sizes = np.bincount(islands.ravel())
        for place, box in enumerate(ndimage.find_objects(self.places + 1)):
            parts, count = ndimage.label(self.places[box] == place)
            assert count == 1 or self.kinds[place] == "land"
            for part in np.argsort(np.bincount(parts.ravel())[1:])[:-1] + 1:
                size = sizes[islands[box][parts == part][0]]
                assert size == (parts == part).sum() and size <= self.land.sum() / self.count("land") / 5


@pytest.mark.parametrize("name, picture, found, agreement", [
    ("a.png", grey(LAND * 255).convert("1"), "a mask, with water up to grey 127", 0.999),
    ("a.bmp", grey(~LAND * 255), "a mask, with land up to grey 127", 0.999),
    ("a.png", grey(LAND), "a mask, with water up to grey 0", 0.999),
    ("a.png", grey(LAND * 255).filter(ImageFilter.GaussianBlur(3)), "a mask", 0.99),
    ("a.jpg", grey(LAND * 75 + 180), "a mask", 0.999),
    ("a.png", grey(LAND * 120 + 70 + np.random.default_rng(0).normal(0, 9, LAND.shape)), "a mask", 0.999),
    ("a.png", painted([0, 0, 0, 255], [0, 0, 0, 0]), "a mask, with transparent water", 0.999),
    ("a.png", painted([0, 0, 0, 0], [30, 80, 200, 255]), "a mask, with transparent land", 0.999),
    ("a.jpg", painted([90, 160, 70], [40, 90, 180]), "blue water", 0.99),
    ("a.gif", painted(np.dstack([HEIGHTS * 250, 160 + 0 * X, HEIGHTS * 200]), [170, 211, 223]), "blue water", 0.999),
    ("a.webp", painted([60, 140, 60], [255, 255, 255]), "water in the colour of its edge", 0.99),
    ("a.png", grey(HEIGHTS * 255), "a heightmap, with water up to grey 0", 0.999),
    ("a.png", grey(np.ceil(HEIGHTS * 5) * 50), "a heightmap, with water up to grey 0", 0.999),
    ("a.png", grey(np.where(LAND, 5000 + HEIGHTS * 900, 5000), np.uint16), "a heightmap, .* grey 5000", 0.999),
    ("a.png", grey(np.where(LAND, 96 + HEIGHTS ** 2 * 150, 94 + RELIEF * 10)), "a heightmap, .* grey 9[4-6]", 0.999),
    ("a.png", grey(np.where(LAND, HEIGHTS * 200, 255)), "a heightmap, with land up to grey 254", 0.999),
    ("a.png", painted(np.dstack([HEIGHTS * 255] * 3 + [255 + 0 * X]), 0), "a heightmap, with transparent water", 0.999),
], ids=range(17))
def test_the_coast_is_found(tmp_path, name, picture, found, agreement):
    made = Generated(tmp_path, picture, "--strict", name=name)
    assert re.search(found, made.messages) and (made.land == LAND).mean() > agreement
    assert (made.folder / "heightmap.png").exists() == ("heightmap" in found)


@pytest.mark.parametrize("ink, paper", [([0, 0, 0], [255, 255, 255]), ([255] * 3, [0] * 3), ([0, 0, 0, 255], [0] * 4),
                                        ([90, 40, 10], [240, 220, 170])])
@pytest.mark.parametrize("width", [1, 3])
def test_a_coastline_is_filled(tmp_path, ink, paper, width):
    land = LAND & (np.hypot(X - 200, Y - 120) > 20)
    line = land & ~ndimage.binary_erosion(land, iterations=width)
    made = Generated(tmp_path, Image.fromarray(np.uint8(np.where(line[..., None], ink, paper))), "--strict")
    assert "a coastline" in made.messages and (made.land == land).mean() > 0.999 and made.count("lake") >= 1


def test_a_coastline_with_a_gap_is_pointed_out(tmp_path):
    line = LAND & ~ndimage.binary_erosion(LAND, iterations=2) & (abs(X - 200) > 5)
    assert "[open-coastline]" in Generated(tmp_path, grey(~line * 255)).messages


def test_heights_without_a_coast_need_a_sea_level(tmp_path):
    levels = grey(128 + 30 * hills(2, 9))
    assert "--sea-level sets it [unsure-sea-level]" in Generated(tmp_path, levels).messages
    made = Generated(tmp_path, levels, "--sea-level", 120, "--force", "--strict")
    assert (made.land == (np.array(levels) > 120)).mean() > 0.998 and (np.array(levels) <= 120)[~made.land].all()
    assert (pixels(made.folder / "heightmap.png") == levels).all()
    assert (Generated(tmp_path, levels, "--sea-level", 120, "--invert", "--force").land != made.land).mean() > 0.995


@pytest.mark.parametrize("seed, cells, level, provinces", [
    (3, 5, 0, 7), (4, 5, -0.3, 900), (5, 30, 1, 300), (6, 9, 0, 90)])
def test_provinces_and_countries_are_whole_and_as_many_as_asked(tmp_path, seed, cells, level, provinces):
    land = hills(seed, cells, (700, 500)) > level
    made = Generated(tmp_path, grey(land * 255), "--provinces", provinces, "--countries", 6, "--sea-level", 0)
    assert made.count("land") == provinces and len(made.countries) == 6 and made.land[land].all()
    assert {row["owner"] for row in made.rows if row["kind"] == "land"} == made.countries.keys()
    assert not any(row["owner"] for row in made.rows if row["kind"] != "land")
    assert len(set(made.column("name"))) == len(made.rows)
    made.assert_only_islets_are_apart()


def test_seas_lakes_rivers_and_edges(tmp_path):
    land = np.ones((300, 600), bool)
    land[:, 200:380] = land[50:70, 50:70] = land[200:202, 40:200] = land[100:102, 100:102] = False
    land[150:153, 205:208] = True
    made = Generated(tmp_path, grey(land * 255), "--provinces", 60, "--sea-level", 0)
    lake, river, sea, puddle, islet = (made.rows[made.places[at]] for at in ((60, 60), (200, 90), (9, 290), (100, 100),
                                                                             (151, 206)))
    assert (lake["kind"], lake["pixels"], river["kind"], river["pixels"]) == ("lake", "400", "lake", "320")
    assert river["name"].startswith("River") and sea["kind"] == "sea" and made.count("sea") > 2
    assert puddle["kind"] == "land" and "4 pixels of puddles" in made.messages and int(islet["x"]) < 200
    assert not set(made.places[:, 0]) & set(made.places[:, -1])
    lined = Generated(tmp_path, grey(land * 255), "--provinces", 60, "--sea-level", 0, "--rivers", "lines", "--force")
    river_pixels = made.places == made.places[200, 90]
    assert (lined.places == made.places)[~river_pixels].all() and len(lined.rows) == len(made.rows) - 1
    assert (lined.places[[200, 201], 45:195] == lined.places[[199, 202], 45:195]).all()
    assert ((pixels(lined.folder / "rivers.png") != 255).any(2) == river_pixels).all()


@pytest.mark.parametrize("seed", range(3))
def test_borders_keep_to_ridges(tmp_path, seed):
    y, x = np.mgrid[:500, :500]
    crest = np.rint(150 + 40 * seed + 0.3 * y + 25 * np.sin(y / 60)).astype(int)
    made = Generated(tmp_path, grey(20 + 200 * np.exp(-((x - crest) / 12) ** 2)), "--sea-level", 0, "--provinces", 40,
                     "--seed", seed)
    assert (made.places[y[:, 0], crest[:, 0] - 6] != made.places[y[:, 0], crest[:, 0] + 6]).mean() > 0.8


@pytest.mark.parametrize("size, provinces", [((1, 1), 1), ((900, 2), 9), ((40, 30), 6), ((300, 200), 122)])
def test_all_land_of_any_size(tmp_path, size, provinces):
    made = Generated(tmp_path, Image.new("RGB", size, "green"))
    assert made.land.all() and made.count("land") == provinces


def test_the_seed_decides_and_threads_do_not(tmp_path):
    grey(HEIGHTS * 255).resize((1200, 720)).save(tmp_path / "land.png")
    for name, seed, threads in (("a", 1, 1), ("b", 1, 5), ("c", 2, 5)):
        mapbake("generate", "--land", "land.png", "-o", name, "--seed", seed, "--threads", threads, cwd=tmp_path)
    assert snapshot(tmp_path / "a") == snapshot(tmp_path / "b") != snapshot(tmp_path / "c")


def test_the_heightmap_may_lie_in_the_folder(tmp_path):
    grey(HEIGHTS * 255).save(tmp_path / "heightmap.png")
    before = (tmp_path / "heightmap.png").read_bytes()
    mapbake("generate", "--land", "heightmap.png", "-o", ".", "--force", "--countries", 0, cwd=tmp_path)
    assert (tmp_path / "heightmap.png").read_bytes() == before and (tmp_path / "provinces.png").exists()


@pytest.mark.parametrize("options, status, cause", [
    ("--land black.png", 1, "black.png: error: this has no land"), ("--land white.png --sea-level 255", 1, "no land"),
    ("--land white.png --provinces 3 --countries 4", 2, "too many for 3"), ("--land white.png --width 99", 2, "size"),
    ("--countries 4", 2, "needs --land"), ("--land none.png", 1, "none.png")])
def test_refusals(tmp_path, options, status, cause):
    for color in ("black", "white"):
        Image.new("RGB", (80, 50), color).save(tmp_path / f"{color}.png")
    assert cause in mapbake("generate", "-o", "out", *options.split(), status=status, cwd=tmp_path).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name, kind, level", [("heightmap-africa", "heightmap", 89), ("mask-nexoria", "mask", 180)])
def test_real_pictures(tmp_path, real_maps, name, kind, level):
    picture = real_maps / "drawn" / name / "heightmap.png"
    made = Generated(tmp_path, picture, "--provinces", 500, "--strict")
    assert f"a {kind}," in made.messages and made.count("land") == 500
    assert (made.land == (np.array(Image.open(picture).convert("L")) > level)).mean() > 0.9999
    made.assert_only_islets_are_apart()
