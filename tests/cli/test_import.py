"""`import` on pictures whose provinces are known, and the other tools on pictures that need it."""
import csv
import importlib.util
import io
import json
import re
import resource
import shlex
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps
from scipy import ndimage

from support import ROOT, SAMPLE, load_json, mapbake, packed, pixels, png_chunk, snapshot

spec = importlib.util.spec_from_file_location("drawn_truth", ROOT / "scripts/benchmark/drawn_truth.py")
drawn_truth = importlib.util.module_from_spec(spec)
spec.loader.exec_module(drawn_truth)

COLORS = np.uint8([[57, 111, 73], [94, 202, 126], [131, 93, 179], [168, 184, 32], [220, 120, 90], [240, 220, 160]])
SITES = [(50, 40), (170, 35), (70, 120), (200, 125)]


def cells(sites=SITES, scale=1, size=(240, 160)):
    y, x = (np.mgrid[:size[1] * scale, :size[0] * scale] + 0.5) / scale
    return np.argmin([(x - u) ** 2 + (y - v) ** 2 for u, v in sites], 0)


def lines_of(labels, width):
    on_border = ndimage.morphological_gradient(labels, footprint=ndimage.generate_binary_structure(2, 1)) > 0
    return ndimage.distance_transform_edt(~on_border) <= width / 2 - 1


def outlined(labels, width=2, ink=0, fill=None):
    picture = np.full((*labels.shape, 3), 255, np.uint8) if fill is None else fill[labels]
    picture[lines_of(labels, width)] = ink
    return Image.fromarray(picture)


def soft():
    return Image.fromarray(COLORS[cells(scale=4)]).reduce(4)


