"""The exports, checked by GDAL, GEOS, Khronos's validator, librsvg and Chromium."""
import json
import os
import shutil
import struct
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage
from shapely.geometry import Point, shape
from shapely.validation import explain_validity

from support import BUILD, SAMPLE, load_json, mapbake, packed, pixels, run, save_labels, smooth_truth

REAL_MAPS = ["eu4-vanilla", "eu4-elderscrolls", "hoi4-tartarus", "vic3-civ", "ck3-gielinor", "imperator-kyth",
             "eu5-avatar", "plain-opengs"]


def valid_shapes(path, width, height):
    shapes = {feature["properties"]["id"]: shape(feature["geometry"]) for feature in load_json(path)["features"]}
    assert [explain_validity(each) for each in shapes.values() if not each.is_valid] == []
    assert sum(each.area for each in shapes.values()) == pytest.approx(width * height, rel=1e-9)
    return shapes


def rasterised(path, width, height):
    raster = path.with_suffix(".tif")
    run("gdal_rasterize", "-q", "-a", "id", "-te", 0, 0, width, height, "-ts", width, height, "-ot", "Int32",
        "-init", -1, "-of", "GTiff", path, raster)
    return pixels(raster)


def assert_valid_glb(path):
    script = """require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync(process.argv[1])))
        .then(report => console.log(JSON.stringify(report.issues)))"""
    issues = json.loads(run("node", "-e", script, path, cwd=BUILD / "node").stdout)
    assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), issues["messages"][:5]


def assert_exports_are_exact(folder, scratch, formats):
    ids = packed(folder / "lookup.png")
    height, width = ids.shape
    for name in formats:
        mapbake("export", folder, "-o", scratch / f"map.{name}")
        if name == "glb":
            assert_valid_glb(scratch / "map.glb")
        else:
            assert np.count_nonzero(rasterised(scratch / f"map.{name}", width, height) != ids) == 0
    valid_shapes(scratch / "map.geojson", width, height)
    return ids


def noise_map(folder, seed):
    """Specks of a few provinces in two countries and a sea, and of one colour that is undefined."""
    random = np.random.default_rng(seed)
    size = random.integers(20, 70, 2)
    labels = (ndimage.gaussian_filter(random.random((7, *size)), (0, seed % 3 * 0.6, seed % 3 * 0.6))).argmax(axis=0)
    rgb = pixels(save_labels(folder / "provinces.png", [range(6)]))[0]
    rows = [f"{i + 1},{r},{g},{b},{'sea' if i == 5 else 'land'},{'AABB  '[i]}" for i, (r, g, b) in enumerate(rgb)]
    (folder / "provinces.csv").write_text("\n".join(["id,r,g,b,kind,owner", *rows]))
    save_labels(folder / "provinces.png", labels)
    mapbake("bake", folder, "-o", folder / "out", "--wrap" if seed % 2 else "--no-wrap")
    return folder / "out"


@pytest.mark.parametrize("seed", range(6))
def test_noise_exports_exactly(tmp_path, seed):
    folder = noise_map(tmp_path, seed)
    ids = assert_exports_are_exact(folder, tmp_path, ["geojson", "topojson", "glb"])
    for tolerance in (0, 1.5, 8):
        mapbake("export", folder, "-o", tmp_path / "p.geojson", "--tolerance", tolerance)
        assert sorted(valid_shapes(tmp_path / "p.geojson", *ids.shape[::-1])) == list(np.unique(ids))
        mapbake("export", folder, "-o", tmp_path / "r.geojson", "--tolerance", tolerance, "--regions")
        valid_shapes(tmp_path / "r.geojson", *ids.shape[::-1])


