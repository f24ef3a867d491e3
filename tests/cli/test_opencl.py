"""OpenCL devices, the cache of compiled programs, and Oclgrind."""
import os
import re
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from support import BIN, BUILD, SAMPLE, mapbake, run, save_labels

needs_oclgrind = pytest.mark.skipif(not shutil.which("oclgrind"), reason="this system has no Oclgrind")


def test_devices_lists_the_host_and_opencl():
    lines = mapbake("devices").stdout.splitlines()
    assert lines[0].startswith("host\t") and lines[1].startswith("0\t")


def test_everything_works_without_an_opencl_runtime(baked, tmp_path):
    bare = {**os.environ, "OCL_ICD_VENDORS": str(tmp_path)}
    assert len(mapbake("devices", env=bare).stdout.splitlines()) == 1
    result = mapbake("bake", SAMPLE, "-o", tmp_path / "out", "--scale", 2, "--verbose", env=bare)
    assert "the kernels run on host" in result.stderr
    assert (tmp_path / "out/map@2x.png").read_bytes() == (baked / "map@2x.png").read_bytes()


def test_everything_works_without_the_icd_loader(baked, tmp_path):
    """An empty file hides the real one, and would stop a program that is linked to it from starting."""
    (tmp_path / "libOpenCL.so.1").touch()
    bare = {**os.environ, "LD_LIBRARY_PATH": str(tmp_path)}
    assert len(mapbake("devices", env=bare).stdout.splitlines()) == 1
    mapbake("bake", SAMPLE, "-o", tmp_path / "out", "--scale", 2, env=bare)
    assert (tmp_path / "out/map@2x.png").read_bytes() == (baked / "map@2x.png").read_bytes()
    refusal = mapbake("composite", baked, "-o", tmp_path / "a.png", "--device", 0, env=bare, status=3)
    assert "there is no OpenCL device '0'" in refusal.stderr


@pytest.mark.parametrize("refused", ["dialect.cl", "flood.cl", "upscale.cl"])
def test_auto_takes_the_host_if_the_gpu_cannot_compile_a_kernel(tmp_path, refused):
    (tmp_path / "old.icd").write_text(f"{BUILD / 'tests/libmapbake-old-gpu.so'}\n")
    old_gpu = {"env": {**os.environ, "OCL_ICD_VENDORS": str(tmp_path), "MOCK_GPU_REFUSES": refused}, "cwd": tmp_path}
    assert "\n0\tgpu\tOld GPU\t" in mapbake("devices", **old_gpu).stdout
    # Enough work for one thread that a GPU is worth starting.
    image = save_labels(tmp_path / "a.png", np.arange(64).reshape(8, 8).repeat(350, 0).repeat(400, 1))
    flood = ["jfa", image, "--method", "jfa", "--radius", 100, "--threads", 1]
    result = mapbake(*flood, "-o", "auto.png", "--verbose", "--strict", **old_gpu)
    assert result.stdout == "refused\n" and "the kernels run on host" in result.stderr
    mapbake(*flood, "-o", "host.png", "--device", "host", cwd=tmp_path)
    assert (tmp_path / "auto.png").read_bytes() == (tmp_path / "host.png").read_bytes()


@pytest.mark.parametrize("device, options, count", [("host", [], 0), ("auto", [], 0), ("host", ["--verbose"], 1),
                                                    ("host", ["--timings"], 1), ("0", [], 1)])
def test_the_device_is_named_once_if_it_is_of_interest(tmp_path, device, options, count):
    names = dict(re.findall(r"^(\w+)\t\w+\t([^\t]+)", mapbake("devices").stdout, re.M))
    image = save_labels(tmp_path / "a.png", [[1, 2]])
    for command in (["bake", image, "-o", tmp_path / "out", "--scale", 2], ["jfa", image, "-o", tmp_path / "b.png"]):
        said = mapbake(*command, "--device", device, *options).stderr
        assert re.findall(": note: the kernels run on (.*)", said) == [names.get(device)] * count
        assert options or len(said.splitlines()) == count


def test_a_missing_device_is_an_error_though_the_folder_is_up_to_date(tmp_path):
    command = ["bake", save_labels(tmp_path / "a.png", [[1, 2]]), "-o", tmp_path / "out"]
    mapbake(*command)
    assert "there is no OpenCL device 'abacus'" in mapbake(*command, "--device", "abacus", status=3).stderr


@pytest.mark.parametrize("tool", ["render {} --scale 1.3", "jfa {}/lookup.png --borders {}/borders.json",
                                  "jfa {}/lookup.png --method jfa", "jfa {}/lookup.png --radius 300"])
