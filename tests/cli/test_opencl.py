"""OpenCL devices, the cache of compiled programs, and Oclgrind."""
import os

import numpy as np
import pytest
from PIL import Image

from support import BIN, SAMPLE, mapbake, run, save_labels


def test_devices_lists_the_host_and_opencl():
    lines = mapbake("devices").stdout.splitlines()
    assert lines[0].startswith("host\t") and lines[1].startswith("0\t")


def test_everything_works_without_an_opencl_runtime(baked, tmp_path):
    bare = {**os.environ, "OCL_ICD_VENDORS": str(tmp_path)}
    assert len(mapbake("devices", env=bare).stdout.splitlines()) == 1
    mapbake("bake", SAMPLE, "-o", tmp_path / "out", "--scale", 2, env=bare)
    assert (tmp_path / "out/map@2x.png").read_bytes() == (baked / "map@2x.png").read_bytes()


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
                 "--device", "oclgrind", cwd=tmp_path)
    assert result.stdout + result.stderr == ""
    assert (tmp_path / "checked.png").read_bytes() == (tmp_path / "host.png").read_bytes()


def test_oclgrind_survives_several_threads(tmp_path):
    image = save_labels(tmp_path / "tall.png", np.arange(520).reshape(-1, 1) // 50)
    result = run("oclgrind", BIN / "mapbake-jfa", image, "-o", tmp_path / "field.png", "--device", 0, "--threads", 4)
    assert result.stdout + result.stderr == ""
