"""Depfiles, and the samples for Make, CMake and GitHub Actions. The oracles are Make, Ninja and `bake`."""
import os
import re
import shutil
import time

import pytest

from support import BIN, ROOT, SAMPLE, mapbake, run, save_labels

DATES, MODES = ["1444.11.11", "1600.1.1", "1750.1.1"], ["owner", "religion"]
WITH_TOOLS = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}


def change(path, content):
    """Make and Ninja go by dates, which move in ticks."""
    time.sleep(0.02)
    path.write_bytes(content)


@pytest.mark.parametrize("command, target, source", [
    ("bake map -o again", "again/map.png", "map/provinces.png"), ("parse map -o w.json", "w.json", "map/provinces.png"),
    ("init map/provinces.png -o t.csv", "t.csv", "map/provinces.png"), ("check map", "check", "map/provinces.png"),
    ("explain map --pixel 0,0", "explain", "map/provinces.png"), ("devices", "devices", None),
    ("lookup out/world.json -o again", "again/lookup.png", "map/provinces.png"),
    ("jfa out/lookup.png --regions out/regionmap.png -o a.png", "a.png", "out/regionmap.png"),
    ("composite out -o a.png --style s.toml", "a.png", "s.toml"),
    ("upscale out/map.png -o a.png", "a.png", "out/map.png"),
    ("trace out -o b.json", "b.json", "out/lookup.png"), ("render out -o a.png", "a.png", "out/borders.json"),
    ("export out -o a.svg", "a.svg", "out/world.json"),
    ("tiles out -o tiles --max-zoom 0", "tiles/index.html", "out/colormap.png"),
    ("timelapse world -o frames --to 1446.1.1", "frames/frames.csv", "world/map/definition.csv"),
    ("generate -o new --width 256 --height 128 --provinces 40", "new", None)])
def test_make_and_ninja_follow_each_tools_depfile(tmp_path, command, target, source):
    here = tmp_path / "Żółw 地図 (2) #1"
    (here / "map").mkdir(parents=True)
    save_labels(here / "map/provinces.png", [[1] * 9 + [2] * 9] * 9)
    (here / "s.toml").write_text("base = 'flat'")
    mapbake("bake", "map", "-o", "out", "--vector", cwd=here)
    if " world " in command:
        mapbake("generate", "-o", here / "world", "--width", 256, "--height", 128, "--provinces", 40)
    recipe = f"mapbake {command} --depfile t.d && touch {target}"
    (here / "Makefile").write_text(f"{target}:\n\t{recipe}\n-include t.d\n")
    (here / "build.ninja").write_text(f"rule r\n  command = {recipe}\n  depfile = t.d\nbuild {target}: r\n")
    run("ninja", cwd=here, env=WITH_TOOLS)
    assert (here / "t.d").read_text().startswith(f"{target}:")
    run("make", "-q", cwd=here)
    assert "no work to do" in run("ninja", "-n", cwd=here).stdout
    if source:
        change(here / source, (here / source).read_bytes())
        run("make", "-q", cwd=here, status=1)
        assert recipe in run("ninja", "-n", cwd=here).stdout


@pytest.mark.parametrize("name", ["Bob's map", "R&D", "a*b?", "a;b=c|d", "$x:%y\\z", "tab\t(1)"])
def test_make_and_ninja_follow_a_source_of_any_name(tmp_path, name):
    (tmp_path / name).mkdir()
    image = save_labels(tmp_path / name / "provinces.png", [[1, 2]])
    recipe = 'mapbake bake "$$SOURCE" -o out --depfile t.d'
    (tmp_path / "Makefile").write_text(f"out/map.png:\n\t{recipe}\n-include t.d\n")
    (tmp_path / "build.ninja").write_text(f"rule r\n  command = {recipe}\n  depfile = t.d\nbuild out/map.png: r\n")
    run("ninja", cwd=tmp_path, env={**WITH_TOOLS, "SOURCE": name, "MAPBAKE_CACHE": os.environ["MAPBAKE_CACHE"]})
    run("make", "-q", cwd=tmp_path)
    assert "no work to do" in run("ninja", "-n", cwd=tmp_path).stdout
    change(image, image.read_bytes())
    run("make", "-q", cwd=tmp_path, status=1)
    assert "mapbake bake" in run("ninja", "-n", cwd=tmp_path).stdout