def test_the_sample_exports_exactly(baked, tmp_path):
    ids = assert_exports_are_exact(baked, tmp_path, ["geojson", "topojson", "glb"])
    provinces = {province["id"]: province for province in load_json(baked / "world.json")["provinces"]}
    for feature in load_json(tmp_path / "map.geojson")["features"]:
        found = feature["properties"]
        assert all(found[key] == provinces[found["id"]][key] for key in ("name", "kind", "owner"))
    for name in ("regions.geojson", "regions.topojson"):
        mapbake("export", baked, "-o", tmp_path / name, "--regions")
        regions = packed(baked / "regionmap.png").ravel()
        found = rasterised(tmp_path / name, 1600, 800)
        assert np.array_equal(regions[found], regions[ids]) and len(np.unique(found)) == len(np.unique(regions[ids]))


@pytest.mark.parametrize("name", REAL_MAPS)
def test_real_maps_export_exactly(real_bake, tmp_path, name):
    assert_exports_are_exact(real_bake(name), tmp_path, ["geojson", "glb"])


def test_a_real_map_with_a_tolerance(real_bake, tmp_path):
    folder = real_bake("eu4-vanilla")
    for name in ("map.svg", "map.geojson"):
        mapbake("export", folder, "-o", tmp_path / name, "--tolerance", 1.5)
    assert len(valid_shapes(tmp_path / "map.geojson", 5632, 2048)) == len(np.unique(packed(folder / "lookup.png")))
    assert (tmp_path / "map.svg").stat().st_size < 2_600_000


def test_render_scores_3_db_above_ffmpegs_hqx(tmp_path):
    leads = []
    for seed in (11, 12, 13, 14):
        smooth_truth("make", seed, tmp_path)
        mapbake("bake", tmp_path / "provinces.png", "-o", tmp_path, "--vector", "--style", "flat", "--scale", 4)
        score = json.loads(smooth_truth("score", tmp_path, tmp_path / "map@4x.png"))
        leads.append(score["image"] - score["ffmpeg_hqx"])
    assert np.mean(leads) >= 3


@pytest.mark.parametrize("style", ["political", "atlas", "outline", "flat"])
def test_the_svg_looks_like_render_in_librsvg_and_chromium(tmp_path, style):
    mapbake("generate", "-o", tmp_path / "world", "--width", 300, "--height", 160, "--provinces", 60)
    mapbake("bake", tmp_path / "world", "-o", tmp_path, "--vector", "--scale", 4, "--style", style,
            "--date", "1600.1.1")
    run("rsvg-convert", "--zoom", 4, "-o", tmp_path / "rsvg.png", tmp_path / "map.svg")
    run("chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
        "--disable-background-networking", "--disable-component-update", f"--user-data-dir={tmp_path}/profile",
        *(["--no-sandbox"] if os.geteuid() == 0 else []), "--hide-scrollbars", "--force-device-scale-factor=4",
        "--window-size=600,400", f"--screenshot={tmp_path}/chromium.png", (tmp_path / "map.svg").as_uri())
    ours, rsvg, chromium = (np.array(Image.open(tmp_path / name).convert("RGB"), int)[:640, :1200]
                            for name in ("map@4x.png", "rsvg.png", "chromium.png"))
    for a, b in ((rsvg, chromium), (rsvg, ours)):
        difference = np.abs(a - b).max(axis=2)
        assert difference.mean() < 3 and (difference > 64).mean() < 0.003


def test_names_stay_text(tmp_path):
    name, owner = 'A <b>&amp; "c" ]]>\x01', 'x"><script/> y'
    mapbake("init", save_labels(tmp_path / "provinces.png", [[1, 2]]))
    table = (tmp_path / "provinces.csv").read_text()
    cells = ',"%s",land,"%s",' % (name.replace('"', '""'), owner.replace('"', '""'))
    (tmp_path / "provinces.csv").write_text(table.replace(",,land,,", cells, 1))
    mapbake("bake", tmp_path, "-o", tmp_path / "out", "--vector")
    svg = ElementTree.parse(tmp_path / "out/map.svg")
    assert svg.find(".//*[@id='province-1']")[0].text == name.replace("\x01", " ")
    assert svg.find(".//*[@id='regions']")[0].get("class") == "land region-x_22_3e_3cscript_2f_3e_20y"
    mapbake("export", tmp_path / "out", "-o", tmp_path / "map.geojson")
    properties = load_json(tmp_path / "map.geojson")["features"][0]["properties"]
    assert (properties["name"], properties["owner"]) == (name, owner)


