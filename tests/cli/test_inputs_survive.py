"""Every tool, with every output aimed at every input. strace says what a tool reads."""
import itertools
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from every_tool import WRITERS, make_inputs, words
from support import BIN, mapbake, run, snapshot

STYLED = {"bake", "lookup", "composite", "render", "svg", "html", "godot", "unity", "bevy", "tiles", "frames",
          "animation"}
COMMANDS = {
    **{name: words(name, varied=False) + ["--style", "style.toml"] * (name in STYLED) for name in WRITERS},
    "regions": "jfa baked/lookup.png --regions baked/regionmap.png --borders baked/borders.json -o out/a.png".split(),
    "join": "parse source --join table.csv -o out/world.json".split(),
    "deal": "hexboard -o out --shape shape.txt".split(),
    "check": "check source --picture out/faults.png".split(),
    "explain": "explain source --province 1".split(),
}
READING_NOTHING = {"hexboard", "generate"}
every_folder_writer = pytest.mark.parametrize("name", [name for name, command in COMMANDS.items()
                                                       if "out" in command and name not in READING_NOTHING])


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = make_inputs(tmp_path_factory.mktemp("inputs"), "--width", 128, "--height", 64)
    shutil.copy(folder / "baked/mask.png", folder / "texture.png")
    (folder / "style.toml").write_text("terrain = { enabled = true, image = 'texture.png' }")
    (folder / "table.csv").write_text("id,people\n1,5\n")
    (folder / "shape.txt").write_text("##\n##\n")
    return folder


@pytest.fixture
def work(inputs, tmp_path):
    """The bake folder has moved, with its sources."""
    return shutil.copytree(inputs, tmp_path / "work")


def files_read(work, command):
    """One of each kind in each folder of a game, which has many alike. The outputs are left in out/."""
    run("strace", "-f", "-y", "-e", "trace=openat", "-o", work.parent / "calls", BIN / "mapbake", *command,
        "--threads", 1, cwd=work)
    opened = {Path(name) for name in re.findall(r"O_RDONLY.* = \d+<(.*)>$", (work.parent / "calls").read_text(), re.M)}
    read = sorted(path.relative_to(work) for path in opened if path.is_relative_to(work) and path.is_file())
    return list({(path.parent, path.suffix) if path.parts[0] == "source" else path: path
                 for path in read if path.parts[0] != "out"}.values())


def inputs_of(work, command):
    """A tool that reads a bake folder must also spare the sources of that bake."""
    read = files_read(work, command)
    if any(path.parts[0] == "baked" for path in read):
        read += [Path("source/map/provinces.bmp"), Path("source/map/definition.csv")]
    return read


def attempt(work, command, spared):
    before = {path: (work / path).read_bytes() for path in spared}
    result = subprocess.run([BIN / "mapbake", *command], cwd=work, capture_output=True, text=True, timeout=120)
    assert {path: (work / path).read_bytes() for path in spared} == before, command
    assert result.returncode in (0, 1, 2), (command, result.stderr)
    return result


def clear_outputs(work):
    for folder in (work / "out", work / "rules"):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()


@pytest.mark.parametrize("name", COMMANDS)
def test_a_named_output(work, name):
    command = [*COMMANDS[name], "--depfile", "rules/rule.d"]
    spared = inputs_of(work, command)
    assert spared or name in READING_NOTHING
    places = [place for place, word in enumerate(command) if word.startswith(("out/", "rules/"))]
    detours = itertools.cycle(["{}", "linked/{}", "out/new/../../{}", f"{work}/./{{}}"])
    (work / "linked").symlink_to(".")
    for place, path in itertools.product(places, spared):
        # Extending a table is what init is for, and it refuses a file that is none.
        if name == "init" and path.suffix == ".csv" and command[place - 1] == "-o":
            continue
        status = (1, 2) if name == "init" else (2,)
        clear_outputs(work)
        aimed = [*command[:place], next(detours).format(path), *command[place + 1:]]
        assert attempt(work, aimed, spared).returncode in status, aimed

        # A link has the name of a fitting file, so nothing but the guard can refuse it.
        clear_outputs(work)
        (work / command[place]).symlink_to(work / path)
        result = attempt(work, command, spared)
        assert result.returncode in status and (name == "init" or "needed as an input" in result.stderr), (path, place)
        # A series keeps the pictures that it finished, to go on from.
        assert name in ("tiles", "frames", "animation") or all((work / "out" / file).is_symlink()
                                                               for file in snapshot(work / "out"))


@pytest.mark.parametrize("link", [os.symlink, os.link])
@every_folder_writer
def test_each_name_in_an_output_folder(work, name, link):
    """Not even --force replaces an input."""
    spared = inputs_of(work, COMMANDS[name])
    written = sorted(path for path, data in snapshot(work / "out").items() if data is not False)
    written = list({(path.parent, path.suffix, path.name[:3]): path for path in written}.values())
    for turn in range(max(len(spared), len(written))):
        output, path = work / "out" / written[turn % len(written)], spared[turn % len(spared)]
        clear_outputs(work)
        output.parent.mkdir(parents=True, exist_ok=True)
        link(work / path, output)
        attempt(work, [*COMMANDS[name], "--force"], spared)


@every_folder_writer
def test_an_output_folder_that_holds_inputs(inputs, work, name):
    spared = inputs_of(work, COMMANDS[name])
    for folder in sorted({path.parent for path in spared}):
        attempt(work, [str(folder) if word == "out" else word for word in COMMANDS[name]] + ["--force"], spared)
        shutil.rmtree(work)
        shutil.copytree(inputs, work)


def test_a_source_under_the_name_of_an_output(tmp_path):
    mapbake("hexboard", "-o", tmp_path / "board")
    for name in ("map.png", "lookup.png", "mask.png", "map@2x.png"):
        image = shutil.copy(tmp_path / "board/provinces.png", tmp_path / name)
        before = snapshot(tmp_path)
        result = mapbake("bake", image, "-o", tmp_path, "--scale", 2, "--force", status=2)
        assert "needed as an input" in result.stderr and snapshot(tmp_path) == before
        os.remove(image)
