"""`import` on polygons, with GDAL as the oracle."""
import json
import re
import shlex

import numpy as np
import pytest
from scipy import ndimage

from plain_source import PlainSource
from support import BUILD, load_json, mapbake, packed, pixels, run, snapshot

ATLASES = BUILD / "node/node_modules"


def box(left, bottom, right, top):
    return [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]


def feature(*rings, **properties):
    return {"type": "Feature", "properties": properties, "geometry": {"type": "Polygon", "coordinates": list(rings)}}


def collection(*features, **members):
    return {"type": "FeatureCollection", "features": list(features), **members}


class Imported(PlainSource):
    """Imports a file, or a text or value that it first saves."""

    def __init__(self, folder, shapes, *options):
        if isinstance(shapes, (dict, list, str)):
            (folder / "in.json").write_text(shapes if isinstance(shapes, str) else json.dumps(shapes), "utf-8")
            shapes = folder / "in.json"
        self.messages = mapbake("import", shapes, "-o", folder / "source", *options).stderr
        super().__init__(folder / "source")


def refusal(folder, shapes, *options, status=1):
    (folder / "in.json").write_text(shapes if isinstance(shapes, str) else json.dumps(shapes))
    message = mapbake("import", "in.json", "-o", "source", *options, status=status, cwd=folder).stderr
    assert not (folder / "source").exists()
    return message


def burnt(path, shape, *options):
    run("gdal_rasterize", "-q", "-a", "id", "-ot", "Int32", "-ts", shape[1], shape[0], *options, path,
        raster := path.parent / "burnt.tif")
    return pixels(raster)


def span_of(mask, axis):
    return np.ptp(np.flatnonzero(mask.any(axis))) + 1


@pytest.mark.parametrize("seed", range(3))
def test_pixels_are_those_of_gdal(tmp_path, seed):
    """Tangled polygons with holes, on top of each other. GDAL burns in the file's order, so the largest comes first."""
    random, shapes = np.random.default_rng(seed), []
    for number in range(12):
        centre, turns = random.uniform(1000, 3000, 2), np.sort(random.uniform(0, 2 * np.pi, 30))
        ring = (np.c_[np.cos(turns), np.sin(turns)] * random.uniform(0.5, 1, (30, 1)))[::random.choice([1, -1])]
        size = 900 * 0.78 ** number / np.sqrt(abs(np.linalg.det(np.stack([ring, np.roll(ring, 1, 0)], 1)).sum()) / 2)
        rings = [(centre + np.r_[ring, ring[:1]] * size * scale).tolist() for scale in (1, 0.3)]
        shapes.append(feature(*rings, id=number + 1))
    found = Imported(tmp_path, collection(*shapes), "--width", 700 + seed)
    points = np.concatenate([shape["geometry"]["coordinates"][0] for shape in shapes])
    truth = burnt(tmp_path / "in.json", found.places.shape, "-te", *points.min(0), *points.max(0))
    assert (np.where(truth == 0, 12, truth - 1) == found.places).all()


def test_the_counties_are_those_of_gdal_and_know_their_states(tmp_path):
    atlas = ATLASES / "us-atlas/counties-albers-10m.json"
    found = Imported(tmp_path, atlas, "--width", 1500)
    run("ogr2ogr", "-f", "GeoJSON", tmp_path / "counties.json", atlas, "counties")
    # Its y points down, which GDAL does not know.
    truth = burnt(tmp_path / "counties.json", found.places.shape)[::-1]
    ids = np.array([int(row["id"]) * (row["kind"] == "land") for row in found.rows])
    assert len(found.rows) == 3143 and (ids[found.places] != truth).sum() < 30
    states = {state["id"]: state["properties"]["name"] for state in load_json(atlas)["objects"]["states"]["geometries"]}
    wrong = [row["name"] for row in found.rows[:-1] if row["owner"] != states[row["feature_id"][:2]]]
    assert wrong == [] and len(found.countries) == 51


