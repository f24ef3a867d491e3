"""The whole chain on the sample, checked with NumPy, SciPy and Pillow."""
import ctypes
import ctypes.util
import json
import shutil
import zlib

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from support import (BIN, ROOT, SAMPLE, load_json, mapbake, packed, pixels, png_chunks, run, save_labels, smooth_truth,
                     snapshot)

TEXTURES = ["lookup.png", "colormap.png", "regionmap.png", "mask.png", "field-province.png", "field-region.png"]
TOOLS = sorted(path.name.removeprefix("mapbake-") for path in BIN.glob("mapbake-*")
               if not path.name.endswith(("tests", "timer")))


def test_a_bake_writes_exactly_its_files(baked):
    assert {path.name for path in baked.iterdir()} == {
        *TEXTURES, "stripemap.png", "rivermap.png", "heights.png", "world.json", "map.png", "map@2x.png",
        ".mapbake-journal", ".mapbake-baked"}
    run("pngcheck", *baked.glob("*.png"))
    for path in baked.glob("*.png"):
        assert not {kind for kind, _ in png_chunks(path)} & {b"gAMA", b"iCCP", b"sRGB", b"cHRM", b"tRNS"}
    assert Image.open(baked / "map@2x.png").size == (3200, 1600)


def test_the_textures_agree_with_the_world(baked):
    world = load_json(baked / "world.json")
    ids, colors, regions = packed(baked / "lookup.png"), pixels(baked / "colormap.png"), pixels(baked / "regionmap.png")
    assert colors.shape == (256, 256, 4) and regions.shape == (256, 256, 3)
    painted = np.zeros((65536, 3), np.uint8)
    countries = {country["tag"]: country["color"] for country in world["countries"]}
    numbers = set()
    for province in world["provinces"]:
        painted[province["id"]] = province["color"]
        texel = divmod(province["id"], 256)
        assert regions[texel][2] == ["land", "sea", "lake", "wasteland"].index(province["kind"])
        assert (province["owner"] is None) == (tuple(regions[texel][:2]) == (0, 0))
        if province["owner"]:
            assert list(colors[texel]) == [*countries[province["owner"]], 255]
            numbers.add((province["owner"], tuple(regions[texel][:2])))
    assert len(numbers) == len({tag for tag, _ in numbers}) == len({number for _, number in numbers}) > 24
    assert np.array_equal(painted[ids], pixels(baked / world["images"]["provinces"]))
    assert np.array_equal(pixels(baked / "mask.png"), np.isin(regions[..., 2].ravel(), (0, 3))[ids] * 255)


def test_the_region_field_is_scipys_and_wraps(baked):
    labels = np.pad(packed(baked / "regionmap.png").ravel()[packed(baked / "lookup.png")], ((0, 0), (32, 32)), "wrap")
    distances = np.zeros(labels.shape)
    for label in np.unique(labels):
        distances += ndimage.distance_transform_edt(labels == label)
    expected = np.floor(255 * np.minimum(distances[:, 32:-32], 32) / 32 + 0.5)
    assert np.array_equal(pixels(baked / "field-region.png"), expected)
    note = dict(png_chunks(baked / "field-region.png"))[b"tEXt"]
    assert note.startswith(b"mapbake\0field=region radius=32") and b"wrap=1" in note


def libdeflate_size(data):
    library = ctypes.CDLL(ctypes.util.find_library("deflate"))
    library.libdeflate_alloc_compressor.restype = ctypes.c_void_p
    out = ctypes.create_string_buffer(2 * len(data) + 1000)
    return library.libdeflate_zlib_compress(ctypes.c_void_p(library.libdeflate_alloc_compressor(1)),
                                            data, ctypes.c_size_t(len(data)), out, ctypes.c_size_t(len(out)))


def assert_within_the_size_rule(path):
    filtered = zlib.decompress(b"".join(data for kind, data in png_chunks(path) if kind == b"IDAT"))
    image = pixels(path)
    plain = np.pad(image.reshape(len(image), -1), ((0, 0), (1, 0))).tobytes()
    assert path.stat().st_size <= 1.3 * min(libdeflate_size(filtered), libdeflate_size(plain)) + 200, path


def test_no_png_is_much_larger_than_libdeflates(baked, tmp_path):
    mapbake("composite", baked, "-o", tmp_path / "flat.png", "--style", "flat")
    mapbake("composite", baked, "-o", tmp_path / "small.png", "--compression", "small")
    for path in [*baked.glob("*.png"), *tmp_path.iterdir()]:
        assert_within_the_size_rule(path)
    assert (tmp_path / "small.png").stat().st_size < 0.9 * (baked / "map.png").stat().st_size
    assert np.array_equal(pixels(tmp_path / "small.png"), pixels(baked / "map.png"))