def test_the_meshes_carry_their_ids(baked, tmp_path):
    mapbake("export", baked, "-o", tmp_path / "map.glb")
    data = (tmp_path / "map.glb").read_bytes()
    size, = struct.unpack_from("<I", data, 12)
    gltf, ids = json.loads(data[20:20 + size]), packed(baked / "lookup.png")

    def read(accessor, kind, columns):
        view = gltf["bufferViews"][gltf["accessors"][accessor]["bufferView"]]
        return np.frombuffer(data, kind, view["byteLength"] // 4, 28 + size + view["byteOffset"]).reshape(-1, columns)

    def id_at(positions):
        return ids[positions[:, 2].astype(int).clip(0, 799), np.floor(positions[:, 0]).astype(int) % 1600]

    fills, = gltf["meshes"][0]["primitives"]
    triangles = read(fills["indices"], np.uint32, 3)
    corners = read(fills["attributes"]["POSITION"], np.float32, 3)[triangles].astype(float)
    upwards = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 1] / 2
    areas = np.bincount(read(fills["attributes"]["TEXCOORD_1"], np.float32, 2)[triangles[:, 0], 0].astype(int), upwards)
    counts = np.bincount(ids.ravel())
    assert upwards.sum() == pytest.approx(ids.size) and (np.abs(areas - counts) < 3 + 0.1 * counts).all()

    for ribbons in gltf["meshes"][1]["primitives"]:
        positions, uv, sides = (read(ribbons["attributes"][name], np.float32, columns)
                                for name, columns in (("POSITION", 3), ("TEXCOORD_0", 2), ("TEXCOORD_1", 2)))
        own_side = sides[np.arange(len(uv)), uv[:, 1].astype(int)]
        assert (id_at(positions) == own_side).mean() > 0.7 and uv[:, 0].max() > 20


@pytest.mark.parametrize("tolerance", [0, 4])
def test_the_graph(baked, tmp_path, tolerance):
    for name in ("graph.json", "map.geojson"):
        mapbake("export", baked, "-o", tmp_path / name, "--tolerance", tolerance)
    graph, ids = load_json(tmp_path / "graph.json"), packed(baked / "lookup.png")
    shapes, boxes = valid_shapes(tmp_path / "map.geojson", 1600, 800), ndimage.find_objects(ids)
    pairs = np.concatenate([np.stack([ids, np.roll(ids, 1, 1)], -1).reshape(-1, 2),
                            np.stack([ids[1:], ids[:-1]], -1).reshape(-1, 2)])
    touching = {frozenset(pair) for pair in pairs[pairs[:, 0] != pairs[:, 1]].tolist()}
    assert {frozenset((cell["id"], other)) for cell in graph["cells"] for other in cell["neighbors"]} == touching
    for cell in graph["cells"]:
        rows, columns = boxes[cell["id"] - 1]
        own, outline = ids[rows, columns] == cell["id"], shapes[cell["id"]]
        assert cell["bbox"] == [columns.start, rows.start, columns.stop, rows.stop] and cell["area"] == own.sum()
        x, y = cell["anchor"]
        assert outline.contains(Point(x, 800 - y))
        if tolerance == 0 and 0 < columns.start and columns.stop < 1600 and 0 < rows.start and rows.stop < 800:
            depths = ndimage.distance_transform_edt(np.pad(own, 1))
            assert depths[int(y) - rows.start + 1, int(x) - columns.start + 1] > depths.max() - 0.5
            assert sum(border["length"] for border in cell["borders"]) == pytest.approx(outline.length, abs=0.02)
    assert [(s["from"], s["to"]) for s in graph["straits"]] == [
        (s["from"], s["to"]) for s in load_json(baked / "world.json")["straits"]] != []