def test_the_aleutians_and_guam_lie_west_of_alaska(tmp_path):
    found = Imported(tmp_path, ATLASES / "us-atlas/counties-10m.json", "--width", 1500)
    assert len(found.rows) == 3232 and span_of(found.mask("Aleutians West"), 0) < 250
    columns = [int(found.row(name)["x"]) for name in ("Guam", "Aleutians West", "Anchorage", "Mohave", "St. Croix")]
    assert columns == sorted(columns)


@pytest.mark.parametrize("detail, count", [("110m", 177), ("50m", 241), ("10m", 255)])
def test_the_world_crosses_the_date_line(tmp_path, detail, count):
    found = Imported(tmp_path, ATLASES / f"world-atlas/countries-{detail}.json", "--width", 1440)
    assert len(found.rows) == count + 1 and len(found.countries) == count and "--wrap" in found.messages
    assert span_of(found.mask("Fiji"), 0) < 30 and span_of(found.mask("Russia"), 0) < 700
    assert found.mask("Antarctica")[-1].all() and span_of(found.mask("Antarctica"), 1) < 260
    assert 0.6 < found.mask("Sea").mean() < 0.7


@pytest.mark.parametrize("rings", [
    [box(170, -20, -170, 0)], [box(170, -20, 190, 0)], [box(-190, -20, -170, 0)[::-1]],
    [box(170, -20, 180, 0), box(-180, -20, -170, 0)]])
def test_a_box_on_the_date_line_is_one_square(tmp_path, rings):
    land = Imported(tmp_path, feature(*rings), "--width", 208).places == 0
    assert ndimage.label(land)[1] == 1 and span_of(land, 0) == 200 and land.sum() == pytest.approx(200 * 203, 0.01)


def test_a_hole_beyond_the_date_line_and_a_whole_ocean(tmp_path):
    found = Imported(tmp_path, collection(feature(box(-180, -90, 180, 90), name="Ocean", type="ocean"),
                                          feature(box(160, -20, -160, 20), box(-175, -5, -165, 5), name="Isle"),
                                          feature(box(-100, 50, 100, 60), name="Wide")), "--width", 360)
    assert found.column("kind") == ["sea", "land", "land"] and found.mask("Wide").any(0).sum() == 200
    assert found.mask("Isle").any(0).sum() == 40 and found.mask("Isle")[len(found.places) // 2].sum() == 30


@pytest.mark.parametrize("latitude", [0, 45, -70])
def test_shapes_are_true_at_the_middle_latitude(tmp_path, latitude):
    square = box(10, latitude - 0.5, 10 + 1 / np.cos(np.radians(latitude)), latitude + 0.5)
    land = Imported(tmp_path, feature(square), "--width", 500).places == 0
    assert span_of(land, 0) == pytest.approx(span_of(land, 1), abs=2)


@pytest.mark.parametrize("kind", ["geojson", "topojson"])
def test_an_export_comes_back_pixel_for_pixel(tmp_path, baked, kind):
    mapbake("export", baked, "-o", tmp_path / f"map.{kind}")
    found = Imported(tmp_path, tmp_path / f"map.{kind}")
    assert (packed(tmp_path / "baked/lookup.png") == packed(baked / "lookup.png")).mean() > 0.9999
    facts = {province["key"]: (province["name"], province["kind"]) for province in load_json(baked / "world.json")[
        "provinces"]}
    assert {row["id"]: (row["name"], row["kind"]) for row in found.rows} == facts


def test_no_feature_is_lost(tmp_path):
    specks = [feature(box(500, 300, 500.001, 300.001), name=f"speck {i}") for i in range(300)]
    found = Imported(tmp_path, collection(
        feature(box(400, 100, 600, 200), name="enclave"), feature(box(0, 0, 1000, 500), name="first"),
        feature(box(0, 0, 1000, 500), name="twin"), feature([[1000, 0]], name="dot"),
        feature([[10, 10], [900, 10], [10, 10]], name="flat"), *specks), "--width", 200)
    assert len(found.rows) == 305 and found.row("enclave")["pixels"] == "800" and "303 provinces" in found.messages
    assert found.mask("dot")[-1, -1]
    assert all(abs(int(row["x"]) - 100) + abs(int(row["y"]) - 40) < 16 for row in found.rows[5:])
    crowded = tmp_path / "crowded"
    crowded.mkdir()
    assert "give more --width" in refusal(crowded, collection(*specks), "--width", 4)


WEST, EAST = box(1000, 1000, 1300, 1200), box(1300, 1000, 1400, 1100)
PAIR = [feature(WEST, name="West"), feature(EAST, name="East")]
PAIR_TOPOLOGY = {"type": "Topology", "arcs": [WEST[::-1], EAST], "objects": {
    name: {"type": "Polygon", "arcs": [[arc]], "properties": {"name": name}}
    for name, arc in (("West", 0), ("East", -2))}}


def pair_with(change):
    return collection(*(feature(change(ring), name=name) for name, ring in (("West", WEST), ("East", EAST))))


@pytest.mark.parametrize("shapes", [
    "\ufeff" + json.dumps(collection(*PAIR), indent=2).replace("\n", "\r\n"),
    "\n".join(map(json.dumps, PAIR)) + "\n\n",
    "".join(f"\x1e{json.dumps(one, indent=1)}\n" for one in PAIR),
    PAIR, [collection(one) for one in PAIR], PAIR_TOPOLOGY,
    json.dumps(collection(*PAIR)).replace("Polygon", "polygon").replace('"name"', '"NAME"'),
    pair_with(lambda ring: ring[::-1]), pair_with(lambda ring: ring[:-1]),
    pair_with(lambda ring: [[*point, 7.5, None] for point in ring]),
    collection(*pair_with(lambda ring: [[x / 100, y / 100] for x, y in ring])["features"],
               crs={"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::3857"}}),
    collection(*({**one, "geometry": {"type": "GeometryCollection", "geometries": [one["geometry"]]}} for one in PAIR)),
], ids=range(12))
def test_files_as_people_have_them(tmp_path, shapes):
    found = Imported(tmp_path, shapes, "--width", 4, "--strict")
    assert found.column("name") == ["West", "East", "Sea"] and found.places.tolist() == [[0, 0, 0, 2], [0, 0, 0, 1]]