def test_the_kernels_that_a_plain_bake_lacks_give_the_same_bytes_too(tmp_path, tool):
    image = save_labels(tmp_path / "a.png", np.random.default_rng(5).integers(0, 6, (9, 14)).repeat(9, 0).repeat(7, 1))
    mapbake("bake", image, "-o", tmp_path / "out", "--vector")
    for device in ("host", "0"):
        mapbake(*tool.format("out", "out").split(), "-o", f"{device}.png", "--device", device, cwd=tmp_path)
    assert (tmp_path / "0.png").read_bytes() == (tmp_path / "host.png").read_bytes()


def test_bakes_side_by_side_fill_one_cache(baked, tmp_path):
    shared = {**os.environ, "MAPBAKE_CACHE": str(tmp_path / "cache")}
    bakes = [subprocess.Popen([BIN / "mapbake", "bake", SAMPLE, "-o", tmp_path / name, "--device", "0", "-q"],
                              env=shared) for name in "abc"]
    assert [process.wait() for process in bakes] == [0, 0, 0]
    assert {(tmp_path / name / "map.png").read_bytes() for name in "abc"} == {(baked / "map.png").read_bytes()}
    entries = {path: path.stat().st_ino for path in (tmp_path / "cache").iterdir()}
    mapbake("bake", SAMPLE, "-o", tmp_path / "d", "--device", 0, env=shared)
    assert len(entries) == 2 and entries == {path: path.stat().st_ino for path in (tmp_path / "cache").iterdir()}


def test_a_cache_that_cannot_be_written_only_costs_time(baked, tmp_path):
    # Permissions do not stop root, but nobody can make a folder inside a file.
    (tmp_path / "file").touch()
    result = mapbake("jfa", baked / "lookup.png", "-o", tmp_path / "field.png", "--wrap", "--device", 0, "--strict",
                     env={**os.environ, "MAPBAKE_CACHE": str(tmp_path / "file/cache")})
    assert "warning" not in result.stderr
    assert (tmp_path / "field.png").read_bytes() == (baked / "field-province.png").read_bytes()


def test_programs_are_cached_and_a_damaged_cache_only_costs_time(baked, tmp_path):
    def field():
        mapbake("jfa", baked / "lookup.png", "-o", tmp_path / "field.png", "--wrap", "--device", 0,
                env={**os.environ, "MAPBAKE_CACHE": str(tmp_path / "cache")})
        assert (tmp_path / "field.png").read_bytes() == (baked / "field-province.png").read_bytes()

    field()
    entry, = (tmp_path / "cache").iterdir()
    first = entry.stat()
    field()
    assert entry.stat().st_ino == first.st_ino
    entry.write_bytes(entry.read_bytes()[:500])
    field()
    assert entry.stat().st_size > 500


@needs_oclgrind
@pytest.mark.parametrize("command", [
    "jfa out/lookup.png --wrap", "jfa out/lookup.png --bits 16 --radius 5", "jfa out/lookup.png --radius 200 --wrap",
    "jfa out/lookup.png --method jfa --radius 9 --wrap", "composite out", "composite out --style wide.toml",
    "upscale out/map.png --scale 3", "upscale out/lookup.png --ids", "upscale alpha.png",
    "render out --scale 1.3", "jfa out/lookup.png --borders out/borders.json --bits 16"])
def test_the_kernels_run_clean_under_oclgrind(tmp_path, command):
    random = np.random.default_rng(3)
    mapbake("bake", save_labels(tmp_path / "a.png", random.integers(0, 4, (3, 5)).repeat(3, 0).repeat(4, 1)[:, :19]),
            "-o", tmp_path / "out", "--vector")
    Image.fromarray(random.integers(0, 2, (5, 7, 4), np.uint8) * 255).save(tmp_path / "alpha.png")
    (tmp_path / "wide.toml").write_text("province_line.width = 4\ncountry_line.width = 5")
    tool, *arguments = command.split()
    mapbake(tool, *arguments, "-o", "host.png", "--device", "host", cwd=tmp_path)
    result = run("oclgrind", "--data-races", "--check-api", BIN / f"mapbake-{tool}", *arguments, "-o", "checked.png",
                 "--device", "oclgrind", "--quiet", cwd=tmp_path)
    assert result.stdout + result.stderr == ""
    assert (tmp_path / "checked.png").read_bytes() == (tmp_path / "host.png").read_bytes()


@needs_oclgrind
def test_oclgrind_survives_several_threads(tmp_path):
    image = save_labels(tmp_path / "tall.png", np.arange(520).reshape(-1, 1) // 50)
    result = run("oclgrind", BIN / "mapbake-jfa", image, "-o", tmp_path / "field.png", "--device", 0, "--threads", 4,
                 "--quiet")
    assert result.stdout + result.stderr == ""
