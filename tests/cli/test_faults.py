"""Bad input and a failing system: the right status, a message that names the cause, and no damage."""
import resource
import shutil
import signal
import struct
import subprocess
import time
import zlib
from pathlib import Path

import pytest

from support import BIN, SAMPLE, mapbake, png_chunk, snapshot


@pytest.fixture
def copy(baked, tmp_path):
    return shutil.copytree(baked, tmp_path / "copy")


@pytest.mark.parametrize("options, status, message", [
    (["--scale", "9"], 2, "--scale must be"),
    (["--radius", "0"], 2, "--radius must be a whole number from 1"),
    (["--date", "11/11/1444"], 2, "write the year first"),
    (["--mode", "rain"], 2, "this map's modes are owner, "),
    (["--game", "chess"], 2, "chess"),
    (["--colour"], 2, "unknown option --colour"),
    (["--vector=no"], 2, "--vector takes no value"),
    (["--font", "a.ttf"], 2, "--font needs --vector"),
    (["--threads", "999"], 2, "--threads must be"),
    (["--date"], 2, "--date needs a value"),
    (["--style", "fancy"], 1, "fancy: error: there is no such style file"),
    (["no-such-mod"], 1, "no-such-mod: error: there is no such file or folder"),
    (["--device", "abacus"], 3, "there is no OpenCL device 'abacus'"),
])
def test_a_failed_bake_says_why_once_and_changes_nothing(copy, options, status, message):
    before = snapshot(copy)
    stderr = mapbake("bake", SAMPLE, "-o", copy, "--date", "1600.1.1", *options, status=status).stderr
    assert message in stderr and stderr.count("error:") == 1
    assert snapshot(copy) == before


@pytest.mark.parametrize("command", [
    "bake map.png -o . --as-is", "jfa lookup.png -o lookup.png", "composite . -o colormap.png", "trace . -o world.json",
    "upscale map.png -o ./map.png", "render . -o lookup.png", "export . -o world.json",
    "parse map.png -o map.png --as-is"])
def test_no_input_is_overwritten(copy, command):
    before = snapshot(copy)
    assert "would overwrite" in mapbake(*command.split(), cwd=copy, status=2).stderr
    assert snapshot(copy) == before


def test_an_unknown_command():
    assert "'cook' is not a command" in mapbake("cook", status=2).stderr


@pytest.mark.parametrize("name", ["map/provinces.bmp", "lookup.png"])
def test_a_truncated_image(baked, tmp_path, name):
    data = ((SAMPLE if "bmp" in name else baked) / name).read_bytes()
    (tmp_path / "cut").write_bytes(data[:len(data) // 2])
    assert "cut: error: the file is truncated" in mapbake("bake", tmp_path / "cut", "-o", tmp_path / "out",
                                                          status=1).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("side, message", [(30000, "too short to hold"), (100000, "each side must be from 1 to 32767")])
def test_a_tiny_png_that_claims_a_huge_size(tmp_path, side, message):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n"
                                     + png_chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 1))
                                     + png_chunk(b"IDAT", zlib.compress(bytes(99))) + png_chunk(b"IEND", b""))
    result = mapbake("upscale", tmp_path / "a.png", "-o", tmp_path / "b.png", status=1,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20)))
    assert message in result.stderr


def test_a_full_disk(copy):
    assert "No space left" in mapbake("composite", copy, "-o", "/dev/full", status=3).stderr
    before = snapshot(copy)
    for command in (["bake", SAMPLE, "-o", copy, "--date", "1600.1.1", "--scale", 2],
                    ["upscale", copy / "map.png", "-o", copy / "map@2x.png", "--scale", 3]):
        result = mapbake(*command, status=3,
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20)))
        assert "map@2x.png: error: cannot write this file" in result.stderr
        assert snapshot(copy) == before


def wait_until_written(process, size):
    while int(Path(f"/proc/{process.pid}/io").read_text().split("wchar:")[1].split()[0]) < size:
        time.sleep(0.005)


def test_a_kill_in_mid_write(copy):
    before = snapshot(copy)
    process = subprocess.Popen([BIN / "mapbake-upscale", copy / "map@2x.png", "-o", copy / "map.png", "--scale", "8"])
    wait_until_written(process, 100_000)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    assert {path: data for path, data in snapshot(copy).items() if path.suffix != ".tmp"} == before


@pytest.mark.parametrize("output", [".", "new/deep"])
def test_a_bake_that_is_stopped_cleans_up(copy, output):
    before = snapshot(copy)
    process = subprocess.Popen([BIN / "mapbake", "bake", SAMPLE, "-o", copy / output, "--date", "1600.1.1",
                                "--scale", "8", "--compression", "small"])
    wait_until_written(process, 100_000)
    process.terminate()
    assert process.wait() == -signal.SIGTERM
    assert snapshot(copy) == before


def test_files_from_another_bake_are_refused(copy, tmp_path):
    mapbake("parse", SAMPLE, "--date", "1800.1.1", "-o", copy / "world.json")
    mapbake("lookup", copy / "world.json", "-o", copy)
    assert "field-region.png: error: this file was made for another" in mapbake(
        "composite", copy, "-o", tmp_path / "map.png", status=1).stderr
    mapbake("jfa", copy / "colormap.png", "-o", copy / "field-province.png")
    assert "the field is 256x256 pixels and the lookup is 1600x800" in mapbake(
        "composite", copy, "-o", tmp_path / "map.png", status=1).stderr


@pytest.mark.parametrize("old, new, message", [
    ('"height": 800,', '"height": 800', "world.json:7:10: error: this is not valid JSON"),
    ('"kind":"land"', '"kind":"bog"', "].kind must be land, sea, lake or wasteland"),
    ('"format": 1', '"format": 2', "format is newer than this version"),
    ('"width": 1600', '"width": 1601', "parse it again"),
])
def test_a_bad_world(tmp_path, old, new, message):
    world = tmp_path / "world.json"
    mapbake("parse", SAMPLE, "-o", world)
    world.write_text(world.read_text().replace(old, new, 1))
    assert message in mapbake("lookup", world, "-o", tmp_path / "out", status=1).stderr
    assert not (tmp_path / "out").exists()