def test_bare_geometries_and_the_way_up(tmp_path):
    both = {"type": "GeometryCollection", "geometries": [one["geometry"] for one in PAIR]}
    assert Imported(tmp_path, both, "--width", 4, "--coordinates", "y-down").places[:, 3].tolist() == [1, 2]
    assert Imported(tmp_path, PAIR[0]["geometry"], "--width", 4).column("kind") == ["land"]


def test_what_is_no_polygon_is_reported(tmp_path):
    def other(kind, name):
        return {"type": "Feature", "properties": {"name": name}, "geometry": kind and {"type": kind, "coordinates": []}}
    others = [other("Point", "Town"), other("MultiPoint", "Towns"), other("LineString", "Road"),
              other(None, "Atlantis"), other("Polygon", "Mu")]
    assert re.search(r"no polygons .*only 2 points", refusal(tmp_path, collection(*others)))
    assert "leaves out" in refusal(tmp_path, collection(*PAIR, *others), "--strict")
    messages = Imported(tmp_path, collection(*PAIR, *others)).messages
    for part in ("2 points, the first at features[2].geometry (Town)", "1 line, at features[4].geometry (Road)",
                 "2 features without a geometry, the first at features[5] (Atlantis)"):
        assert part in messages


@pytest.mark.parametrize("shapes, cause", [
    ('{"type": "Polygon",\n"coordinates": [[[1, NaN]]]}', r"in.json:2:\d+: .*not valid JSON"),
    ('{"type": "Polygon", "coordinates": []}\n{"type": "Polygon"\n"coordinates": []}', r"in.json:3:"),
    (collection(PAIR[0], feature([[1, 2], ["3", 4]])), r"features\[1\].geometry.coordinates\[0\]\[1\] must be"),
    (feature([WEST]), r"coordinates\[0\]\[0\] must be"), (feature([[1e300, 0]]), "beyond"),
    ({"type": "Circle"}, "'Circle', which is no type"), ({"a": 1}, "neither GeoJSON nor TopoJSON"),
    ({**PAIR_TOPOLOGY, "arcs": [WEST]}, r"objects.East.arcs\[0\]\[0\] must be from -1 to 0"),
    ({"type": "Topology", "arcs": [WEST * 2000], "objects": {"a": {"type": "Polygon", "arcs": [[0] * 9999]}}}, "limit"),
    (feature(WEST, **{str(i): i for i in range(1000)}), "990 properties"),
    ({"geometryType": "esriGeometryPolygon", "features": []}, "ogr2ogr"),
    ({"info": {}, "pack": {"states": []}}, "export the map as full JSON")], ids=range(12))
