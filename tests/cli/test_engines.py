"""The engines' folders and the WebGL page. Their shaders are run in Chromium, and held to `composite` and `render`."""
import base64
import configparser
import csv
import io
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy.spatial import cKDTree

from devtools import Chromium
from support import load_json, mapbake, packed, pixels, png_chunks, run, save_labels, snapshot

HOSTILE = '</script><img src=x onerror="window.hurt=1"> <!-- & {{shader}} é'
WIDE_STYLE = """
gradient = {start = 2, width = 30}
province_line = {width = 2.5, smoothness = 1}
sea_line = {enabled = true}
country_line = {width = 4}
coast_line = {width = 2.5}
"""
CUT_OUT_STYLE = """
fill = {transparent_sea = true}
stripes = {spacing = 10.3, share = 0.3}
wasteland = {strength = 0.9}
"""
# `render` would add names, and a new bake would paint wasteland anew.
BARE_STYLE = "".join(f"{section}.enabled = false\n" for section in ("names", "province_names", "wasteland"))


class Realm:
    """A seeded plain source of rough cells, with specks, ids past 16 bits, and every kind of province."""

    def __init__(self, folder, width=453, height=140, count=110):
        self.folder = folder
        folder.mkdir(exist_ok=True)
        random = np.random.default_rng(width)
        sites = random.random((count, 2)) * (height, width)
        y, x = np.mgrid[:height, :width]
        rough = np.dstack([np.clip(y + 2 * np.sin(x / 3), 0, height), (x + 2 * np.sin(y / 4)) % width])
        labels = cKDTree(sites, boxsize=(9 * height, width)).query(rough)[1]
        labels[random.integers(height, size=12), random.integers(width, size=12)] = random.integers(count, size=12)
        colors = pixels(save_labels(folder / "provinces.png", labels))
        tags = [f"T{tag}" for tag in cKDTree(sites[:7]).query(sites)[1]]
        kinds = random.choice(["land", "sea", "lake", "wasteland"], count, p=[0.72, 0.16, 0.06, 0.06])
        self.rows = {}
        for label in np.unique(labels):
            owner = tags[label] if kinds[label] == "land" and label % 9 else ""
            self.rows[int(label) * 701 + 1] = {
                "color": "#%02x%02x%02x" % tuple(colors[labels == label][0]), "name": f"{HOSTILE}{label}",
                "kind": kinds[label], "owner": owner, "controller": "T3" if owner and label % 7 == 0 else ""}
        # Two countries share a colour, and must still have a border.
        shades = ["#c03030", "#30a040", "#4050c0", "#d0b020", "#a040b0", "#20b0b0", "#20b0b0"]
        self.write("countries.csv", [{"tag": f"T{n}", "name": HOSTILE, "color": c} for n, c in enumerate(shades)])

    def write(self, name, rows):
        with open(self.folder / name, "w", newline="", encoding="utf-8") as file:
            table = csv.DictWriter(file, rows[0])
            table.writeheader()
            table.writerows(rows)

    def bake(self, name, *options, owners={}):
        self.write("provinces.csv", [{"id": id, **row, "owner": owners.get(id, row["owner"])}
                                     for id, row in self.rows.items()])
        mapbake("bake", self.folder, "-o", self.folder / name, *options)
        return self.folder / name