def make_batch(game, out):
    """Gives a function that builds the batch and says what it ran."""
    return lambda *more: run("make", "-j4", "-f", ROOT / "samples/Makefile", f"GAME={game}", f"OUT={out}", *more,
                             cwd=game.parent, env=WITH_TOOLS).stdout


def ninja_batch(game, out):
    run("cmake", "-S", ROOT / "samples/cmake", "-B", out.parent, "-G", "Ninja", f"-DGAME={game}", env=WITH_TOOLS)
    return lambda: run("ninja", "-v", "-C", out.parent).stdout


def tools_in(log):
    names = re.findall(r"/mapbake'? (parse|lookup|jfa|composite) ", log)
    return {name: names.count(name) for name in names}


@pytest.mark.parametrize("batch", [make_batch, ninja_batch])
def test_a_batch_shares_its_work_and_follows_its_sources(tmp_path, batch):
    game, out = tmp_path / "mój świat (2)", tmp_path / "géné rée/maps"
    mapbake("generate", "-o", game, "--width", 256, "--height", 128, "--provinces", 40)
    build = batch(game, out)

    def assert_as_baked():
        assert tools_in(build()) == {}
        for date in DATES:
            for mode in MODES:
                mapbake("bake", game, "-o", tmp_path / "baked", "--date", date, "--mode", mode)
                for name in ("map.png", "field-province.png"):
                    assert (out / date / mode / name).read_bytes() == (tmp_path / "baked" / name).read_bytes()

    assert tools_in(build()) == {"parse": 3, "lookup": 6, "jfa": 6 + 1, "composite": 6}
    assert_as_baked()

    history = next(path for path in sorted(game.glob("history/provinces/*")) if b"owner" in path.read_bytes())
    time.sleep(0.02)
    history.unlink()
    assert tools_in(build()) == {"parse": 3, "lookup": 6, "jfa": 6, "composite": 6}
    assert_as_baked()

    image = (game / "map/provinces.bmp").read_bytes()
    change(game / "map/provinces.bmp", image[:-256 * 3 * 50] + image[-256 * 3 * 100:-256 * 3 * 50])
    assert tools_in(build())["jfa"] == 6 + 1
    assert_as_baked()

    (out / DATES[1] / MODES[1] / "regionmap.png").unlink()
    assert tools_in(build()) == {"lookup": 1, "jfa": 1, "composite": 1}


def test_the_makefile_follows_its_variables_and_cleans_up(tmp_path):
    build = make_batch(SAMPLE, tmp_path / "it's out")
    one = ["DATES=1600.1.1", "MODES=owner"]
    build(*one)
    build(*one, "-q")
    assert tools_in(build(*one, "STYLE=flat")) == {"lookup": 1, "jfa": 1, "composite": 1}
    (tmp_path / "a mod").mkdir()
    assert "parse" in tools_in(build(*one, "STYLE=flat", f"MOD={tmp_path / 'a mod'}"))
    build(*one, "clean")
    assert list((tmp_path / "it's out").iterdir()) == []


def test_the_workflows_commands_work(baked, tmp_path):
    workflow = (ROOT / "samples/github/maps.yml").read_text()
    source = re.search(r"SOURCE: (.*)", workflow)[1]
    shutil.copytree(SAMPLE, tmp_path / source)
    check, bake = re.findall(r"run: (mapbake .*)", workflow)
    run("sh", "-c", f"{check} && {bake}", cwd=tmp_path, env={**WITH_TOOLS, "SOURCE": source})
    assert (tmp_path / "baked/map@2x.png").read_bytes() == (baked / "map@2x.png").read_bytes()