def test_bad_files_get_a_located_error(tmp_path, shapes, cause):
    message = refusal(tmp_path, shapes)
    assert message.startswith("in.json") and re.search(cause, message), message


@pytest.mark.parametrize("options, cause", [
    (["--by", "nation"], "no feature has the property 'nation'; they have name"),
    (["--as", "colors"], "not for shapes"), (["--width", 20000], "would be 40000 high")])
def test_bad_options_are_refused(tmp_path, options, cause):
    assert cause in refusal(tmp_path, feature(box(0, 0, 500, 1000), name="A"), *options, status=2)


@pytest.mark.parametrize("made, given", [("it's.shp", "it's.shp"), ("a.shp", "a.dbf"), ("a.gpkg", "a.gpkg"),
                                         ("a.shp.zip", "a.shp.zip"), ("a.shp", ".")])
def test_other_formats_get_the_command_that_converts_them(tmp_path, made, given):
    (tmp_path / "in.json").write_text(json.dumps(collection(*PAIR)))
    run("ogr2ogr", made, "in.json", cwd=tmp_path)
    message = mapbake("import", given, "-o", "out", status=1, cwd=tmp_path).stderr
    run(*(command := shlex.split(message[message.index("ogr2ogr"):])), cwd=tmp_path)
    assert Imported(tmp_path, tmp_path / command[3]).column("name") == ["West", "East", "Sea"]


def test_properties_become_columns(tmp_path):
    found = Imported(tmp_path, collection(
        feature(WEST, GEOID="w", NAME_1='Zoë, "the"\nfirst', Country="A", x=1.5, kind="duchy", color="#102030",
                stats={"Tax Rate": 0.25, "tax_rate": 3.0, "at": [1, "a"]}, empty=None, owner_note="\u00a0"),
        feature(EAST, GEOID="e", NAME_1="East", Country="B", is_lake=True)))
    expected = {"id": "w", "name": 'Zoë, "the" first', "owner": "A", "kind": "land", "color": "#102030", "country": "A",
                "feature_x": "1.5", "feature_kind": "duchy", "stats_tax_rate": "0.25", "stats_tax_rate_2": "3",
                "stats_at": '[1,"a"]'}
    assert expected.items() <= found.rows[0].items() and list(found.countries) == ["A"]
    assert not {"empty", "owner_note"} & found.rows[0].keys()
    assert found.column("kind") == ["land", "lake", "sea"] and found.column("id") == ["w", "e", "sea"]


@pytest.mark.parametrize("ids, expected", [
    ([7, "08"], "7 8 9"), ([1.5, 2], "1 2 3"), ([3, 3], "1 2 3"), (["2A", "03"], "1 2 3"),
    ([15_000_000, 2], "1 2 3"), (["1", "01"], "1 2 3"), ([0, 1], "0 1 2")])
def test_ids_are_kept_where_they_can_be(tmp_path, ids, expected):
    found = Imported(tmp_path, collection(*({**one, "id": key} for one, key in zip(PAIR, ids))), "--width", 8)
    assert found.column("id") == expected.split()
    assert found.column("feature_id" if "feature_id" in found.rows[0] else "id")[:2] == list(map(str, ids))


def test_only_true_descriptions_keep_their_headings(tmp_path):
    found = Imported(tmp_path, collection(
        feature(WEST, owner="W", country_name="U", faith="a", faith_name="A", faith_color="red", tax=1, tax_name="x"),
        feature(EAST, owner="E", country_name="U", faith="a", faith_name="A", tax=1, tax_name="y")))
    assert list(found.rows[0])[8:] == ["country_name_value", "faith", "faith_name", "faith_color_value", "tax",
                                       "tax_name_value"]


