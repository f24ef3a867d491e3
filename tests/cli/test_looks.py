"""Rivers, stripes, wasteland, textures, hills, legends and locator maps."""
import shutil

import numpy as np
import pytest
from PIL import Image

from games import write
from support import SAMPLE, drawn, load_json, mapbake, pixels, run

RED, BLUE, SEA = (200, 40, 40), (40, 40, 200), (0x56, 0x79, 0x9c)
RIVER_COLORS = {0: (0, 255, 0), 3: (0, 225, 255), 11: (0, 0, 100), 254: (255, 0, 128), 255: (255, 255, 255)}


@pytest.fixture
def source(tmp_path):
    """Red land and blue land, each 60x60, then the sea. Blue occupies the lower half of red's."""
    ids = np.kron([[1, 3, 4], [2, 3, 4]], np.ones((30, 60), int))
    return write(tmp_path / "source", {
        "provinces.png": ids, "countries.csv": "tag,name,color\nRED,Redland,#c82828\nBLU,Blueland,#2828c8\nOLD,Gone,\n",
        "provinces.csv": "id,r,g,b,kind,owner,controller\n1,1,0,0,land,RED,RED\n2,2,0,0,land,RED,BLU\n"
                         "3,3,0,0,land,BLU,\n4,4,0,0,sea,,\n"})


def test_stripes_show_the_controller(source):
    for picture in drawn(source, "[stripes]\nenabled = true\nspacing = 10\nshare = 0.4"):
        rows, columns = np.mgrid[32:58, 2:58]
        phase, occupied = (rows + columns + 1) % 10, picture[32:58, 2:58, :3]
        assert np.abs(occupied[np.isin(phase, [1, 2, 3])] - BLUE).max() < 40
        assert np.abs(occupied[np.isin(phase, [5, 6, 7, 8, 9])] - RED).max() < 40
        assert (picture[1:29, 1:59, :3] == RED).all()
    assert all((picture[31:59, 1:59, :3] == RED).all() for picture in drawn(source, ""))


def test_the_sea_can_be_transparent(source):
    settings = "fill.transparent_sea = true\n[coast_line]\nenabled = true\nwidth = 3\ncolor = '#204060'\nopacity = 0.5"
    for picture in drawn(source, settings):
        assert (picture[:, :119, 3] == 255).all() and (picture[:, 125:, 3] == 0).all()
        assert (picture[5:55, 70:110, :3] == BLUE).all()
        assert np.abs(picture[5:55, 121] - (0x20, 0x40, 0x60, 128)).max() <= 3
    mapbake("render", source.parent / "out", "-o", source.parent / "flag.png", "--transparent-sea")
    assert (pixels(source.parent / "flag.png")[:, 125:, 3] == 0).all()


def test_textures_lie_on_land_or_on_water(source):
    Image.fromarray(np.kron([[0, 255]], np.ones((20, 10))).astype(np.uint8)).save(source.parent / "bars.png")
    Image.new("RGB", (3, 2), (0, 255, 0)).save(source.parent / "green.bmp")
    for picture in drawn(source, "[terrain]\nimage = 'green.bmp'\nstrength = 0.5\n"
                                 "[water]\nimage = 'bars.png'\nstrength = 0.25\nrepeat = 20"):
        assert np.abs(picture[5:55, 5:55, :3] - np.add(RED, (0, 255, 0)) / 2).max() <= 2
        for left, grey in ((142, 0), (152, 255), (162, 0)):
            assert np.abs(picture[5:55, left:left + 6, :3] - (np.multiply(SEA, 0.75) + grey / 4)).max() <= 2


@pytest.mark.parametrize("name, save", [
    ("heightmap.bmp", lambda heights: Image.fromarray(heights.astype(np.uint8))),
    ("heightmap.png", lambda heights: Image.fromarray(heights.astype(np.uint8)).convert("RGB")),
    ("heightmap.png", lambda heights: Image.fromarray((heights * 3).astype(np.int32).repeat(2, 0).repeat(2, 1)))])