@pytest.fixture(scope="module")
def realm(tmp_path_factory):
    realm = Realm(tmp_path_factory.mktemp("realm"))
    realm.baked = realm.bake("baked", "--wrap")
    return realm


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    browser = Chromium(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


def style_file(folder, text):
    (folder / "style.toml").write_text(text)
    return folder / "style.toml"


def open_page(chromium, folder, page, *options):
    mapbake("export", folder, "-o", page, *options)
    chromium.open(page, 460, 300)
    chromium.run("window.map = await mapbake")


def canvas_now(chromium):
    url = chromium.run("await new Promise(requestAnimationFrame); return map.gl.canvas.toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(url.split(",")[1])))


def draw(chromium, x, y, width, height, zoom=1):
    chromium.run(f"""await new Promise(requestAnimationFrame);
        Object.assign(map.gl.canvas, {{width: {width}, height: {height}}});
        Object.assign(map.view, {{x: {x}, y: {y}, zoom: {zoom}}});
        map.draw()""")
    return canvas_now(chromium)


def difference(a, b):
    """For each pixel, the most that a channel differs, with alpha premultiplied."""
    a, b = (np.array(each.convert("RGBA").convert("RGBa"), int) for each in (a, b))
    return np.abs(a - b).max(axis=2)


def composite(folder, style="political"):
    mapbake("composite", folder, "-o", folder.parent / "expected.png", "--style", style)
    return Image.open(folder.parent / "expected.png").copy()


@pytest.mark.parametrize("style, bake, export, rounding", [
    ("outline", [], [], 2),
    (CUT_OUT_STYLE, ["--wrap"], [], 2),
    ("flat", ["--mode", "province"], [], 0),
    (WIDE_STYLE, ["--wrap", "--radius", 20], ["--max-texture", 400], 4)], ids=["outline", "cut-out", "flat", "wide"])
def test_the_page_draws_what_composite_does(chromium, realm, tmp_path, style, bake, export, rounding):
    folder = realm.bake(tmp_path.name, *bake)
    if style == WIDE_STYLE:
        for field, options in (("region", ["--regions", folder / "regionmap.png"]), ("province", [])):
            mapbake("jfa", folder / "lookup.png", "-o", folder / f"field-{field}.png", "--bits", 16, *options, *bake)
    style = style_file(tmp_path, style) if "=" in style else style
    open_page(chromium, folder, tmp_path / "preview.html", "--style", style, *export)
    assert difference(draw(chromium, 0, 0, 453, 140), composite(folder, style)).max() <= rounding


def test_a_map_wider_than_the_largest_texture_has_no_seams(chromium, tmp_path):
    folder = Realm(tmp_path, width=4099, height=21, count=250).bake("baked", "--wrap")
    open_page(chromium, folder, tmp_path / "preview.html", "--max-texture", 4096)
    assert chromium.run("return map.info.tiles.length") == 2
    expected = Image.fromarray(np.roll(np.array(composite(folder)), -1000, axis=1))
    assert difference(draw(chromium, 1000, 0, 4099, 21), expected).max() <= 2


def test_the_page_of_a_real_map(chromium, real_bake, tmp_path):
    folder = shutil.copytree(real_bake("eu4-vanilla"), tmp_path / "baked")
    open_page(chromium, folder, tmp_path / "preview.html")
    expected = composite(folder).crop((2700, 400, 3100, 700))
    assert difference(draw(chromium, 2700, 400, 400, 300), expected).max() <= 2


class TestThePage:
    @pytest.fixture(scope="class", autouse=True)
    def style(self, chromium, realm):
        """Also opens the page, once for all of these tests."""
        style = style_file(realm.folder, BARE_STYLE)
        open_page(chromium, realm.baked, realm.folder / "preview.html", "--max-texture", 400, "--style", style)
        return style

    def test_needs_no_other_file(self, chromium):
        assert [event["type"] for event in chromium.events_of("Network.requestWillBeSent")] == ["Document"]
        assert chromium.events_of("Runtime.exceptionThrown") == []

    def test_is_smooth_when_zoomed_in(self, chromium, realm, style, tmp_path):
        mapbake("render", realm.baked, "-o", tmp_path / "render.png", "--scale", 8, "--crop", "140,40,60,40",
                "--style", style)
        curves = Image.open(tmp_path / "render.png")
        apart = difference(draw(chromium, 140, 40, 480, 320, zoom=8), curves)
        blocky = composite(realm.baked, style).crop((140, 40, 200, 80)).resize((480, 320), Image.NEAREST)
        assert apart.mean() < 3 and (apart > 64).mean() < min(0.01, (difference(blocky, curves) > 64).mean() / 4)

    def test_is_the_same_map_when_zoomed_out(self, chromium, realm, style):
        smaller = composite(realm.baked, style).crop((0, 0, 452, 140)).reduce(4)
        assert difference(draw(chromium, 0, 0, 113, 35, zoom=0.25), smaller).mean() < 12

    def test_picks_the_right_ids(self, chromium, realm):
        ids = packed(realm.baked / "lookup.png")
        assert ids.max() > 65535
        points = [(x, y) for y in (0, 70, 139) for x in range(0, 453, 4)]
        assert chromium.run(f"return {json.dumps(points)}.map(point => map.provinceAt(...point))") == [
            ids[y, x] for x, y in points]
        assert chromium.run("return [map.provinceAt(-1, 5), map.provinceAt(5, -1), map.provinceAt(5, 140)]") == [
            ids[5, -1], 0, 0]

    def test_pans_zooms_and_names_what_is_under_the_mouse(self, chromium, realm):
        before = draw(chromium, 0, -80, 460, 300)
        chromium.mouse("Pressed", 200, 100, button="left", clickCount=1)
        chromium.mouse("Moved", 170, 90, button="left", buttons=1)
        chromium.mouse("Released", 170, 90, button="left", clickCount=1)
        assert difference(canvas_now(chromium).crop((0, 0, 430, 290)), before.crop((30, 10, 460, 300))).max() == 0
        chromium.mouse("Wheel", 170, 90, deltaX=0, deltaY=-1000)
        assert chromium.run("await new Promise(requestAnimationFrame); return map.view.zoom") > 7
        chromium.mouse("Moved", 173, 93)
        id = packed(realm.baked / "lookup.png")[20, 200]
        assert chromium.run("return element('tip').textContent").split("\n")[:2] == [
            realm.rows[id]["name"], f"Province {id}"]
        assert chromium.run("return [window.hurt, document.images.length]") == [None, 0]

    def test_a_click_gives_the_picture_of_a_new_bake(self, chromium, realm, style):
        ids, before = packed(realm.baked / "lookup.png"), draw(chromium, 0, 0, 460, 300)
        numbers = {region["key"]: region["number"] for region in chromium.run("return map.info.regions")}
        clicks = {ids[y, x]: (x, y) for y in (30, 100) for x in (0, 80, 160, 232, 300, 380)
                  if realm.rows[ids[y, x]]["kind"] == "land" and not realm.rows[ids[y, x]]["controller"]}
        owners = dict(zip(clicks, ["T5", "T6", "", "T0", "T1", "T2"] * 2))
        for id, point in clicks.items():
            chromium.run(f"element('taker').value = {numbers.get(owners[id], 0)}")
            chromium.click(*point)
        after = canvas_now(chromium)
        anew = composite(realm.bake("conquered", "--wrap", owners=owners), style)
        apart = difference(after.crop((0, 0, 453, 140)), anew)
        assert (difference(before, after) > 30).sum() > 2000
        assert apart.max() <= 10 and (apart > 2).mean() < 0.002
        chromium.run("while (!element('undo').disabled) element('undo').click()")
        assert difference(canvas_now(chromium), before).max() == 0

    def test_a_plain_click_hands_land_to_a_rival_and_leaves_water(self, chromium, realm):
        ids = packed(realm.baked / "lookup.png")
        draw(chromium, 0, 0, 460, 300)
        chromium.run("element('taker').value = ''")
        for kind in ("land", "sea"):
            x, id = next((x, id) for x, id in enumerate(ids[60]) if realm.rows[id]["kind"] == kind)
            before = chromium.run(f"return map.regionOf({id})")
            chromium.click(x, 60)
            assert (chromium.run(f"return map.regionOf({id})") not in (before, 0)) == (kind == "land")
        chromium.run("element('undo').click()")

    def test_hatches_a_province(self, chromium, realm):
        ids, before = packed(realm.baked / "lookup.png"), draw(chromium, 0, 0, 453, 140)
        id = next(id for id, row in realm.rows.items() if row["owner"] and not row["controller"])
        chromium.run(f"map.setStripes({id}, [0, 0, 0])")
        changed = difference(draw(chromium, 0, 0, 453, 140), before) > 0
        assert 0.4 < changed[ids == id].mean() < 0.7 and not changed[ids != id].any()
        chromium.run(f"map.setStripes({id}, null)")
        assert difference(draw(chromium, 0, 0, 453, 140), before).max() == 0

    def test_recolours_a_province_and_a_region(self, chromium, realm):
        ids, before = packed(realm.baked / "lookup.png"), draw(chromium, 0, 0, 453, 140)
        held = [id for id, row in realm.rows.items() if row["owner"] == "T1"]
        chromium.run(f"map.setColor({held[0]}, [0, 0, 0])")
        assert ((difference(draw(chromium, 0, 0, 453, 140), before) > 0) == (ids == held[0])).all()
        chromium.run(f"map.clearColor({held[0]}); map.setRegionColor(map.regionOf({held[0]}), [255, 255, 255])")
        changed = difference(draw(chromium, 0, 0, 453, 140), before) > 0
        striped = np.isin(ids, [id for id, row in realm.rows.items() if row["controller"]])
        assert (changed == np.isin(ids, held))[~striped].all()


def export(folder, engine, output, *options, **more):
    return mapbake("export", folder, "--engine", engine, "-o", output, *options, **more)


def draw_as_engine(chromium, output, function, *arguments):
    info, files = load_json(output / "map.json"), {}
    for path in output.glob("*.png"):
        image = Image.open(path).convert("RGBA")
        files[path.name] = {"width": image.width, "height": image.height,
                            "bytes": base64.b64encode(image.tobytes()).decode()}
    (output / "empty.html").touch()
    chromium.open(output / "empty.html", 100, 100)
    harness = (Path(__file__).parent / "engine_shaders.js").read_text()
    data = base64.b64decode(chromium.run(f"{harness}; return {function}(...{json.dumps([*arguments, info, files])})"))
    return Image.fromarray(np.frombuffer(data, np.uint8).reshape(info["height"], -1, 4)[:, :info["width"]])


def test_bevys_shader_runs_in_webgpu_with_the_bindings_of_its_material(chromium, realm, tmp_path):
    export(realm.baked, "bevy", tmp_path, "--max-texture", 400)
    rust = (tmp_path / "map.rs").read_text()
    bindings = re.findall(r"#\[(?:uniform|texture)\((\d+)\)\]\s+(\w+):", rust)
    drawn = draw_as_engine(chromium, tmp_path, "drawWgsl", (tmp_path / "map.wgsl").read_text(), bindings)
    assert difference(drawn, composite(realm.baked)).max() <= 2
    assert "settings.is_srgb = false" in rust
    for tile in load_json(tmp_path / "map.json")["tiles"]:
        assert f'("{tile["suffix"]}", {[*map(float, tile["area"])]}, {[*map(float, tile["frame"])]})' in rust


def test_unitys_shader_compiles_and_draws_the_map_the_right_way_up(chromium, realm, tmp_path):
    export(realm.baked, "unity", tmp_path, "--max-texture", 400)
    program = re.search(r"CGPROGRAM\n(.*)ENDCG", (tmp_path / "map.shader").read_text(), re.S)[1]
    (tmp_path / "map.hlsl").write_text(program)
    (tmp_path / "UnityCG.cginc").write_text("float4 UnityObjectToClipPos(float4 position) { return position; }\n")
    stages = []
    for stage, pragma in (("vert", "vertex"), ("frag", "fragment")):
        run("glslangValidator", "-D", "-V", "-S", stage, "-e", re.search(rf"#pragma {pragma} (\w+)", program)[1],
            "-DUNITY_COLORSPACE_GAMMA", "--auto-map-bindings", "--auto-map-locations", "-o", "map.spv", "map.hlsl",
            cwd=tmp_path)
        stages.append(run("spirv-cross", "--es", "--version", 300, "--glsl-emit-ubo-as-plain-uniforms",
                          "--rename-interface-variable", "out" if stage == "vert" else "in", 0, "passed_uv",
                          tmp_path / "map.spv").stdout)
    assert difference(draw_as_engine(chromium, tmp_path, "drawUnity", *stages), composite(realm.baked)).max() <= 2


def test_unitys_import_settings_keep_ids_and_its_prefab_finds_every_file(realm, tmp_path):
    export(realm.baked, "unity", tmp_path, "--max-texture", 400)
    guids = {re.search(r"^guid: ([0-9a-f]{32})$", meta.read_text(), re.M)[1]: meta.stem
             for meta in tmp_path.glob("*.meta")}
    assets = {path.name for path in tmp_path.glob("[!.]*") if path.suffix != ".meta"}
    assert sorted(guids.values()) == sorted(assets)
    assert {guids[guid] for guid in re.findall(r"guid: (\w+)", (tmp_path / "Map.prefab").read_text())} == (
        assets - {"Map.prefab"})
    for meta in tmp_path.glob("*.png.meta"):
        settings = set(re.findall(r"(\w+): (\d+)\n", meta.read_text()))
        for key in ("sRGBTexture", "enableMipMap", "filterMode", "nPOTScale", "textureCompression",
                    "alphaIsTransparency"):
            assert {value for name, value in settings if name == key} == {"0"}
        assert {value for name, value in settings if name == "maxTextureSize"} == {"16384"}
        assert (("isReadable", "1") in settings) != meta.name.startswith(("field", "nearest"))


def test_godots_import_settings_keep_ids_and_its_shader_is_valid_glsl(realm, tmp_path):
    export(realm.baked, "godot", tmp_path)
    for name in ("lookup.png", "field-region.png"):
        assert (pixels(tmp_path / name) == pixels(realm.baked / name)).all()
    for path in tmp_path.glob("*.png"):
        assert {kind for kind, _ in png_chunks(path)} <= {b"IHDR", b"mbND", b"IDAT", b"IEND"}
        settings = configparser.ConfigParser()
        settings.read_string(Path(f"{path}.import").read_text())
        assert settings["remap"]["importer"] == '"texture"'
        assert settings["params"].items() >= {
            "compress/mode": "0", "detect_3d/compress_to": "0", "process/fix_alpha_border": "false",
            "mipmaps/generate": "false", "process/premult_alpha": "false", "process/size_limit": "0"}.items()
    shader = re.sub(r"shader_type \w+;| : filter_nearest, repeat_disable|varying ", "",
                    (tmp_path / "map.gdshader").read_text())
    (tmp_path / "map.frag").write_text(
        "#version 330\nin vec2 UV; out vec4 COLOR;\n%s\nvoid main() { fragment(); }" % shader)
    run("glslangValidator", tmp_path / "map.frag")


def test_split_textures_fit_and_join_up(baked, tmp_path):
    export(baked, "godot", tmp_path, "--max-texture", 501)
    assert max(max(Image.open(path).size) for path in tmp_path.glob("*.png")) <= 501
    tiles = load_json(tmp_path / "map.json")["tiles"]
    for texture in ("lookup", "field_region"):
        whole = packed(baked / f"{texture.replace('_', '-')}.png")
        for tile in tiles:
            x, y, width, height = tile["frame"]
            assert (packed(tmp_path / tile["textures"][texture]) == np.roll(whole, -x, 1)[y:y + height, :width]).all()
    assert sum(tile["area"][2] * tile["area"][3] for tile in tiles) == whole.size


def test_exports_are_the_same_in_any_folder_and_on_any_threads(realm, tmp_path):
    for folder, threads in (("a", 1), ("é b", 3)):
        for engine in ("godot", "unity", "bevy"):
            export(realm.baked, engine, tmp_path / folder / engine, "--threads", threads, "--max-texture", 400)
        mapbake("export", realm.baked, "-o", tmp_path / folder / "preview.html", "--threads", threads)
    assert snapshot(tmp_path / "a") == snapshot(tmp_path / "é b")


def test_a_second_export_replaces_only_its_own_files(realm, tmp_path):
    output = tmp_path / "map"
    export(realm.baked, "godot", output, "--max-texture", 400, "--depfile", tmp_path / "map.d")
    targets, inputs = (tmp_path / "map.d").read_text().split(":")[:2]
    assert targets == str(output / "map.json") and "field-region.png" in inputs and f"{output}/" not in inputs
    mine = {"notes.txt": b"mine", "colormap.png.import": b"with the editor's uid", "nearest-1-0.png": b"edited",
            "map.gd": (output / "map.gd").read_bytes().replace(b"\n", b"\r\n")}
    for name, content in mine.items():
        (output / name).write_bytes(content)
    written = (output / "regioncolors.png").stat().st_mtime_ns
    export(realm.baked, "godot", output)
    assert {name: (output / name).read_bytes() for name in mine} == mine
    assert sorted(path.name for path in output.glob("*-?-0.*")) == ["nearest-1-0.png", "nearest-1-0.png.import"]
    assert (output / "regioncolors.png").stat().st_mtime_ns == written

    (output / "map.gdshader").write_text("// tuned by hand")
    before = snapshot(output)
    assert "map.gdshader: error: this file was changed" in export(realm.baked, "godot", output, "--style", "outline",
                                                                  status=1).stderr
    assert snapshot(output) == before
    export(realm.baked, "godot", output, "--force")
    assert "shader_type" in (output / "map.gdshader").read_text()


def test_bad_requests_lose_nothing(realm, tmp_path):
    folder = shutil.copytree(realm.baked, tmp_path / "baked")
    (tmp_path / "map.json").write_text("someone's level")
    before = snapshot(tmp_path)
    assert "export did not write this file" in export(folder, "bevy", tmp_path, status=1).stderr
    assert "needed as an input" in export(folder, "bevy", folder, "--force", status=2).stderr
    assert "need a folder" in export(folder, "bevy", tmp_path / "map.json", status=2).stderr
    assert "--max-texture" in export(folder, "bevy", tmp_path / "new", "--max-texture", 100, status=2).stderr
    assert "--regions" in export(folder, "bevy", tmp_path / "new", "--regions", status=2).stderr
    assert "--max-texture" in mapbake("export", folder, "-o", tmp_path / "a.svg", "--max-texture", 512, status=2).stderr
    assert "do not fit" in export(folder, "bevy", tmp_path / "new", "--max-texture", 256, status=2).stderr
    assert "leaves out the style's [relief]" in export(
        folder, "bevy", tmp_path / "new", "--style", style_file(realm.folder, "relief.enabled = true"), "--strict",
        status=1).stderr
    assert snapshot(tmp_path) == before
    shutil.copy(folder / "field-province.png", folder / "field-region.png")
    assert "run 'mapbake jfa' again" in export(folder, "unity", tmp_path / "new", status=1).stderr
    assert not (tmp_path / "new").exists()
