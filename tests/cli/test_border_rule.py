"""composite, render and the SVG follow one rule for glows and border lines."""
import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from games import write
from support import drawn, mapbake, pixels, run

CELL = 12
# a and b are two provinces of one country, and c is another. u is unowned. The wastelands x and y are painted as a and
# c, and w is not. s and t are sea, and l and m lakes. The map wraps, with borders on the seam and a little way from it.
PLAN = ["sssssssssttttttt",
        "aaabbbbccccsllcc",
        "aaabbbbccccsllcc",
        "aaaxxxxyyccsmmcc",
        "aaaxxxxyyccuuuua",
        "aaaxxwwwuuuuuuua",
        "ssllwwwwuullssss",
        "ssssswwwuussssss"]
PROVINCES = {"a": ("land", "A"), "b": ("land", "A"), "c": ("land", "C"), "u": ("land", ""), "w": ("wasteland", ""),
             "x": ("wasteland", ""), "y": ("wasteland", ""), "s": ("sea", ""), "t": ("sea", ""), "l": ("lake", ""),
             "m": ("lake", "")}
PAINTED = {"x": "A", "y": "C"}
WHITE = ("wasteland.enabled = true\nwasteland.strength = 1.0\n" +
         "".join(f"fill.{kind} = '#ffffff'\n" for kind in ("sea", "lake", "wasteland", "unowned")))


def letters_of(shift):
    return np.roll(np.array([list(row) for row in PLAN]).repeat(CELL, 0).repeat(CELL, 1), shift, axis=1)


def darkness(tmp_path, letters, settings):
    """Of composite, render and the SVG, from 0 to 1. Every fill is white."""
    ids = np.vectorize(list(PROVINCES).index)(letters) + 1
    rows = "".join(f"{n},{n},0,0,{kind},{owner}\n" for n, (kind, owner) in enumerate(PROVINCES.values(), 1))
    source = write(tmp_path / "source", {"provinces.png": ids, "provinces.csv": "id,r,g,b,kind,owner\n" + rows,
                                         "countries.csv": "tag,name,color\nA,A,#ffffff\nC,C,#ffffff\n"})
    return [1 - picture[..., 0] / 255 for picture in drawn(source, WHITE + settings, "--wrap")]


def where(letters, is_wanted):
    return np.isin(letters, [letter for letter, (kind, owner) in PROVINCES.items() if is_wanted(letter, kind, owner)])


def distance_to(mask):
    """From each pixel's centre to the edge of the nearest pixel of the mask, across the seam too."""
    return np.hsplit(ndimage.distance_transform_edt(~np.tile(mask, 3)), 3)[1] - 0.5


def smoothstep(t):
    t = np.clip(t, 0, 1)
    return t * t * (3 - 2 * t)


def far_from_corners(letters, reach):
    """Curves round a corner or a junction otherwise than pixels do."""
    across, down = letters != np.roll(letters, 1, 1), letters != np.vstack([letters[:1], letters[:-1]])
    return distance_to((across | np.roll(across, 1, 0)) & (down | np.roll(down, 1, 1))) > reach


@pytest.mark.parametrize("shift", [0, 3, -3])
def test_glows_start_wherever_the_baked_region_or_kind_changes(tmp_path, shift):
    letters = letters_of(shift)
    away = np.zeros(letters.shape)
    for label in set(PROVINCES.values()):
        inside = where(letters, lambda _, *own: own == label)
        away[inside] = distance_to(~inside)[inside]
    owned = where(letters, lambda letter, _, owner: owner or letter in PAINTED)
    water = np.isin(letters, list("stlm"))
    expected = owned * (1 - smoothstep((away - 1) / 9)) + water * (1 - smoothstep(away / 10))
    settings = ("gradient = {enabled = true, start = 1, width = 9, border_color = '#000000', "
                "border_strength = 1.0, inner_strength = 0.0}\n"
                "shallows = {enabled = true, width = 10, color = '#000000', strength = 1.0}")
    for picture in darkness(tmp_path, letters, settings):
        assert np.abs(picture - expected)[far_from_corners(letters, 1)].max() < 0.15


@pytest.mark.parametrize("shift", [0, 1])
@pytest.mark.parametrize("line", ["province", "country", "sea", "coast", "lake"])
def test_each_line_lies_on_its_own_borders_and_surface(tmp_path, line, shift):
    letters = letters_of(shift)
    water = np.isin(letters, list("stlm"))
    if line in ("coast", "lake"):
        expected = np.isin(letters, list("st" if line == "coast" else "lm")) & (distance_to(~water) < 4)
    else:
        owners = np.vectorize(lambda letter: PAINTED.get(letter, PROVINCES[letter][1]) or "-")(letters)
        labels, surface = owners if line == "country" else letters, water == (line == "sea")
        expected = np.any([surface & (labels == label) & (distance_to(surface & (labels != label)) < 2)
                           for label in np.unique(labels)], axis=0)
    settings = f"{line}_line = {{enabled = true, width = 4, color = '#000000', opacity = 1.0}}"
    # composite takes a wide line's distance from a field of all borders, which makes it a pixel wider near another.
    for picture, margin in zip(darkness(tmp_path, letters, settings), (6, 1, 1)):
        compared = far_from_corners(letters, margin)
        assert (expected & compared).sum() > 50
        assert np.abs(picture - expected)[compared].max() < 0.4


def rendered_and_exported(tmp_path, settings):
    (tmp_path / "style.toml").write_text(settings)
    for tool, name in (("render", "map.png"), ("export", "map.svg")):
        mapbake(tool, tmp_path / "out", "--style", tmp_path / "style.toml", "--no-names", "-o", tmp_path / name)
    run("rsvg-convert", "-o", tmp_path / "svg.png", tmp_path / "map.svg")
    return [pixels(tmp_path / name)[..., :3].astype(int) for name in ("map.png", "svg.png")]


@pytest.mark.parametrize("has_coast_line", ["true", "false"])
def test_a_lakes_line_stays_off_the_sea_beyond_a_strip_of_land(tmp_path, has_coast_line):
    ids = np.full((32, 64), 2)
    ids[:, :30], ids[8:24, 32:48] = 1, 3
    table = "id,r,g,b,kind,owner\n1,1,0,0,sea,\n2,2,0,0,land,\n3,3,0,0,lake,\n"
    mapbake("bake", write(tmp_path / "source", {"provinces.png": ids, "provinces.csv": table}), "-o", tmp_path / "out")
    settings = f"coast_line.enabled = {has_coast_line}\nlake_line = {{width = 12, opacity = 1.0, color = '#ff0000'}}"
    for picture in rendered_and_exported(tmp_path, settings):
        assert tuple(picture[16, 36]) == (255, 0, 0)
        assert (picture[:, :30, 2] >= picture[:, :30, 0]).all()


def test_a_stretched_texture_keeps_its_rows_in_the_svg(tmp_path):
    mapbake("bake", write(tmp_path / "source", {"provinces.png": np.ones((32, 256), int)}), "-o", tmp_path / "out")
    Image.fromarray(np.uint8(np.arange(16)[:, None] // 2 % 2 * 255 + np.zeros((16, 16)))).save(tmp_path / "bands.png")
    settings = "base = 'flat'\nterrain = {enabled = true, image = 'bands.png', strength = 1.0}"
    ours, svg = rendered_and_exported(tmp_path, settings)
    assert np.ptp(ours) == 255 and np.abs(ours - svg).mean() < 5