def test_no_real_png_is_much_larger_than_libdeflates(real_bake):
    for path in real_bake("eu4-vanilla").glob("*.png"):
        assert_within_the_size_rule(path)


@pytest.mark.parametrize("options", [["--threads", "1"], ["--threads=5"], ["--device", "0"]])
def test_threads_and_devices_give_the_same_bytes(baked, tmp_path, options):
    mapbake("bake", SAMPLE, "-o", tmp_path, "--scale", 2, *options)
    for path in baked.glob("*.png"):
        assert (tmp_path / path.name).read_bytes() == path.read_bytes()


def test_a_bake_folder_works_without_its_sources(tmp_path):
    source, out = tmp_path / "my wörld $x", tmp_path / "it's #1"
    shutil.copytree(SAMPLE, source)
    mapbake("bake", source, "-o", out, "--date", "1700-01-01", "--mode", "Religion", "--radius", 20, "--bits", 16)
    shutil.rmtree(source)
    mapbake("composite", out, "-o", tmp_path / "again.png")
    assert (tmp_path / "again.png").read_bytes() == (out / "map.png").read_bytes()
    assert load_json(out / "world.json")["date"] == "1700.1.1"


def test_a_style_recolours_the_sea_of_an_older_bake(baked, tmp_path):
    mapbake("composite", baked, "-o", tmp_path / "night.png", "--style", ROOT / "samples/styles/night.toml")
    assert list(pixels(tmp_path / "night.png")[0, 0]) == [0x0b, 0x14, 0x24]


def test_the_generator_gives_the_sample(tmp_path):
    mapbake("generate", "-o", tmp_path)
    assert snapshot(tmp_path) == snapshot(SAMPLE)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_upscale_scores_above_ffmpegs_hqx(tmp_path, seed):
    smooth_truth("make", seed, tmp_path)
    mapbake("upscale", tmp_path / "provinces.png", "-o", tmp_path / "up.png", "--scale", 4)
    score = json.loads(smooth_truth("score", tmp_path, tmp_path / "up.png"))
    assert score["image"] > score["ffmpeg_hqx"] + 1


@pytest.mark.parametrize("shape", [(1, 1), (1, 67), (131, 1), (13, 97)])
def test_odd_sizes_bake(tmp_path, shape):
    image = save_labels(tmp_path / "map.png", np.random.default_rng(1).integers(0, 3, shape))
    mapbake("bake", image, "-o", tmp_path / "out", "--scale", 3, "--style", "flat", "--wrap")
    assert np.array_equal(pixels(tmp_path / "out/map.png"), pixels(image))
    assert pixels(tmp_path / "out/map@3x.png").shape == (3 * shape[0], 3 * shape[1], 3)


@pytest.mark.parametrize("tool", TOOLS)
def test_help_ends_with_examples(tool):
    assert mapbake(tool, "--help").stdout.strip().split("\n\n")[-1].startswith("Examples:\n  mapbake ")
    assert "--depfile FILE" in mapbake(tool, "--help").stdout
    assert mapbake(tool, "--version").stdout == mapbake("--version").stdout
    assert f"\n  {tool} " in mapbake("--help").stdout


def test_make_follows_the_depfile(tmp_path):
    source = tmp_path / "my #map"
    source.mkdir()
    save_labels(source / "provinces.png", [[1, 2]])
    (tmp_path / "Makefile").write_text(f"out/map.png:\n\t{BIN}/mapbake bake my*map -o out --depfile map.d\n"
                                       "-include map.d\n")
    run("make", cwd=tmp_path)
    run("make", "-q", cwd=tmp_path)
    mapbake("init", source / "provinces.png")
    run("make", "-q", cwd=tmp_path, status=1)


@pytest.mark.parametrize("target, command", [("out/map.png", "bake . -o out"), ("w.json", "parse . -o w.json")])
def test_make_settles_when_the_outputs_are_in_the_source_folder(tmp_path, target, command):
    save_labels(tmp_path / "provinces.png", [[1, 2]])
    (tmp_path / "Makefile").write_text(f"{target}:\n\t{BIN}/mapbake {command} --depfile map.d\n-include map.d\n")
    run("make", cwd=tmp_path)
    run("make", "-q", cwd=tmp_path)