def test_borders_are_reused_while_they_are_current(tmp_path):
    mapbake("bake", SAMPLE, "-o", tmp_path, "--vector", "--tolerance", 2)
    borders, svg = (tmp_path / "borders.json").read_bytes(), (tmp_path / "map.svg").read_bytes()
    assert Image.open(tmp_path / "map@1x.png").size == (1600, 800)
    mapbake("export", tmp_path, "-o", tmp_path / "again.svg")
    assert (tmp_path / "again.svg").read_bytes() == svg
    mapbake("bake", SAMPLE, "-o", tmp_path, "--vector", "--tolerance", 2, "--date", "1800.1.1", "--mode", "religion")
    assert (tmp_path / "borders.json").read_bytes() == borders

    mapbake("bake", save_labels(tmp_path / "other.png", [[1, 1, 2, 2]]), "-o", tmp_path)
    (tmp_path / "borders.json").write_bytes(borders)
    mapbake("render", tmp_path, "-o", tmp_path / "other@1x.png", "--style", "flat")
    assert np.array_equal(pixels(tmp_path / "other@1x.png"), pixels(tmp_path / "other.png"))
    assert "another lookup's borders" in mapbake("jfa", tmp_path / "lookup.png", "--borders", tmp_path / "borders.json",
                                                 "-o", tmp_path / "field.png", status=1).stderr


def test_render_and_composite_share_their_look(baked, tmp_path):
    (tmp_path / "style.toml").write_text("rivers.enabled = false")
    mapbake("render", baked, "-o", tmp_path / "map.png", "--no-names", "--style", tmp_path / "style.toml")
    assert np.abs(pixels(tmp_path / "map.png").astype(int) - pixels(baked / "map.png")).mean() < 1.5


def test_a_field_of_curves_is_half_a_pixel_nearer(baked, tmp_path):
    mapbake("trace", baked, "-o", tmp_path / "borders.json")
    mapbake("jfa", baked / "lookup.png", "--regions", baked / "regionmap.png", "--borders", tmp_path / "borders.json",
            "--scale", 3, "-o", tmp_path / "field.png")
    curves, centres = pixels(tmp_path / "field.png")[1::3, 1::3] / 8, pixels(baked / "field-region.png") / 8
    assert np.abs(centres - curves - 0.4)[centres < 31].max() < 1


@pytest.mark.parametrize("command, status, message", [
    ("render . -o a.png --crop 0,700,100,200", 2, "the crop leaves the map, which is 1600x800"),
    ("render . -o a.png --crop 1,2,3", 2, "is not a crop"),
    ("render . -o a.png --scale 250", 2, "the limits are"),
    ("export . -o a.dxf", 2, "must end in .svg"),
    ("render . -o a.svg", 2, "this command writes PNG"),
    ("trace nowhere", 1, "lookup.png: error: cannot open"),
])
def test_bad_requests(baked, command, status, message):
    assert message in mapbake(*command.split(), cwd=baked, status=status).stderr


@pytest.mark.parametrize("old, new, message", [
    ('"from":0,', '"from":99999,', "arcs[0].from must be from 0 to"), ('"rings":[[', '"rings":[[0,', "is not a ring"),
    ('"curves":[[', '"curves":[[1,1],[', "arcs[0]"), ('"faces": [', '"faces": ', "is not valid JSON")])
def test_damaged_borders(baked, tmp_path, old, new, message):
    folder = shutil.copytree(baked, tmp_path / "copy")
    mapbake("trace", folder)
    (folder / "borders.json").write_text((folder / "borders.json").read_text().replace(old, new, 1))
    assert message in mapbake("export", folder, "-o", tmp_path / "map.svg", status=1).stderr


def test_a_world_of_another_date_is_refused(baked, tmp_path):
    folder = shutil.copytree(baked, tmp_path / "copy")
    mapbake("parse", SAMPLE, "-o", folder / "world.json", "--date", "1800.1.1")
    assert "run 'mapbake lookup' again" in mapbake("export", folder, "-o", tmp_path / "a.geojson", status=1).stderr