def test_hills_are_lit_from_the_north_west(source, name, save):
    rows, columns = np.mgrid[:60, :180]
    save(np.maximum(100 - 4 * np.hypot(columns % 60 - 30, rows - 30), 0)).save(source / name)
    pictures = drawn(source, "[relief]\nstrength = 1")
    for picture in pictures:
        assert (picture[20, 20, :3] > RED).all() and picture[40, 40, 0] < RED[0] - 20
        assert (picture[2, 2, :3] == RED).all() and (picture[:, 122:, :3] == SEA).all()
    shutil.rmtree(source)
    mapbake("render", source.parent / "out", "-o", source.parent / "later.png", "--style", source.parent / "style.toml")
    assert np.array_equal(pixels(source.parent / "later.png"), pictures[1][..., :3])


def save_rivers(path, form):
    indices = np.full((60, 180), 255, np.uint8)
    indices[:, 120:], indices[15, 10:126], indices[45, 10:120], indices[15, 10] = 254, 3, 11, 0
    image = Image.fromarray(indices, "L" if form == "grey" else "P")
    if form != "grey":
        image.putpalette([value for index in range(256) for value in RIVER_COLORS.get(index, (2, 0, 1))])
    if form in ("RGB", "RGBA", "renumbered"):
        image = image.convert(form.replace("renumbered", "RGB"))
    (image.quantize(5) if form == "renumbered" else image).save(path)


@pytest.mark.parametrize("name, form", [("rivers.bmp", "indexed"), ("rivers.png", "indexed"), ("rivers.png", "grey"),
                                        ("rivers.bmp", "RGB"), ("rivers.png", "RGBA"), ("rivers.png", "renumbered")])
def test_rivers_have_the_widths_of_their_indices_however_they_were_saved(source, name, form):
    save_rivers(source / name, form)
    composite, *others = drawn(source, "[rivers]\nenabled = true\ncolor = '#28ff28'\nopacity = 1\n"
                                       "width = 1\nwidest = 7")
    assert (composite[:, :119, 1] == 40).all()
    for picture in others:
        water = (picture[..., 1] - 40) / 215
        # A long river is drawn in reaches, whose round ends leave out a ninth of a pixel where they meet.
        assert np.allclose(water[:30, 20:119].sum(axis=0), 1, atol=0.15)
        assert np.allclose(water[30:, 20:119].sum(axis=0), 5, atol=0.15)
        assert (picture[:, 121:, :3] == SEA).all()


def test_unusable_rivers_are_a_warning_and_old_ones_do_not_linger(source, tmp_path):
    save_rivers(source / "rivers.png", "indexed")
    mapbake("parse", source, "-o", tmp_path / "world.json")
    mapbake("lookup", tmp_path / "world.json", "-o", tmp_path / "out")
    assert (tmp_path / "out/rivermap.png").exists()
    for picture, cause in ((Image.new("L", (9, 9), 255), "9x9 pixels"), (Image.new("L", (180, 60), 0), "an eighth")):
        picture.save(source / "rivers.png")
        assert cause in mapbake("lookup", tmp_path / "world.json", "-o", tmp_path / "out").stderr
        assert not (tmp_path / "out/rivermap.png").exists()
    assert "[bad-image]" in mapbake("check", source).stderr
    Image.new("L", (1, 1)).save(tmp_path / "out/heights.png")
    mapbake("lookup", tmp_path / "world.json", "-o", tmp_path / "out")
    assert (tmp_path / "out/heights.png").exists()


@pytest.mark.parametrize("owners, color", [("RED RED RED BLU", RED), ("RED RED BLU BLU", (0xa9, 0xa3, 0x96))])
def test_wasteland_goes_to_the_owner_of_most_of_its_neighbours(source, owners, color):
    rows = "".join(f"{n},{n},0,0,land,{tag}\n" for n, tag in enumerate(owners.split(), 1))
    write(source, {"provinces.png": np.kron([[1, 1, 2], [3, 5, 2], [3, 4, 4]], np.ones((20, 20), int)),
                   "provinces.csv": f"id,r,g,b,kind,owner\n{rows}5,5,0,0,wasteland,\n"})
    for picture in drawn(source, "[wasteland]\nenabled = true\nstrength = 1"):
        assert (picture[25:35, 25:35, :3] == color).all()
    assert tuple(pixels(source.parent / "out/regionmap.png")[0, 5]) == (0, 0, 3)


