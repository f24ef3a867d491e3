"""`timelapse` and `tiles`."""
import os
import pty
import shutil
import signal
import subprocess
import time

import numpy as np
import pytest
from PIL import Image, ImageSequence

from devtools import Chromium
from games import EU4, write
from support import BIN, mapbake, pixels, run, snapshot


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    mapbake("generate", "-o", folder / "source", "--width", 601, "--height", 300, "--provinces", 150, "--seed", 3)
    mapbake("bake", folder / "source", "-o", folder / "out", "--vector")
    return folder


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    chromium = Chromium(tmp_path_factory.mktemp("profile"))
    yield chromium
    chromium.close()


def frames_of(folder):
    """Each frame's file and date."""
    return [line.split(",") for line in (folder / "frames.csv").read_text().splitlines()[1:]]


def check_frames(source, tmp_path, span, mode, look):
    mapbake("timelapse", source, "-o", tmp_path / "frames", *span, *mode, *look, "--no-caption")
    seen = set()
    for name, date in frames_of(tmp_path / "frames"):
        mapbake("bake", source, "-o", tmp_path / "out", "--date", date, *mode)
        mapbake("render", tmp_path / "out", "-o", tmp_path / "fresh.png", *look)
        assert np.array_equal(pixels(tmp_path / "frames" / name), pixels(tmp_path / "fresh.png")), date
        seen.add((tmp_path / "fresh.png").read_bytes())
    return len(seen)


@pytest.mark.parametrize("mode, look", [
    ([], []), ([], ["--style", "atlas", "--crop", "500,20,250,260", "--scale", 3.3]),
    (["--mode", "controller"], ["--transparent-sea", "--scale", 1.5])])
def test_each_frame_equals_the_render_of_a_fresh_bake(world, tmp_path, mode, look):
    assert check_frames(world / "source", tmp_path, ["--from", 1500, "--to", 1740, "--every", "20y"], mode, look) > 5


@pytest.mark.parametrize("name, span, look", [
    ("eu4-vanilla", ["--from", "1617.5.23", "--to", "1620.5.23"], []),
    ("ck3-gielinor", ["--from", "1.1.1", "--to", "600.1.1", "--every", "600y"], ["--crop", "3800,900,1600,1500"])])
def test_so_do_those_of_real_maps(real_maps, tmp_path, name, span, look):
    assert check_frames(real_maps / name, tmp_path, span, [], look) > 1


@pytest.mark.parametrize("options, dates", [
    (["--to", "1446.11.11"], "1444.11.11 1445.11.11 1446.11.11"),
    (["--from", "1500-01-31", "--to", "1500/4/1", "--every", "1 month"], "1500.1.31 1500.2.28 1500.3.31 1500.4.1"),
    (["--from", "1500.12.20", "--to", "1502.2.1", "--every", "400D"], "1500.12.20 1502.1.24 1502.2.1"),
    (["--from", "1500", "--to", "1500"], "1500.1.1")])
def test_the_dates(tmp_path, options, dates):
    mapbake("timelapse", write(tmp_path / "game", EU4), "-o", tmp_path / "frames", *options)
    assert " ".join(date for _, date in frames_of(tmp_path / "frames")) == dates
    assert len(list((tmp_path / "frames").glob("*.png"))) == len(dates.split())


@pytest.mark.parametrize("options, cause", [
    (["--to", "1400"], "before it starts"), (["--to", "1500", "--every", "5"], "not a step"),
    (["--to", "9000", "--every", "1d"], "more than 99999 frames"), (["--to", "1500", "--shard", "0/2"], "K from 1"),
    (["--to", "1500", "--scale", "100"], "the limit is"), (["--to", "1500", "--highlight", "?"], "no country")])
def test_a_wrong_timelapse_is_refused(world, tmp_path, options, cause):
    assert cause in mapbake("timelapse", world / "source", "-o", tmp_path / "frames", *options, status=2).stderr
    assert not (tmp_path / "frames").exists()


@pytest.mark.parametrize("look", [[], ["--transparent-sea"]])
def test_the_animation_has_the_frames_and_their_dates(world, tmp_path, browser, look):
    command = ["timelapse", world / "source", "--to", 1700, "--every", "32y", *look, "-o"]
    mapbake(*command, tmp_path / "frames")
    mapbake(*command, tmp_path / "bare", "--no-caption")
    mapbake(*command, tmp_path / "history.png", "--fps", 4)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bare", "frames", "history.png"]
    frames = [np.array(Image.open(path).convert("RGBA")) for path in sorted((tmp_path / "frames").glob("*.png"))]
    # FFmpeg lays each frame over the last, as a browser does.
    raw = subprocess.run(["ffmpeg", "-v", "error", "-i", tmp_path / "history.png", "-fps_mode", "passthrough", "-f",
                          "rawvideo", "-pix_fmt", "rgba", "-"], check=True, capture_output=True).stdout
    assert np.array_equal(np.frombuffer(raw, np.uint8).reshape(-1, 300, 601, 4), frames)
    durations = [frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(tmp_path / "history.png"))]
    assert durations == [250] * (len(frames) - 1) + [2000]
    captions = [frame[8:30, 8:90, :3].tobytes() for frame in frames]
    assert len(set(captions)) == len(frames)
    assert np.array_equal(frames[3][60:], np.array(Image.open(tmp_path / "bare/frame-00004.png").convert("RGBA"))[60:])

    browser.open(tmp_path / "history.png", 601, 300)
    shots, deadline = set(), time.monotonic() + 60
    while len(shots) < 3 and time.monotonic() < deadline:
        shots.add(browser.call("Page.captureScreenshot")["data"])
    assert len(shots) == 3


