import csv
import json
import xml.etree.ElementTree as ElementTree
from collections import Counter

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from support import ROOT, load_json, mapbake, packed, pixels, run, save_labels, snapshot

SAMPLES = ROOT / "samples/board"
GAME = SAMPLES / "game.json"


@pytest.fixture(scope="module")
def island(tmp_path_factory):
    """The board of the sample game."""
    folder = tmp_path_factory.mktemp("island")
    mapbake("hexboard", "-o", folder, "--seed", 12)
    return folder / "board.json"


def ask(graph, *arguments):
    return json.loads(mapbake("board", graph, "--strict", *arguments).stdout)


def save_json(path, value):
    path.write_text(json.dumps(value))
    return path


@pytest.mark.parametrize("options", [
    ["--rings", 3, "--hex-size", 20, "--sea"],
    ["--rectangle", "5x4", "--orientation", "flat", "--hex-size", 4],
    ["--shape", SAMPLES / "atoll.txt", "--table", SAMPLES / "deal.csv", "--hex-size", 16.5]])
def test_a_baked_board_traces_back_to_its_graph(tmp_path, options):
    mapbake("hexboard", "-o", tmp_path, *options)
    mapbake("check", tmp_path, "--strict")
    mapbake("bake", tmp_path, "-o", tmp_path / "out", "--mode", "resource", "--vector", "--strict")
    mapbake("export", tmp_path / "out", "-o", tmp_path / "graph.json")
    cells = load_json(tmp_path / "board.json")["cells"]
    *traced, water = load_json(tmp_path / "graph.json")["cells"]
    assert [(cell["id"], cell["kind"], [n for n in cell["neighbors"] if n != water["id"]]) for cell in traced] == [
        (cell["id"], cell["kind"], cell["neighbors"]) for cell in cells]
    ids, regions = packed(tmp_path / "out/lookup.png"), packed(tmp_path / "out/regionmap.png")[0]
    assert all(ids[int(cell["center"][1]), int(cell["center"][0])] == cell["id"] for cell in cells)
    pairs = {(cell["resource"], regions[cell["id"]]) for cell in cells}
    assert len(pairs) == len(dict(pairs)) == len({region for _, region in pairs}) > 4


def test_a_seed_gives_the_same_files_with_any_threads(tmp_path):
    for threads in (1, 3):
        mapbake("hexboard", "-o", tmp_path / str(threads), "--rings", 9, "--seed", 2 ** 40, "--threads", threads)
    assert snapshot(tmp_path / "1") == snapshot(tmp_path / "3")
    assert mapbake("hexboard", "-o", "-", "--rings", 9, "--seed", 2 ** 40).stdout == (
        tmp_path / "1/board.json").read_text()


def test_hexboard_replaces_only_its_own_files(tmp_path):
    for rings in (1, 2):
        mapbake("hexboard", "-o", tmp_path, "--rings", rings, "--table", SAMPLES / "deal.csv",
                "--depfile", tmp_path / "rule.d")
    assert (tmp_path / "rule.d").read_text().split(":")[1].split() == ["\\", *[str(SAMPLES / "deal.csv")] * 2]
    with open(tmp_path / "provinces.csv", "a") as table:
        table.write("99,#010203,Mine\n")
    before = snapshot(tmp_path)
    refusal = mapbake("hexboard", "-o", tmp_path, status=1)
    assert "provinces.csv: error: this file was changed after hexboard" in refusal.stderr
    assert snapshot(tmp_path) == before
    mapbake("hexboard", "-o", tmp_path, "--force")
    assert "Mine" not in (tmp_path / "provinces.csv").read_text()


@pytest.mark.parametrize("options, cause", [
    (["--rings", 601], "from 0 to 600"), (["--rings", 1, "--rectangle", "2x2"], "only one of"),
    (["--rectangle", "8"], "COLUMNSxROWS"), (["--rectangle", "2000x2000"], "the limit is 1100000"),
    (["--rings", 50, "--hex-size", 500], "--hex-size 186 would fit"), (["--seed", "-1"], "--seed must be")])