def once(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return Image.open(file).convert("RGB")


def saved(picture, path, **options):
    path.parent.mkdir(exist_ok=True)
    picture.save(path, **options)
    return path


def imported(picture, tmp_path, *options):
    """Gives the messages. The source is in tmp_path/map."""
    return mapbake("import", saved(picture, tmp_path / "art/drawing.png"), "-o", tmp_path / "map", *options).stderr


def rows(folder, delimiter=","):
    with open(folder / "provinces.csv", newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def id_at(folder, x, y):
    color = "#%02x%02x%02x" % tuple(pixels(folder / "provinces.png")[y, x, :3])
    return next(row["id"] for row in rows(folder) if row["color"] == color)


def assert_found(folder, truth, share=0.99):
    score = drawn_truth.score(truth, drawn_truth.read(folder / "provinces.png"))
    assert (score["provinces"], score["lost"], score["invented"]) == (truth.max() + 1, 0, 0), score
    assert score["pixels"] >= share


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drawn")
    drawn_truth.make(1, folder)
    return folder


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_every_province_and_neighbour_is_found(tmp_path, seed):
    drawn_truth.make(seed, tmp_path)
    for name in drawn_truth.PICTURES:
        out = tmp_path / f"{name}.out"
        said = mapbake("import", tmp_path / name, "-o", out, "--strict").stderr
        assert_found(out, drawn_truth.read(tmp_path / "truth.png"), 0.985 if name == "photo.jpg" else 0.995)
        assert "120 provinces" in said and ("an outline map" in said) == (name == "outlines.png")
        assert ("noise" in said) == (name == "photo.jpg")


def lettered(picture, truth, ink):
    draw, font = ImageDraw.Draw(picture), ImageFont.truetype("DejaVuSans-Bold.ttf", 13)
    for y, x in ndimage.center_of_mass(np.ones(truth.shape), truth, range(truth.max() + 1)):
        draw.text((x, y), "O8", ink, font, anchor="mm")
    return picture


def speckled(picture):
    dots, rng = np.array(picture), np.random.default_rng(0)
    for x, y, side in rng.integers([0, 0, 1], [795, 595, 4], (300, 3)):
        dots[y:y + side, x:x + side] = rng.integers(0, 256, 3)
    return Image.fromarray(dots)


def in_alpha(picture, alpha):
    picture.putalpha(alpha)
    return picture


def hairlines(truth):
    """Their pixels touch by the corners."""
    is_line = (np.diff(truth, axis=0, prepend=truth[:1]) != 0) | (np.diff(truth, axis=1, prepend=truth[:, :1]) != 0)
    return Image.fromarray(np.uint8(~is_line) * 255)


def on_paper(picture):
    mottle = ndimage.gaussian_filter(np.random.default_rng(0).normal(0, 35, (600, 800)), 2)
    return Image.fromarray(np.uint8(np.clip(np.array(picture) * [0.9, 0.85, 0.7] + mottle[..., None], 0, 255)))


STYLES = {
    "wide black lines": lambda truth, art: outlined(truth, 12),
    "wide red lines": lambda truth, art: outlined(truth, 8, (200, 0, 0), np.random.default_rng(0).integers(
        60, 256, (120, 3), np.uint8)),
    "white lines on black": lambda truth, art: ImageOps.invert(outlined(truth, 4)),
    "faint lines": lambda truth, art: outlined(truth, 2, 240),
    "four colours": lambda truth, art: outlined(truth, 2, 0, COLORS[np.arange(120) % 4]),
    "lines in alpha": lambda truth, art: in_alpha(Image.new("RGB", (800, 600)),
                                                  ImageOps.invert(art("outlines.png")).convert("L")),
    "gaps in alpha": lambda truth, art: in_alpha(art("truth.png"), art("outlines.png").convert("L")),
    "blurred": lambda truth, art: art("soft.png").filter(ImageFilter.GaussianBlur(1)),
    "enlarged": lambda truth, art: art("soft.png").reduce(2).resize((800, 600), Image.BICUBIC),
    "no blends in the palette": lambda truth, art: art("soft.png").quantize(
        palette=art("truth.png").quantize(120), dither=Image.NONE),
    "hairlines in JPEG": lambda truth, art: once(hairlines(truth), "jpeg", quality=85),
    "on paper": lambda truth, art: on_paper(art("outlines.png")),
    "dithered": lambda truth, art: art("soft.png").convert("P"),
    "poor JPEG": lambda truth, art: once(art("soft.png"), "jpeg", quality=60),
    "outlines in JPEG": lambda truth, art: once(art("outlines.png"), "jpeg", quality=70),
    "inked in WebP": lambda truth, art: once(art("inked.png"), "webp", quality=80),
    "gradient": lambda truth, art: Image.fromarray(np.uint8(art("outlines.png") * np.linspace(0.7, 1, 800)[:, None])),
    "lettered colours": lambda truth, art: lettered(art("truth.png"), truth, "black"),
    "lettered outlines": lambda truth, art: lettered(art("outlines.png"), truth, "black"),
    "lettered JPEG": lambda truth, art: once(lettered(art("inked.png"), truth, "black"), "jpeg", quality=85),
    "specks": lambda truth, art: speckled(art("truth.png")),
}


@pytest.mark.parametrize("style", STYLES)
def test_other_ways_of_drawing(drawn, tmp_path, style):
    truth = drawn_truth.read(drawn / "truth.png")
    imported(STYLES[style](truth, lambda name: Image.open(drawn / name)), tmp_path)
    # A line of one pixel has no middle.
    assert_found(tmp_path / "map", truth, 0.98 if style == "hairlines in JPEG" else 0.99)


@pytest.mark.parametrize("gap, count", [(1, 4), (3, 4), (12, 3)])
def test_a_small_gap_in_a_line_is_closed(tmp_path, gap, count):
    picture = np.array(outlined(cells()))
    picture[30:30 + gap, 100:120] = 255
    imported(Image.fromarray(picture), tmp_path)
    assert len(rows(tmp_path / "map")) == count
    if count == 4:
        assert_found(tmp_path / "map", cells())


def test_a_strait_and_an_isthmus_are_no_gaps(tmp_path):
    land = np.zeros((160, 240), int)
    land[20:70, 30:210] = land[74:140, 30:110] = land[74:140, 130:210] = land[100:107, 110:130] = 1
    imported(outlined(land, fill=np.uint8([[128, 176, 224], [255, 255, 255]])), tmp_path)
    assert id_at(tmp_path / "map", 60, 100) == id_at(tmp_path / "map", 180, 100)
    assert id_at(tmp_path / "map", 5, 5) == id_at(tmp_path / "map", 120, 85)


@pytest.mark.parametrize("has_lines", [False, True])
def test_slender_islands_and_a_city_are_no_marks(tmp_path, has_lines):
    truth = cells(scale=4)
    truth[60:84, 560:840] = truth[110:134, 600:720] = truth[160:184, 640:800] = 4
    truth[440:484, 240:284] = 5
    picture = outlined(truth, 4, fill=COLORS) if has_lines else Image.fromarray(COLORS[truth])
    imported(picture.reduce(4), tmp_path)
    assert_found(tmp_path / "map", truth[2::4, 2::4], 0.98)


def test_thin_provinces_of_their_own_colours_are_no_lines(tmp_path):
    random = np.random.default_rng(1)
    labels = cells(random.uniform(0, 1, (30, 2)) * (480, 320), size=(480, 320))
    for river in range(8):
        strip = slice(30 + 36 * river, 32 + 36 * river)
        labels[(strip, slice(20, 460)) if river % 2 else (slice(10, 310), strip)] = 30 + river
    assert "exact colours" in imported(Image.fromarray(random.integers(80, 256, (38, 3), np.uint8)[labels]), tmp_path)
    assert len(rows(tmp_path / "map")) == 38


def test_it_says_what_it_took_for_specks_and_for_islands(tmp_path):
    picture = outlined(cells(), fill=COLORS)
    for place, color in enumerate([(250, 0, 0), (0, 0, 250)]):
        picture.paste(color, (30 + 20 * place, 30, 33 + 20 * place, 33))
    picture.paste(0, (160, 20, 190, 50))
    picture.paste(tuple(COLORS[2]), (162, 22, 188, 48))
    said = imported(picture, tmp_path)
    assert "includes 2 areas, each in a colour of its own" in said and "1 area joined another" in said
    assert len(rows(tmp_path / "map")) == 4
    assert "of its own" not in imported(picture, tmp_path, "--min-area", 1) and len(rows(tmp_path / "map")) == 6


def test_a_few_colours_without_lines_give_each_area(tmp_path):
    y, x = np.indices((640, 960))
    across, down = (x + y // 9) // 210, (y + x // 11) // 190
    assert "connected area" in imported(Image.fromarray(COLORS[across % 2 + down % 2 * 2]).reduce(4), tmp_path)
    assert len(rows(tmp_path / "map")) == len(np.unique(across * 9 + down))


@pytest.mark.parametrize("name", ["photo.jpg", "outlines.png"])
def test_threads_change_nothing(drawn, tmp_path, name):
    for threads in (1, 5):
        mapbake("import", drawn / name, "-o", tmp_path / str(threads), "--threads", threads)
    assert snapshot(tmp_path / "1") == snapshot(tmp_path / "5")


@pytest.mark.parametrize("name, mode, options", [
    ("a.bmp", "RGB", {}), ("a.gif", "RGB", {"interlace": 1}), ("a.gif", "RGB", {"interlace": 0}), ("a.jpg", "RGB", {}),
    ("a.jpg", "RGB", {"progressive": True}), ("a.jpg", "CMYK", {}), ("a.webp", "RGB", {}),
    ("a.webp", "RGB", {"lossless": True})])
def test_formats(tmp_path, name, mode, options):
    picture = saved(Image.fromarray(COLORS[cells()]).convert(mode), tmp_path / name, **options)
    mapbake("import", picture, "-o", tmp_path / "map", "--strict")
    assert_found(tmp_path / "map", cells())
    assert np.median(np.abs(pixels(tmp_path / "map/provinces.png") - COLORS[cells()].astype(int))) <= 2
    picture.write_bytes(picture.read_bytes()[:picture.stat().st_size * 3 // 4])
    assert re.search("damaged|truncated", mapbake("import", picture, "-o", tmp_path / "cut", status=1).stderr)
    assert not (tmp_path / "cut").exists()


@pytest.mark.parametrize("name, orientation", [*(("a.jpg", n) for n in range(1, 9)), ("a.webp", 6)])
def test_photographs_are_turned_upright(tmp_path, name, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    picture = saved(soft(), tmp_path / name, exif=exif.tobytes())
    mapbake("import", picture, "-o", tmp_path / "map")
    upright = np.array(ImageOps.exif_transpose(Image.open(picture)), int)
    assert (np.abs(pixels(tmp_path / "map/provinces.png") - upright).max(2) < 20).mean() > 0.95


@pytest.mark.parametrize("name", ["a.gif", "a.webp"])
def test_an_animation_gives_its_first_frame(tmp_path, name):
    first = Image.fromarray(COLORS[cells()])
    saved(first, tmp_path / name, save_all=True, append_images=[ImageOps.flip(first)], lossless=True)
    assert "first frame" in mapbake("import", tmp_path / name, "-o", tmp_path / "map").stderr
    assert np.array_equal(pixels(tmp_path / "map/provinces.png"), COLORS[cells()])


def test_exact_colours_come_through_unchanged(tmp_path):
    assert "nothing to clean" in mapbake("import", SAMPLE / "map/provinces.bmp", "-o", tmp_path / "a").stderr
    assert np.array_equal(packed(tmp_path / "a/provinces.png"), packed(SAMPLE / "map/provinces.bmp"))
    picture = np.dstack([COLORS[cells()], np.full((160, 240), 255, np.uint8)])
    picture[:20], picture[90, 90, :3] = 0, 7
    imported(Image.fromarray(picture), tmp_path)
    assert np.array_equal(pixels(tmp_path / "map/provinces.png"), picture)
    assert [row["kind"] for row in rows(tmp_path / "map") if row["color"] == "transparent"] == ["sea"]


def coast():
    """Two sea zones, two provinces, an island and a lake, with a black margin."""
    picture = Image.new("RGB", (400, 240), "#80b0e0")
    draw = ImageDraw.Draw(picture)
    draw.rectangle((160, -5, 340, 245), "white", "black", 2)
    draw.line((0, 120, 340, 120), "black", 2)
    draw.ellipse((50, 30, 100, 80), "white", "black", 2)
    draw.ellipse((230, 160, 254, 184), "#80b0e0", "black", 2)
    draw.rectangle((340, 0, 400, 240), "black")
    return picture


@pytest.mark.parametrize("is_land_transparent", [False, True])
def test_the_table_describes_each_province(tmp_path, is_land_transparent):
    picture = coast()
    if is_land_transparent:
        picture.putalpha(picture.convert("L").point(lambda grey: 0 if grey == 255 else 255))
    assert "3 new provinces taken for water" in imported(picture, tmp_path)
    table, image = {row["id"]: row for row in rows(tmp_path / "map")}, pixels(tmp_path / "map/provinces.png")
    land, sea = ("land", "transparent" if is_land_transparent else "#ffffff"), ("sea", "#80b0e0")
    expected = {(10, 10): sea, (10, 200): sea, (75, 55): land, (200, 50): land, (200, 200): land,
                (242, 172): ("lake", "#80b0e0"), (380, 100): ("wasteland", "#000000")}
    found = [table.pop(id_at(tmp_path / "map", *place)) for place in expected]
    assert [(row["kind"], row["drawn"]) for row in found] == list(expected.values()) and not table
    for row in found:
        inside = (image == list(bytes.fromhex(row["color"][1:]))).all(2)
        assert inside.sum() == int(row["pixels"])
        assert ndimage.distance_transform_edt(inside)[int(row["y"]), int(row["x"])] > 8
    mapbake("bake", tmp_path / "map", "-o", tmp_path / "out", "--strict", "--mode", "drawn")


@pytest.mark.parametrize("options, count", [(["--as", "colors"], 3), (["--as", "outlines"], 7),
                                            (["--min-area", 1000], 6), (["--min-area", 3000], 5)])
def test_options_overrule_the_picture(tmp_path, options, count):
    imported(coast(), tmp_path, *options)
    assert len(rows(tmp_path / "map")) == count


def test_noise_that_hides_borders_is_reported(tmp_path):
    rng = np.random.default_rng(0)
    labels = cells(rng.uniform(0, [240, 160], (60, 2)))
    picture = once(Image.fromarray(rng.integers(100, 122, (60, 3), np.uint8)[labels]), "jpeg", quality=80)
    assert re.search(r"unsure of \d+ .* cannot be relied on", imported(picture, tmp_path))
    assert any(row["doubt"] for row in rows(tmp_path / "map"))
    mapbake("import", tmp_path / "art/drawing.png", "-o", tmp_path / "strict", "--strict", status=1)
    assert not (tmp_path / "strict").exists()


TABLE = "id,color,name,owner\n7,#396F49,A,AAA\n3,#5ECA7E,B,AAA\n9,#835DB3,C,BBB\n4,#A8B820,D,BBB\n"
COUNTRIES = "tag,name,color\nAAA,North,#c04040\nBBB,South,#4060c0\n"


def with_tables(picture, folder):
    saved(picture, folder / "provinces.png")
    (folder / "provinces.csv").write_text(TABLE)
    (folder / "countries.csv").write_text(COUNTRIES)
    return folder


@pytest.mark.parametrize("quality", [None, 70])
def test_a_table_beside_the_picture_gives_the_colours(tmp_path, quality):
    picture = outlined(cells(), fill=COLORS + np.uint8(5 if quality else 0))
    art = with_tables(once(picture, "jpeg", quality=quality) if quality else picture, tmp_path / "art")
    mapbake("import", art, "-o", tmp_path / "map", "--strict")
    assert (pixels(tmp_path / "map/provinces.png") == COLORS[cells()]).all(2).mean() > 0.99
    for old, new in zip(TABLE.splitlines(), (tmp_path / "map/provinces.csv").read_text().splitlines(), strict=True):
        assert new.startswith(old + ",")
    assert (tmp_path / "map/countries.csv").read_text() == COUNTRIES
    mapbake("bake", tmp_path / "map", "-o", tmp_path / "out", "--strict")
    assert {7, 3} in map(set, drawn_truth.neighbors(packed(tmp_path / "out/lookup.png"), 8))


def test_a_table_of_another_map_is_named(tmp_path):
    art = with_tables(outlined(cells()), tmp_path / "art")
    assert "[unused-table]" in mapbake("import", art, "-o", tmp_path / "map").stderr
    assert_found(tmp_path / "map", cells())


def test_a_redraw_keeps_ids_and_edits(tmp_path):
    folder = tmp_path / "map"
    imported(outlined(cells()), tmp_path)
    ids = [id_at(folder, *site) for site in SITES]
    edited = "\ufeffNote; ID ;Color;Kind;X;Y\r\n" + "".join(
        f'"a; {row["id"]}";{row["id"]} ;{row["color"].upper()};Ocean;{row["x"]};{row["y"]}\r\n'
        for row in reversed(rows(folder)))
    (folder / "provinces.csv").write_bytes(edited.encode())
    (folder / "countries.csv").write_text(COUNTRIES)
    before = pixels(folder / "provinces.png")
    assert "1 new, 4 kept" in imported(outlined(cells([*SITES, (0, 0)])), tmp_path, "--strict")
    assert re.fullmatch(re.escape(edited) + r";5;#\w{6};land;\d+;\d+\r\n",
                        (folder / "provinces.csv").read_bytes().decode())
    assert all((pixels(folder / "provinces.png")[y, x] == before[y, x]).all() for x, y in SITES)
    assert (folder / "countries.csv").read_text() == COUNTRIES

    table = (folder / "provinces.csv").read_bytes()
    assert re.search(r"provinces.csv:6: warning: province 5 is not on the map", imported(outlined(cells()), tmp_path))
    assert "0 new, 5 kept" in imported(outlined(cells([*SITES, (0, 0)])), tmp_path, "--strict")
    assert (folder / "provinces.csv").read_bytes() == table and sorted(ids) == list("1234")


@pytest.mark.parametrize("change", ["scaled", "extended"])
def test_ids_survive_a_new_canvas(drawn, tmp_path, change):
    picture, folder = Image.open(drawn / "outlines.png"), tmp_path / "map"
    imported(picture, tmp_path)
    before = rows(folder)
    if change == "scaled":
        imported(picture.resize((1600, 1200), Image.NEAREST), tmp_path, "--strict")
    else:
        imported(ImageOps.expand(ImageOps.expand(picture, 2, "black"), (131, 55, 0, 0), "white"), tmp_path, "--strict")
    for row in before[::7]:
        x, y = int(row["x"]), int(row["y"])
        assert id_at(folder, *((2 * x, 2 * y) if change == "scaled" else (x + 133, y + 57))) == row["id"]


def test_a_colour_keeps_its_row_and_a_row_follows_a_repaint(tmp_path):
    imported(Image.fromarray(COLORS[cells()]), tmp_path)
    ids = [id_at(tmp_path / "map", *site) for site in SITES]
    repainted = COLORS[[1, 0, 2, 5]][cells()]
    messages = imported(Image.fromarray(repainted), tmp_path)
    assert messages.count("warning") == messages.count("[moved-province]") == 2
    assert [id_at(tmp_path / "map", *site) for site in SITES] == [ids[1], ids[0], ids[2], ids[3]]
    assert np.array_equal(pixels(tmp_path / "map/provinces.png"), repainted)


def test_nobodys_painting_is_replaced(tmp_path):
    imported(soft(), tmp_path)
    image = saved(outlined(cells()), tmp_path / "map/provinces.png")
    before = snapshot(tmp_path)
    assert "--force" in mapbake("import", tmp_path / "art/drawing.png", "-o", tmp_path / "map", status=1).stderr
    assert "input" in mapbake("import", image, "-o", tmp_path / "map", "--force", status=2).stderr
    assert snapshot(tmp_path) == before
    assert "0 new, 4 kept" in imported(soft(), tmp_path, "--force")


DRAWINGS = {"soft (anti-aliased) edges": soft, "once a JPEG": lambda: once(soft(), "jpeg"),
            "#000000 lines": lambda: outlined(cells()),
            "#c80000 lines": lambda: outlined(cells(), 5, (200, 0, 0), COLORS)}


@pytest.mark.parametrize("cause", DRAWINGS)
def test_other_tools_stop_at_a_drawing(tmp_path, cause):
    picture = saved(DRAWINGS[cause](), tmp_path / "it's a map.png")
    commands = [("bake", picture, "-o", tmp_path / "out"), ("parse", picture, "-o", tmp_path / "w.json"),
                ("init", picture)]
    for command in commands:
        said = mapbake(*command, status=1).stderr
        assert cause in said and "--as-is" in said
        assert shlex.split(said[said.index("mapbake import"):]) == ["mapbake", "import", str(picture), "-o", "my-map"]
    assert list(tmp_path.iterdir()) == [picture]
    findings = json.loads(mapbake("check", picture, "--format", "json", status=1).stdout)["findings"]
    assert [finding["code"] for finding in findings] == ["drawn-picture"]
    for command in commands:
        mapbake(*command, "--as-is")
    assert len(load_json(tmp_path / "w.json")["provinces"]) == len(np.unique(packed(picture)))
    (tmp_path / "provinces.csv").unlink()
    mapbake("bake", picture, "-o", tmp_path / "out", status=1)
    mapbake("import", picture, "-o", tmp_path / "map")
    assert_found(tmp_path / "map", cells())
    mapbake("bake", tmp_path / "map/provinces.png", "-o", tmp_path / "clean", "--strict")


@pytest.mark.parametrize("cause", ["soft (anti-aliased) edges", "#c80000 lines"])
def test_a_drawing_with_a_table_gets_one_message(tmp_path, cause):
    art = with_tables(DRAWINGS[cause](), tmp_path / "art")
    said = mapbake("bake", art, "-o", tmp_path / "out").stderr
    assert said.count("warning:") == 1 and cause in said and "mapbake import" in said
    findings = json.loads(mapbake("check", art, "--format", "json", status=1).stdout)["findings"]
    assert [finding["code"] for finding in findings] == ["drawn-picture"]


@pytest.mark.parametrize("name", ["a.jpg", "a.gif", "a.webp"])
def test_other_formats_are_sent_to_import(tmp_path, name):
    picture = saved(soft(), tmp_path / name)
    assert f"mapbake import {picture} -o" in mapbake("bake", picture, "-o", tmp_path / "out", status=1).stderr


def test_frayed_and_tiny_provinces_are_no_drawing(tmp_path):
    y, x = np.indices((256, 512)) + np.random.default_rng(0).integers(0, 2, (2, 256, 512))
    for numbers in ((y // 6 * 99 + x // 6) * 0x9E3779, y // 6 * 99 + x // 6, np.arange(256 * 512).reshape(256, 512)):
        picture = Image.fromarray(np.dstack([numbers >> 16, numbers >> 8, numbers]).astype(np.uint8))
        assert "nothing to clean" in imported(picture, tmp_path, "--force")
        mapbake("init", tmp_path / "art/drawing.png", "-o", "-")
        (tmp_path / "map/provinces.csv").unlink()


def test_labels_of_16_bits_stay_apart(tmp_path):
    labels = np.arange(1600).reshape(40, 40) // 8
    picture = saved(Image.fromarray((labels + 200).astype(np.uint16)), tmp_path / "labels.png")
    mapbake("bake", picture, "-o", tmp_path / "out", "--strict")
    assert np.array_equal(packed(tmp_path / "out/lookup.png"), labels + 1)
    mapbake("import", picture, "-o", tmp_path / "map")
    assert_found(tmp_path / "map", labels, 1)


@pytest.mark.parametrize("low_byte, first", [(0, "#102030"), (1, None)])
def test_colours_of_16_bits_change_only_if_they_would_merge(tmp_path, low_byte, first):
    row = b"\0" + struct.pack(">9H", 0x1000, 0x2000, 0x3000, 0x1000 + low_byte, 0x2000, 0x3000, 0x4000, 0, 0)
    chunks = (b"IHDR", struct.pack(">IIBBBBB", 3, 1, 16, 2, 0, 0, 0)), (b"IDAT", zlib.compress(row)), (b"IEND", b"")
    (tmp_path / "provinces.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(png_chunk(*chunk) for chunk in chunks))
    mapbake("init", tmp_path / "provinces.png")
    mapbake("bake", tmp_path, "-o", tmp_path / "out", "--strict")
    assert packed(tmp_path / "out/lookup.png").tolist() == [[1, 1 + low_byte, 2 + low_byte]]
    assert first in (None, rows(tmp_path)[0]["color"])


def test_a_photograph_is_refused_within_a_gigabyte(tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (4000, 6000, 3), np.uint8)
    picture = saved(Image.fromarray(noise), tmp_path / "photo.bmp")
    for tool in ("bake", "init", "import"):
        said = mapbake(tool, picture, "-o", tmp_path / "out", "--threads", 2, status=1,
                       preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (10 ** 9, 10 ** 9))).stderr
        assert "the limit is 2000000" in said


@pytest.mark.parametrize("name", ["diplomacy/map", "diplomacy/original", "feudal-japan/map", "great-war/map",
                                  "caribbean-trade-war/map"])
def test_real_outline_maps(real_maps, tmp_path, name):
    picture = real_maps / f"drawn/outline-{name}.png"
    mapbake("import", picture, "-o", tmp_path, "--strict")
    found = drawn_truth.read(tmp_path / "provinces.png")
    assert drawn_truth.rings(picture.with_name("polygons.txt"), found)["found"] >= 0.99


def test_real_lines_in_alpha_and_a_hopeless_jpeg(real_maps, tmp_path):
    mapbake("import", real_maps / "drawn/outline-paxbot/borders.png", "-o", tmp_path / "a", "--strict")
    truth = drawn_truth.read(real_maps / "drawn/outline-paxbot/provinces.png")
    assert drawn_truth.score(truth, drawn_truth.read(tmp_path / "a/provinces.png"))["pixels"] > 0.99
    said = mapbake("import", real_maps / "drawn/jpeg-hoi4/provinces.jpg", "-o", tmp_path / "b").stderr
    assert "cannot be relied on" in said


def test_no_real_province_image_is_a_drawing(real_maps, tmp_path):
    images = [path for name in ("provinces.png", "provinces.bmp", "locations.png") for path in real_maps.rglob(name)]
    assert {"hoi4-vanilla", "ck3-vanilla", "vic2-vanilla"} <= {path.relative_to(real_maps).parts[0] for path in images}
    assert len(images) > 10
    for number, image in enumerate(images):
        mapbake("init", image, "-o", "-")
        assert "nothing to clean" in mapbake("import", image, "-o", tmp_path / str(number)).stderr, image
