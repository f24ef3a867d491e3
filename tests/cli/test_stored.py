"""Files that each release wrote or read. They must still open, so the folders in tests/stored are never made again."""
import json
import shutil

import numpy as np
import pytest

from support import ROOT, load_json, mapbake, packed, pixels, snapshot


@pytest.fixture(params=sorted((ROOT / "tests/stored").iterdir()), ids=lambda path: path.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


@pytest.mark.parametrize("command", [["lookup", "baked/world.json"], ["bake", "source"]], ids=["world", "tables"])
def test_they_give_the_stored_textures(stored, command):
    mapbake(*command, "-o", "again", "--strict", cwd=stored)
    for name in ("lookup.png", "colormap.png", "regionmap.png", "mask.png"):
        assert np.array_equal(packed(stored / "again" / name), packed(stored / "baked" / name))
    again, baked = (load_json(stored / name / "world.json") for name in ("again", "baked"))
    for part in ("provinces", "countries", "straits", "places"):
        assert again[part] == baked.get(part, [])


@pytest.mark.parametrize("tool", ["composite", "render"])
def test_a_bake_folder_draws_as_it_is_in_a_stored_style(stored, tool):
    before = snapshot(stored / "baked")
    mapbake("bake", "source", "-o", "fresh", "--vector", "--wrap", cwd=stored)
    for folder in ("baked", "fresh"):
        mapbake(tool, folder, "-o", f"{folder}.png", "--style", "style.toml", "--strict", cwd=stored)
    assert snapshot(stored / "baked") == before
    # A later tracer may move the lines a little within their pixels.
    assert np.abs(pixels(stored / "baked.png").astype(int) - pixels(stored / "fresh.png")).mean() < 1


@pytest.mark.parametrize("folder", sorted(ROOT.glob("tests/stored/*/board")), ids=lambda path: path.parent.name)
def test_boards_and_states_give_the_stored_answers(folder):
    answers = load_json(folder / "answers.json")
    dealt = mapbake("hexboard", "-o", "-", "--shape", "atoll.txt", "--table", "deal.csv", "--seed", 3, cwd=folder)
    cells = json.loads(dealt.stdout)["cells"]
    assert " ".join(f"{cell['resource']}:{cell['number']}" for cell in cells) == answers.pop("deal")
    for query, answer in answers.items():
        asked = mapbake("board", "board.json", "--state", "game.json", query, "--player", "red", "--strict", cwd=folder)
        assert json.loads(asked.stdout) == answer
