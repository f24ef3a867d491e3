"""Real games and mods, beside what an independent reader found in them."""
import csv
import json
import re

import numpy as np
import pytest

from support import load_json, mapbake, packed, pixels

# The table for imperator-kyth misses the lists that its default.map calls LAKES, in capitals.
CAPITAL_LAKES = {str(n) for a, b in [(6312, 6332), (6334, 6350), (6352, 6355), (6357, 6372), (6374, 6375)]
                 for n in range(a, b + 1)}


@pytest.mark.parametrize("name, date, is_start", [
    ("eu4-vanilla", "1444.11.11", True), ("eu4-vanilla", "1618.5.23", False), ("eu4-vanilla", "1821.1.1", False),
    ("eu4-elderscrolls", "2.1.1", True), ("hoi4-tartarus", "1936.1.1", True), ("vic3-civ", "1836.1.1", True),
    ("imperator-kyth", "450.10.1", True)])
def test_kinds_owners_and_colours(real_maps, tmp_path, name, date, is_start):
    mapbake("parse", real_maps / name, "-o", tmp_path / "world.json", *([] if is_start else ["--date", date]))
    world = load_json(tmp_path / "world.json")
    assert world["date"] == date
    colors = {c["tag"]: "#%02x%02x%02x" % tuple(c["color"]) for c in world["countries"] if c["color"]}
    if name == "hoi4-tartarus":
        assert colors["ADM"] == "#8a3e19"
        colors = {}  # its table has none
    found = {p["key"]: [p["kind"], p["owner"] or "", colors.get(p["owner"], "")] for p in world["provinces"]}
    with open(real_maps / f"expected/{name}@{date}.tsv", newline="") as table:
        expected = {key: rest for key, *rest in list(csv.reader(table, delimiter="\t"))[1:]}
    if name == "imperator-kyth":
        # The table also counts rivers and wasteland as land.
        settings = re.sub("#.*", "", (real_maps / name / "map_data/default.map").read_text(encoding="utf-8"))
        for kind, keys in [("wasteland", "wasteland|impassable_terrain|uninhabitable"), ("sea", "river_provinces")]:
            for key in listed(settings, keys):
                if expected[key][0] in ("land", "wasteland"):
                    expected[key][0] = kind
        for key in CAPITAL_LAKES:
            expected[key][0] = "lake"
    assert found == expected


def listed(settings, keys):
    for form, body in re.findall(rf"(?:{keys})\s*=\s*(LIST|RANGE)\s*{{(.*?)}}", settings, re.DOTALL):
        ids = [int(word) for word in body.split()]
        yield from map(str, ids if form == "LIST" else range(ids[0], ids[1] + 1))


@pytest.mark.parametrize("name, provinces, undefined_pixels, errors", [
    ("eu4-vanilla", 4941, 0, set()), ("eu4-elderscrolls", 1821, 0, set()),
    ("hoi4-tartarus", 2200, 0, set()), ("vic3-civ", 17337, 50, {"undefined-color"}),
    ("ck3-gielinor", 2661, 0, set()), ("imperator-kyth", 8566, 0, set()),
    ("eu5-avatar", 10482, 19, {"undefined-color"})])
def test_each_map_bakes_and_is_checked(real_maps, real_bake, name, provinces, undefined_pixels, errors):
    assert len(load_json(real_bake(name) / "world.json")["provinces"]) == provinces
    assert np.count_nonzero(~pixels(real_bake(name) / "lookup.png").any(axis=2)) == undefined_pixels
    report = json.loads(mapbake("check", real_maps / name, "--format", "json", status=int(bool(errors))).stdout)
    assert {finding["code"] for finding in report["findings"] if finding["severity"] == "error"} == errors


def test_the_owners_of_the_maps_that_have_no_table(real_bake):
    ck3 = load_json(real_bake("ck3-gielinor") / "world.json")
    vassal = ck3["provinces"][299]
    assert (ck3["date"], vassal["county"], vassal["owner"]) == ("587.3.22", "c_81", "d_river_coast_company")
    eu5 = load_json(real_bake("eu5-avatar") / "world.json")
    assert {p["key"]: p["owner"] for p in eu5["provinces"] if p["owner"]} == {"caldera_harbour": "FIR",
                                                                              "caldera_city": "FIR"}


def test_a_thousand_owners_change_in_one_edit(real_maps, tmp_path):
    def owners(*sources):
        mapbake("parse", *sources, "--date", "1600.1.1", "-o", tmp_path / "world.json")
        return {p["key"]: p["owner"] for p in load_json(tmp_path / "world.json")["provinces"] if p["kind"] == "land"}
    base = real_maps / "eu4-vanilla"
    before = owners(base)
    chosen = list(before)[::4]
    mapbake("edit", base, *[f"--owner={key}=ULM" for key in chosen], "--date", "1600.1.1", "-o", tmp_path / "mod")
    assert owners(base, tmp_path / "mod") == {**before, **dict.fromkeys(chosen, "ULM")}


def test_the_vanilla_lookup(real_maps, real_bake):
    assert np.array_equal(packed(real_bake("eu4-vanilla") / "lookup.png"),
                          packed(real_maps / "expected/eu4-vanilla.lookup.png"))


def test_a_large_plain_source(real_maps, real_bake):
    folder = real_bake("plain-opengs")
    world = load_json(folder / "world.json")
    assert len(world["provinces"]) == 33890 and sum(p["owner"] == "FRA" for p in world["provinces"]) == 116
    colors = np.array([0] + [p["color"][0] | p["color"][1] << 8 | p["color"][2] << 16 for p in world["provinces"]])
    assert np.array_equal(colors[packed(folder / "lookup.png")], packed(real_maps / "plain-opengs/provinces.png"))