def test_the_legend_has_each_colour_and_lies_on_the_sea(tmp_path):
    mapbake("bake", SAMPLE, "-o", tmp_path, "--mode", "religion")
    (tmp_path / "style.toml").write_text("base = 'flat'\nlegend.enabled = true")
    for name, options in (("with", []), ("without", ["--no-legend"])):
        mapbake("render", tmp_path, "-o", tmp_path / f"{name}.png", "--style", tmp_path / "style.toml", *options)
    picture = pixels(tmp_path / "with.png")
    panel = (picture != pixels(tmp_path / "without.png")).any(axis=2)
    assert panel.sum() > 10_000 and (pixels(tmp_path / "mask.png")[panel] != 0).mean() < 0.01
    world = load_json(tmp_path / "world.json")
    used = {province.get("religion") for province in world["provinces"]}
    colors = {tuple(c["color"]) for c in world["categories"] if c["attribute"] == "religion" and c["key"] in used}
    assert len(colors) > 3 and colors <= set(map(tuple, picture[panel]))


def test_render_keeps_the_source_and_the_textures(source, tmp_path):
    mapbake("bake", source, "-o", tmp_path / "out")
    for target in (source / "provinces.png", tmp_path / "out/stripemap.png"):
        assert "would overwrite" in mapbake("render", tmp_path / "out", "-o", target, status=2).stderr


def test_a_highlight_mutes_the_others(source, tmp_path):
    mapbake("bake", source, "-o", tmp_path / "out")
    render = ["render", tmp_path / "out", "-o", tmp_path / "map.png", "--style", "flat", "--highlight"]
    for names, expected in (("blu", [False, True]), ("Redland", [True, False]), ("RED, BLU", [True, True])):
        mapbake(*render, names)
        picture = pixels(tmp_path / "map.png")
        assert [tuple(picture[9, 9]) == RED, tuple(picture[9, 90]) == BLUE] == expected
        assert tuple(picture[9, 150]) == SEA
    assert "'XYZ' is no country" in mapbake(*render, "XYZ", status=2).stderr
    assert "OLD has no land" in mapbake(*render, "OLD", status=2).stderr
    assert "is for SVG" in mapbake("export", tmp_path / "out", "-o", tmp_path / "map.glb", "--focus", "RED",
                                   status=2).stderr


@pytest.mark.parametrize("is_on_seam", [False, True])
def test_a_focus_frames_the_whole_country_in_png_and_svg(baked, tmp_path, is_on_seam):
    world, lookup = load_json(baked / "world.json"), pixels(baked / "lookup.png").astype(int) @ [1, 256, 0]
    owners = np.array([""] + [province["owner"] or "" for province in world["provinces"]])[lookup]
    tag = next(t for t, other in zip(owners[:, 0], owners[:, -1]) if t and t == other) if is_on_seam else "VOR"
    options = ["--focus", tag, "--highlight", tag, "--style", "flat", "--width", 500]
    mapbake("render", baked, "-o", tmp_path / "map.png", *options)
    mapbake("export", baked, "-o", tmp_path / "map.svg", *options)
    run("rsvg-convert", "-o", tmp_path / "svg.png", tmp_path / "map.svg")
    picture = pixels(tmp_path / "map.png").astype(int)
    assert picture.shape[1] == 500
    assert np.abs(np.array(Image.open(tmp_path / "svg.png").convert("RGB")) - picture).mean() < 1
    muted = [(0xe6, 0xe1, 0xd3), SEA]
    colors, counts = np.unique(picture.reshape(-1, 3), axis=0, return_counts=True)
    own = next(color for color in colors[np.argsort(-counts)] if np.abs(color - muted).sum(axis=1).min() > 90
               and tuple(color) != (0x7f, 0xa6, 0xc4))
    rows, columns = np.nonzero((picture == own).all(axis=2))
    assert columns.min() > 40 and columns.max() < 460 and np.ptp(columns) + np.ptp(rows) > 250
