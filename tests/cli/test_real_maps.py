"""Real games and mods, beside what an independent reader found in them."""
import csv

import numpy as np
import pytest

from support import load_json, mapbake, packed


@pytest.mark.parametrize("name, date, is_start", [
    ("eu4-vanilla", "1444.11.11", True), ("eu4-vanilla", "1618.5.23", False), ("eu4-vanilla", "1821.1.1", False),
    ("eu4-elderscrolls", "2.1.1", True)])
def test_kinds_owners_and_colours(real_maps, tmp_path, name, date, is_start):
    mapbake("parse", real_maps / name, "-o", tmp_path / "world.json", *([] if is_start else ["--date", date]))
    world = load_json(tmp_path / "world.json")
    assert world["date"] == date
    colors = {c["tag"]: "#%02x%02x%02x" % tuple(c["color"]) for c in world["countries"] if c["color"]}
    found = {p["key"]: [p["kind"], p["owner"] or "", colors.get(p["owner"], "")] for p in world["provinces"]}
    with open(real_maps / f"expected/{name}@{date}.tsv", newline="") as table:
        assert found == {key: rest for key, *rest in list(csv.reader(table, delimiter="\t"))[1:]}


def test_the_vanilla_lookup(real_maps, real_bake):
    assert np.array_equal(packed(real_bake("eu4-vanilla") / "lookup.png"),
                          packed(real_maps / "expected/eu4-vanilla.lookup.png"))


def test_a_large_plain_source(real_maps, real_bake):
    folder = real_bake("plain-opengs")
    world = load_json(folder / "world.json")
    assert len(world["provinces"]) == 33890 and sum(p["owner"] == "FRA" for p in world["provinces"]) == 116
    colors = np.array([0] + [p["color"][0] | p["color"][1] << 8 | p["color"][2] << 16 for p in world["provinces"]])
    assert np.array_equal(colors[packed(folder / "lookup.png")], packed(real_maps / "plain-opengs/provinces.png"))
