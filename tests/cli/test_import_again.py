"""A second `import` into one folder: no row goes to another place."""
import csv
import json
import random

import numpy as np
import pytest
from PIL import Image, ImageOps

from support import mapbake, snapshot
from test_import import COLORS, cells, id_at, imported, outlined, rows, with_tables
from test_import_shapes import box, collection, feature


def square(x, y=0, shrink=0, **properties):
    return feature(box(10 + x, 50 + y, 11 + x - shrink, 51 + y), **properties)


def import_shapes(folder, features):
    (folder / "in.json").write_text(json.dumps(collection(*features)))
    return mapbake("import", folder / "in.json", "-o", folder / "map", "--width", 200).stderr


def edit(folder, change):
    table = [{**row, **change(row)} for row in rows(folder / "map")]
    with open(folder / "map/provinces.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, list(table[0]))
        writer.writeheader()
        writer.writerows(table)


def columns(folder, *headings):
    return [tuple(row[heading] for heading in headings) for row in rows(folder / "map")]


@pytest.mark.parametrize("is_edited", [False, True])
@pytest.mark.parametrize("known_by", ["nothing", "name", "id", "row number", "row number and name"])
def test_rows_stay_with_their_shapes(tmp_path, known_by, is_edited):
    rng = random.Random(known_by)
    spots = list(range(30))
    rng.shuffle(spots)
    present, unused, ids = sorted(spots)[:2], [spot for spot in spots if spot > 1], {}
    for turn in range(5):
        present = rng.sample(present, len(present) - 1) + [unused.pop() for _ in range(3)]
        rng.shuffle(present)
        tax = {spot: str(rng.randrange(3)) for spot in present}
        import_shapes(tmp_path, [
            square(spot % 6, spot // 6, rng.choice([0, 0, 0.1]), spot=spot, tax=tax[spot],
                   name=f"N{spot}" if "name" in known_by else None,
                   id=spot + 1 if known_by == "id" else i + 1 if "row" in known_by else None)
            for i, spot in enumerate(present)])
        table = [row for row in rows(tmp_path / "map") if row["pixels"] != "0"]
        assert [row["kind"] for row in table if not row["spot"]] == ["sea"]
        assert {int(row["spot"]): row["tax"] for row in table if row["spot"]} == tax
        for row in table:
            if row["spot"] in ids:
                assert row["color"] == ids[row["spot"]][1]
                assert row["id"] == ids[row["spot"]][0] or "row" in known_by or (known_by, row["spot"]) == ("id", "")
            assert (row["name"] == f"Mine {row['spot']}") == (is_edited and row["spot"] in ids)
            ids[row["spot"]] = row["id"], row["color"]
        if is_edited:
            edit(tmp_path, lambda row: {"name": f"Mine {row['spot']}"})


@pytest.mark.parametrize("has_record", [True, False])
def test_the_sea_gives_up_its_id_and_unedited_cells_follow(tmp_path, has_record):
    import_shapes(tmp_path, [square(i, id=i + 1, name=name, owner="X") for i, name in enumerate("AB")])
    edit(tmp_path, lambda row: {"name": row["name"].replace("A", "Alpha")})
    if not has_record:
        (tmp_path / "map/.mapbake-import").write_text('"')
    messages = import_shapes(tmp_path, [square(i, id=i + 1, name="ABC"[i], owner="XYY"[i]) for i in range(3)])
    assert columns(tmp_path, "id", "name", "kind", "owner") == [
        ("1", "Alpha", "land", "X"), ("2", "B", "land", "Y" if has_record else "X"), ("4", "Sea", "sea", ""),
        ("3", "C", "land", "Y")]
    assert "province 3 (Sea) is now 4" in messages
    assert ("1 cell kept as edited" if has_record else "2 cells kept, and not as imported") in messages


def test_a_name_that_moves_is_reported(tmp_path):
    import_shapes(tmp_path, [square(0, name="A"), square(1, name="B")])
    messages = import_shapes(tmp_path, [square(5, name="A"), square(1, name="B")])
    assert messages.count("[moved-province]") == 1 and "province 1 (A) keeps its row" in messages


def test_owners_ignore_letter_case(tmp_path):
    import_shapes(tmp_path, [square(0, owner="France"), square(1, owner="france")])
    assert columns(tmp_path, "owner") == [("France",), ("France",), ("",)]
    assert len((tmp_path / "map/countries.csv").read_text().splitlines()) == 2


def scattered(seed):
    sites = np.random.default_rng(seed).integers(0, 40, (5, 6, 2)) + 60 * np.dstack(np.mgrid[:5, :6][::-1]) + 10
    return sites.reshape(-1, 2), outlined(cells(sites.reshape(-1, 2), size=(360, 300)))


@pytest.mark.parametrize("scale", [0.8, 1.25, 2])
def test_rows_survive_scaling_with_extending(tmp_path, scale):
    sites, picture = scattered(1)
    imported(picture, tmp_path)
    ids = [id_at(tmp_path / "map", *site) for site in sites]
    framed = ImageOps.expand(picture.resize((int(360 * scale), int(300 * scale)), Image.NEAREST), 2, "black")
    assert "1 new, 30 kept" in imported(ImageOps.expand(framed, (150, 40, 0, 30), "white"), tmp_path, "--strict")
    assert [id_at(tmp_path / "map", *site) for site in (sites * scale + (152, 42)).astype(int)] == ids


def test_another_map_does_not_get_edited_rows(tmp_path):
    imported(scattered(1)[1], tmp_path)
    edit(tmp_path, lambda row: {"name": "Mine"})
    other = outlined(cells(np.random.default_rng(2).integers(0, 300, (30, 2)), size=(360, 300)))
    other.save(tmp_path / "other.png")
    before = snapshot(tmp_path)
    message = mapbake("import", tmp_path / "other.png", "-o", tmp_path / "map", status=1).stderr
    assert "another map" in message and "--force" in message and snapshot(tmp_path) == before
    assert ", 0 kept" in imported(other, tmp_path, "--force")
    assert all(name != "Mine" or size == "0" for name, size in columns(tmp_path, "name", "pixels"))


def test_the_files_of_a_source_come_with_its_table(tmp_path):
    art = with_tables(outlined(cells(), fill=COLORS), tmp_path / "art")
    (art / "history.csv").write_text("date,province,owner\n1500,7,BBB\n")
    (art / "places.csv").write_text("name,x,y\nTheirs,5,5\n")
    Image.new("L", (240, 160), 120).save(art / "heightmap.png")
    (tmp_path / "map").mkdir()
    (tmp_path / "map/places.csv").write_text("name,x,y\nMine,5,5\n")
    assert "copied history.csv" in mapbake("import", art / "provinces.png", "-o", tmp_path / "map").stderr
    for name in ("history.csv", "heightmap.png"):
        assert (tmp_path / "map" / name).read_bytes() == (art / name).read_bytes()
    assert "Mine" in (tmp_path / "map/places.csv").read_text()