def jobs(world):
    timelapse = ["timelapse", world / "source", "--to", 1800, "--every", "25y"]
    return {"frames": timelapse, "history.png": timelapse, "tiles": ["tiles", world / "out"]}


@pytest.mark.parametrize("output", ["frames", "history.png", "tiles"])
def test_shards_under_gnu_parallel_equal_one_run(world, tmp_path, output):
    command = jobs(world)[output]
    mapbake(*command, "-o", tmp_path / "one" / output)
    run("parallel", "--will-cite", "--halt", "now,fail=1", "-q", BIN / "mapbake", *command, "-o",
        tmp_path / "many" / output, "--shard", "{}/3", ":::", 1, 2, 3, env={**os.environ, "HOME": str(tmp_path)})
    if output == "history.png":
        assert "wrote 0 frames" in mapbake(*command, "-o", tmp_path / "many" / output).stderr
    assert snapshot(tmp_path / "many") == snapshot(tmp_path / "one")
    mapbake(*command, "-o", tmp_path / "alone" / output, "--shard", "2/3")
    assert 0 < len(list((tmp_path / "alone").rglob("*.png"))) < 0.6 * max(len(snapshot(tmp_path / "one")), 16)


@pytest.mark.parametrize("output", ["frames", "history.png", "tiles"])
def test_a_killed_run_is_resumed(world, tmp_path, output):
    command = [*jobs(world)[output], *(["--max-zoom", 5] if output == "tiles" else ["--scale", 3])]
    mapbake(*command, "-o", tmp_path / "whole" / output)
    with subprocess.Popen([BIN / "mapbake", *map(str, command), "-o", tmp_path / "cut" / output, "-q"]) as process:
        # It is stopped whenever this looks, so that it cannot finish between a look and the kill.
        while True:
            process.send_signal(signal.SIGSTOP)
            if len(early := list((tmp_path / "cut").rglob("*.png"))) >= 3:
                break
            process.send_signal(signal.SIGCONT)
            time.sleep(0.005)
        process.kill()
    times = {path: path.stat().st_mtime_ns for path in early}
    assert "kept" in mapbake(*command, "-o", tmp_path / "cut" / output).stderr
    assert snapshot(tmp_path / "cut") == snapshot(tmp_path / "whole")
    assert all(path.stat().st_mtime_ns == before for path, before in times.items() if path.exists())


def test_nothing_stale_is_resumed(world, tmp_path):
    source = shutil.copytree(world / "source", tmp_path / "source")
    command = ["timelapse", source, "--every", "50y", "-o"]
    mapbake(*command, tmp_path / "frames", "--to", 1800, "--style", "outline")
    (tmp_path / "frames/frame-00099.png").write_text("mine")
    mapbake(*command, tmp_path / "frames", "--to", 1700)
    history = sorted((source / "history/provinces").iterdir())[5]
    history.write_bytes(history.read_bytes() + b"\n1640.1.1 = { owner = --- }\n1641.1.1 = { controller = --- }\n")
    assert "and kept 4" in mapbake(*command, tmp_path / "frames", "--to", 1700).stderr
    mapbake(*command, tmp_path / "fresh", "--to", 1700)
    (tmp_path / "fresh/frame-00099.png").write_text("mine")
    assert snapshot(tmp_path / "frames") == snapshot(tmp_path / "fresh")


@pytest.mark.parametrize("output, name", [("tiles", "index.html"), ("tiles", "leaflet.js"), ("tiles", "4/0/0.png"),
                                          ("frames", "frames.csv"), ("frames", "frame-00001.png")])
def test_only_force_replaces_a_file_that_something_else_wrote(world, tmp_path, output, name):
    mine = write(tmp_path, {name: np.ones((2, 2)) if name.endswith(".png") else "mine"}) / name
    before = mine.read_bytes()
    assert "give --force" in mapbake(*jobs(world)[output], "-o", tmp_path, status=2).stderr
    assert mine.read_bytes() == before
    mapbake(*jobs(world)[output], "-o", tmp_path, "--force")
    assert mine.read_bytes() != before


def test_tiles_of_a_larger_pyramid_are_removed(world, baked, tmp_path):
    mapbake("tiles", baked, "-o", tmp_path / "again", "--max-zoom", 3)
    for folder in ("again", "fresh"):
        mapbake("tiles", world / "out", "-o", tmp_path / folder, "--max-zoom", 2)
    assert snapshot(tmp_path / "again") == snapshot(tmp_path / "fresh")