def test_hexboard_refuses_what_it_cannot_make(tmp_path, options, cause):
    assert cause in mapbake("hexboard", "-o", tmp_path / "out", *options, status=2).stderr
    assert snapshot(tmp_path) == {}


def test_the_sample_game(island):
    assert ask(island, "--state", GAME, "sites", "--player", "red") == {"sites": [4, 5, 11, 13]}
    assert ask(island, "--state", GAME, "roads", "--player", "blue") == {"roads": [8, 9, 27, 28, 61, 62, 70]}
    assert ask(island, "longest-road", "--state", GAME, "--player", "red") == {
        "length": 8, "roads": [7, 5, 4, 3, 2, 1, 13, 15]}
    assert ask(island, "--state", GAME, "yield", "--roll", 8) == {"yield": {"orange": {"ore": 1}, "red": {"grain": 1}}}
    assert ask(island, "--state", GAME, "yield", "--roll", 3) == {"yield": {}}
    assert ask(island, "sites", "--setup") == {"sites": list(range(54))}


def test_board_says_what_is_wrong(island, tmp_path):
    def error(*arguments, status):
        result = mapbake("board", *arguments, status=status)
        assert result.stdout == ""
        return result.stderr
    clash = save_json(tmp_path / "clash.json", {"settlements": {"red": [3]}, "cities": {"blue": [3]}})
    assert "site 3 already has red's settlement" in error(island, "--state", clash, "sites", "--setup", status=1)
    assert "is no graph" in error(GAME, "sites", "--setup", status=1)
    assert "needs --player" in error(island, "--state", GAME, "roads", status=2)
    assert "needs --roll" in error(island, "--state", GAME, "yield", status=2)
    assert "the players are blue, orange, red" in error(island, "--state", GAME, "roads", "--player", "rde", "--strict",
                                                        status=1)
    assert "would overwrite" in error(island, "--state", clash, "sites", "--setup", "-o", clash, status=2)
    assert "would overwrite" in error(island, "--picture", island.with_name("provinces.png"), status=2)
    assert "too small" in error(island, "--picture", tmp_path / "ids.png", "--ids", "--width", 100, status=2)
    graph = load_json(island)
    graph["roads"][5]["sites"][1] = 54
    assert "roads[5].sites[1] is 54, which is no site" in error(save_json(tmp_path / "g.json", graph), "sites",
                                                                "--setup", status=1)


def test_a_search_that_is_too_long_is_refused(tmp_path):
    mapbake("hexboard", "-o", tmp_path, "--rings", 6, "--hex-size", 4)
    state = save_json(tmp_path / "state.json", {"roads": {"red": list(range(420))}})
    result = mapbake("board", tmp_path / "board.json", "--state", state, "longest-road", "--player", "red", status=1)
    assert "limit of 30 million steps" in result.stderr and result.stdout == ""


def test_a_game_on_a_traced_map(baked, tmp_path):
    path = tmp_path / "graph.json"
    mapbake("export", baked, "-o", path)
    graph = load_json(path)
    dry = {cell["id"] for cell in graph["cells"] if cell["kind"] not in ("sea", "lake")}
    sites = [site for site in graph["sites"] if dry & set(site["cells"])]
    assert ask(path, "sites", "--setup")["sites"] == [site["id"] for site in sites] and len(sites) < len(graph["sites"])

    home = next(site for site in sites if len(site["roads"]) == 3 and set(site["cells"]) <= dry)
    state = save_json(tmp_path / "state.json", {"cities": {"red": [home["id"]]}})
    assert ask(path, "--state", state, "roads", "--player", "red")["roads"] == home["roads"]
    rows = [f"{n};r{n % 2};9" for n in dry]
    (tmp_path / "tiles.csv").write_text("\n".join(["ID;Resource;Number", *rows[:9], *map(str.upper, rows[9:])]))
    assert ask(path, "--state", state, "--join", tmp_path / "tiles.csv", "yield", "--roll", 9) == {
        "yield": {"red": Counter(f"r{n % 2}" for n in home["cells"] * 2)}}

    mapbake("board", path, "--picture", tmp_path / "map.png", "--width", 1600)
    is_dark, is_water = pixels(tmp_path / "map.png")[..., 0] < 130, pixels(baked / "mask.png") == 0
    under_coast_line = ndimage.maximum_filter(is_water, 7) != ndimage.minimum_filter(is_water, 7)
    assert np.array_equal(is_dark[~under_coast_line], is_water[~under_coast_line])