def test_features_are_joined_by_a_property(tmp_path):
    values = [("a", "X", 1, "land"), ("a", "X", 2, "land"), ("a", "Y", 4, "land"), ("a", "", 0, "ocean"),
              (None, "Y", 8, "land"), (None, "Y", 16, "land")]
    found = Imported(tmp_path, collection(*(
        feature(box(100 * i, 0, 100 * i + 100, 100), Duchy=duchy, liege=liege, population=people, type=kind, height=i)
        for i, (duchy, liege, people, kind) in enumerate(values))), "--by", "duchy", "--owner", "liege", "--width", 6)
    assert found.places.tolist() == [[0, 0, 0, 1, 2, 3]] and found.column("owner") == ["X", "", "Y", "Y"]
    assert [found.rows[0][name] for name in ("id", "name", "population", "height")] == ["a", "a", "7", ""]
    assert re.search(r"differ within a province.*: liege, height", found.messages)


def test_a_second_import_follows_the_file_and_keeps_edits(tmp_path):
    west, east = feature(WEST, name="West", liege="A"), feature(EAST, name="East", liege="B")
    north = feature(box(1300, 1100, 1320, 1200), name="North", liege="C")
    Imported(tmp_path, collection(west, east))
    found = Imported(tmp_path, collection(east, west), "--owner", "liege", "--width", 80)
    assert [(row["id"], row["owner"]) for row in found.rows] == [("2", "B"), ("1", "A"), ("3", "")]
    before = snapshot(found.folder)
    assert snapshot(Imported(tmp_path, collection(east, west), "--owner", "liege", "--width", 80).folder) == before
    for name, old, new in (("provinces.csv", "West", "Mine"), ("countries.csv", "A,A", "A,Ours")):
        (found.folder / name).write_text((found.folder / name).read_text().replace(old, new))
    found = Imported(tmp_path, collection(north, west, east), "--owner", "liege", "--width", 80)
    assert dict(zip(found.column("id"), found.column("name"))) == {"1": "Mine", "2": "East", "3": "Sea", "4": "North"}
    assert {tag: row["name"] for tag, row in found.countries.items()} == {"A": "Ours", "B": "B", "C": "C"}


def test_a_layer_of_lakes_makes_provinces(tmp_path):
    topology = {**PAIR_TOPOLOGY, "arcs": [WEST[::-1], EAST, box(1100, 1050, 1200, 1150)[::-1]]}
    topology["objects"] = {"lakes": {"type": "Polygon", "arcs": [[2]]}, "shires": {
        "type": "GeometryCollection", "geometries": list(PAIR_TOPOLOGY["objects"].values())}}
    found = Imported(tmp_path, topology, "--width", 40)
    assert found.column("kind") == ["land", "land", "lake", "sea"] and found.rows[2]["pixels"] == "100"


def test_azgaars_exports(tmp_path, real_maps):
    folder = real_maps / "drawn/azgaar-mones"
    cells = [one["properties"] for one in load_json(folder / "cells.geojson")["features"]]
    found = Imported(tmp_path, folder / "cells.geojson", "--strict")
    assert [(row["id"], row["kind"], row["owner"]) for row in found.rows[:-1]] == [
        (str(cell["id"]), {"ocean": "sea", "island": "land"}[cell["type"]], str(cell["state"] or "")) for cell in cells]
    pairs = {frozenset(pair) for a, b in ((found.places[1:], found.places[:-1]),
                                          (found.places[:, 1:], found.places[:, :-1]))
             for pair in zip(a[a != b].tolist(), b[a != b].tolist())}
    listed = {frozenset((cell["id"], other)) for cell in cells if cell["type"] == "island"
              for other in cell["neighbors"]}
    assert len(listed & pairs) > 0.98 * len(listed)
    full = Imported(tmp_path / "provinces", folder / "full.json", "--by", "province", "--strict")
    assert full.row("Char")["owner"] == "1" and len(full.rows) == 25
    assert full.countries["1"] == {"tag": "1", "name": "Wickhampia", "color": "#66c2a5"}