def test_progress_shows_on_a_terminal_only(world, tmp_path):
    assert "\r" not in mapbake("tiles", world / "out", "-o", tmp_path / "piped", "--max-zoom", 2).stderr
    for output, noun in (("tiles", b"tiles"), ("frames", b"frames")):
        terminal, its_end = pty.openpty()
        subprocess.run([BIN / "mapbake", *map(str, jobs(world)[output]), "-o", tmp_path / output], stderr=its_end,
                       check=True)
        assert b"########] " in (shown := os.read(terminal, 1 << 16)) and noun in shown
        os.close(terminal)
        os.close(its_end)


@pytest.mark.parametrize("look", [["--style", "atlas"], ["--transparent-sea"]])
def test_the_tiles_are_the_render_of_each_zoom(world, tmp_path, look):
    mapbake("tiles", world / "out", "-o", tmp_path / "tiles", *look)
    assert sorted(path.name for path in (tmp_path / "tiles").iterdir() if path.is_dir()) == list("01234")
    for zoom in range(5):
        mapbake("render", world / "out", "-o", tmp_path / "whole.png", "--scale", 2 ** (zoom - 2), *look)
        whole = np.array(Image.open(tmp_path / "whole.png").convert("RGBA"))
        whole = np.pad(whole, [(0, -side % 256) for side in whole.shape[:2]] + [(0, 0)])
        columns, rows = range(whole.shape[1] // 256), range(whole.shape[0] // 256)
        tiles = [[np.array(Image.open(tmp_path / f"tiles/{zoom}/{x}/{y}.png").convert("RGBA")) for x in columns]
                 for y in rows]
        assert np.array_equal(np.vstack([np.hstack(row) for row in tiles]), whole), zoom
        assert len(list((tmp_path / f"tiles/{zoom}").rglob("*.png"))) == len(columns) * len(rows)


def loaded_zooms(browser):
    """The zooms of the tiles on top of the page, once it is at rest. Leaflet may leave older ones beneath them."""
    return browser.run("""
        const levels = () => [...document.querySelectorAll(".leaflet-tile-container")];
        const tiles = () => [...levels().sort((a, b) => b.style.zIndex - a.style.zIndex)[0].children];
        const zooms = () => [...new Set(tiles().map((tile) => +tile.getAttribute("src").split("/")[0]))];
        const isMoving = () => document.querySelector(".leaflet-zoom-anim, .leaflet-pan-anim");
        for (let calm = 0; calm < 8; await new Promise(requestAnimationFrame)) {
          await new Promise((wake) => setTimeout(wake, 50));
          calm = !isMoving() && tiles().length && tiles().every((tile) => tile.complete) ? calm + 1 : 0;
        }
        return tiles().every((tile) => tile.naturalWidth == 256) ? zooms() : "broken";""")


def test_the_page_pans_and_zooms_offline(baked, tmp_path, browser):
    mapbake("tiles", baked, "-o", tmp_path / "a b", "--max-zoom", 4)
    browser.open(tmp_path / "a b/index.html", 900, 600)
    assert loaded_zooms(browser) == [2]
    browser.click(25, 25)
    assert loaded_zooms(browser) == [3] and browser.run("return location.hash") == "#3/800/400"
    browser.mouse("Pressed", 500, 300, button="left", clickCount=1)
    for x in (450, 400, 400):
        browser.mouse("Moved", x, 300, button="left", buttons=1)
        time.sleep(0.1)
    browser.mouse("Released", 400, 300, button="left", clickCount=1)
    assert loaded_zooms(browser) == [3] and int(browser.run("return location.hash").split("/")[1]) >= 850
    browser.run("""const places = document.getElementById("places");
                   places.selectedIndex = [...places.options].findIndex((option) => option.text == "Vora");
                   places.dispatchEvent(new Event("change"));""")
    assert loaded_zooms(browser) == [4]
    assert all(event["request"]["url"].startswith(("file:", "data:"))
               for event in browser.events_of("Network.requestWillBeSent"))
    assert not browser.events_of("Runtime.exceptionThrown")


def test_names_stay_text_on_the_page(tmp_path, browser):
    hostile = ["</option></select><script>document.title='broken'</script>", "A &amp; \"B\" <img src=x>"]
    rows = "".join(f'{n},{n},0,0,"{name.replace(chr(34), 2 * chr(34))}"\n' for n, name in enumerate(hostile, 1))
    write(tmp_path / "source", {"provinces.png": np.kron([[1, 2]], np.ones((40, 40), int)),
                                "provinces.csv": f"id,r,g,b,faith\n{rows}"})
    mapbake("bake", tmp_path / "source", "-o", tmp_path / "out", "--mode", "faith")
    mapbake("tiles", tmp_path / "out", "-o", tmp_path / "tiles")
    browser.open(tmp_path / "tiles/index.html", 400, 300)
    assert browser.run("return document.title") == "Map"
    for selector in ("#places option:not(:first-child)", "#legend div"):
        shown = browser.run(f'return [...document.querySelectorAll("{selector}")].map((node) => node.textContent)')
        assert sorted(shown) == sorted(hostile)