def test_a_province_with_a_very_long_border_is_drawn_whole(tmp_path):
    y, x = np.mgrid[:600, :600]
    is_comb = (x >= 20) & (x < 580) & (y >= 20) & (y < 580) & ((x < 30) | ((y + 3 * np.sin(x / 1.5)) % 12 < 6))
    mapbake("bake", save_labels(tmp_path / "comb.png", is_comb), "-o", tmp_path)
    mapbake("export", tmp_path, "-o", tmp_path / "graph.json")
    graph = load_json(tmp_path / "graph.json")
    assert len(graph["roads"][0]["path"][0]) > 2 ** 15
    graph["cells"][0]["resource"], graph["cells"][1]["resource"] = "clay", "wood"
    graph["roads"][0]["length"] = 1  # Lines are then thin.
    mapbake("board", save_json(tmp_path / "graph.json", graph), "--picture", tmp_path / "map.png", "--width", 600)
    colors = pixels(tmp_path / "map.png")
    is_inner = ndimage.maximum_filter(is_comb, 3) == ndimage.minimum_filter(is_comb, 3)
    assert np.array_equal(colors[is_inner], np.where(is_comb[is_inner, None], [63, 130, 83], [201, 111, 70]))


def test_the_picture_marks_the_legal_sites_alone_in_png_and_svg(island, tmp_path):
    board, query = load_json(island), ["--state", GAME, "sites", "--player", "red", "--width", 800]
    mapbake("board", island, "--state", GAME, "--width", 800, "--picture", tmp_path / "plain.png")
    legal = ask(island, *query, "--picture", tmp_path / "marked.png")["sites"]
    marked = pixels(tmp_path / "marked.png").astype(int)
    changed = (marked != pixels(tmp_path / "plain.png")).any(axis=2)
    places = [[int(n * 800 / board["width"]) for n in site["position"]] for site in board["sites"]]
    assert [site for site, (x, y) in enumerate(places) if changed[y - 8:y + 8, x - 8:x + 8].any()] == legal

    mapbake("board", island, *query, "--picture", tmp_path / "marked.svg")
    run("rsvg-convert", "-o", tmp_path / "rsvg.png", tmp_path / "marked.svg")
    difference = np.abs(np.array(Image.open(tmp_path / "rsvg.png").convert("RGB"), int) - marked).max(axis=2)
    assert difference.mean() < 2 and (difference > 64).mean() < 0.002


def test_names_of_players_and_resources_stay_text(tmp_path):
    name = '<b>&"a", \\ é]]>'
    with open(tmp_path / "deal.csv", "w", newline="", encoding="utf-8") as table:
        csv.writer(table).writerows([["kind", "value", "count"], ["resource", name, 1], ["number", 5, 1]])
    mapbake("hexboard", "-o", tmp_path, "--rings", 0, "--table", tmp_path / "deal.csv")
    with open(tmp_path / "provinces.csv", encoding="utf-8") as table:
        assert next(csv.DictReader(table))["resource"] == name
    state = save_json(tmp_path / "state.json", {"cities": {name: [0]}})
    assert ask(tmp_path / "board.json", "--state", state, "yield", "--roll", 5, "--player", name,
               "--picture", tmp_path / "board.svg") == {"yield": {name: {name: 2}}}
    assert [title.text for title in ElementTree.parse(tmp_path / "board.svg").findall(".//{*}title")].count(name) == 2
