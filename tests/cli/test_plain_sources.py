"""A plain source's history, places, straits and subjects."""
import random

import numpy as np
import pytest

from games import Parsed, stripes, write
from support import load_json, mapbake, packed, pixels, snapshot

BASE = {
    "provinces.png": stripes(4, 12, 20),
    "provinces.csv": "id,color,name,kind,owner,faith\n1,#010000,Alpha,,AAA,sun\n2,#020000,Beta,,BBB,sun\n"
                     "3,#030000,Gamma,,CCC,moon\n4,#040000,Sound,sea,,\n",
    "countries.csv": "tag,name,color\nAAA,Aland,#aa3030\nBBB,Bland,#3030aa\nCCC,Öland,#30aa30\n",
}
HISTORY = "date,id,owner,faith,name,kind\n1600.1.1,2,-,-,-,lake\n1500.6.1,2,aaa,,Betaburg,\n1550,Gamma,,SUN,,\n"


def source(tmp_path, **tables):
    return write(tmp_path / "map", {**BASE, **{f"{name}.csv": text for name, text in tables.items()}})


def parsed(tmp_path, *options, **tables):
    return Parsed(tmp_path, source(tmp_path, **tables), *options)


def refusal(tmp_path, **tables):
    return mapbake("parse", source(tmp_path, **tables), "-o", "-", status=1).stderr


@pytest.mark.parametrize("date, owners, faiths, name, kind", [
    (None, "AAA BBB CCC -", "sun sun moon -", "Beta", "land"),
    ("1500.5.31", "AAA BBB CCC -", "sun sun moon -", "Beta", "land"),
    ("1500.6.1", "AAA AAA CCC -", "sun sun moon -", "Betaburg", "land"),
    ("1599.12.31", "AAA AAA CCC -", "sun sun sun -", "Betaburg", "land"),
    ("1600.1.1", "AAA - CCC -", "sun - sun -", "2", "lake")])
def test_a_cell_holds_from_its_date_and_a_dash_clears_it(tmp_path, date, owners, faiths, name, kind):
    world = parsed(tmp_path, *(["--date", date] if date else []), history=HISTORY)
    assert (world.json["date"], world["owner"], world["faith"], world.codes) == (date or "1500.1.1", owners, faiths, [])
    assert (world["name"].split()[1], world["kind"].split()[1]) == (name, kind)


def test_history_agrees_with_a_replay(tmp_path):
    dice = random.Random(5)
    moments = dice.sample([(year, month, id) for year in range(-3, 12) for month in (1, 7) for id in (1, 2, 3)], 40)
    rows = [(*moment, dice.choice(["AAA", "BBB", "CCC", "-", ""])) for moment in moments]
    folder = source(tmp_path, history="date,id,owner\n" + "".join("{}.{}.1,{},{}\n".format(*row) for row in rows))
    for year in range(-4, 13, 2):
        owners = ["AAA", "BBB", "CCC", "-"]
        for *date, id, owner in sorted(rows):
            if owner and date <= [year, 3]:
                owners[id - 1] = owner
        assert Parsed(tmp_path, folder, f"--date={year}.3.1")["owner"].split() == owners


@pytest.mark.parametrize("provinces, history, start, owners", [
    ("id,color\n1,#010000\n2,#020000", "1444.11.11,1,AAA\n1500,2,AAA", "1444.11.11", "AAA -"),
    ("id,color,owner\n1,#010000,AAA\n2,#020000", "1444.11.11,1,AAA\n1500,2,AAA", "1444.11.11", "AAA -"),
    ("id,color,owner\n1,#010000,AAA\n2,#020000", "1500,2,AAA", "1499.1.1", "AAA -")])
def test_the_start_date(tmp_path, provinces, history, start, owners):
    world = parsed(tmp_path, provinces=provinces, history="date,id,owner\n" + history)
    assert (world.json["date"], world["owner"], world.json["default_mode"]) == (start, owners, "owner")


@pytest.mark.parametrize("first, second", [
    ("1939-09-01", "1940-02-29"), ("1939/9/1", "1940/2/29"), ("01.09.1939", "29.02.1940"), ("9/1/1939", "2/29/1940"),
    ("1/9/1939", "29/2/1940"), ("1 Sep 1939", '"February 29th, 1940"'), ("1939-09-01 00:00:00", "1940-02-29T12:00")])
def test_dates_as_spreadsheets_spell_them(tmp_path, first, second):
    folder = source(tmp_path, history=f"Date,Province,Country\n{first},1,BBB\n{second},1,Öland\n")
    days = ("1939.8.31", "1939.9.1", "1940.2.28", "1940.3.1")
    assert [Parsed(tmp_path, folder, "--date", day)["owner"][:3] for day in days] == ["AAA", "BBB", "BBB", "CCC"]


@pytest.mark.parametrize("table, text, cause", [
    ("history", "date,id,owner\n1500,1,AAA\n3/4/1950,1,BBB", "history.csv:3: error: '3/4/1950' could have its day or"),
    ("history", "date,id,owner\n1-Sep-39,1,BBB", ":2: error: '1-Sep-39' is not a date"),
    ("history", "date,id,owner\n1500.2.30,1,BBB", ":2: error: '1500.2.30' is not a date"),
    ("history", "date,id,owner\n,1,BBB", ":2: error: this row has no date"),
    ("history", "date,id,owner\n1500,,BBB", ":2: error: this row has no id"),
    ("history", "date,id,country\n1500,,BBB", ":2: error: this row has no id"),
    ("history", "dtae,id,owner\n1500,1,BBB", "is 'dtae' meant as 'date'?"),
    ("history", "date,id,kind\n1900,1,swamp", ":2: error: 'swamp' is no kind"),
    ("history", "date,id,color\n1900,1,#ffffff", ":2: error: a province's colour in the image cannot change"),
    ("history", "date,id,overlord\n1900,1,AAA", ":2: error: only a country has 'overlord'"),
    ("places", "name,lat,lon\nA,1,2", "the header needs a column 'id', or the columns 'x' and 'y'"),
    ("places", "name,x,y\nA,48,2", ":2: error: '48' is no x on this map"),
    ("places", "name,x,y\nA,4,", ":2: error: '' is no y on this map"),
    ("places", "name,id,rank\nA,1,0", ":2: error: '0' is no rank"),
    ("straits", "from,to\n1,1", ":2: error: this row leads from a province to itself"),
    ("straits", "from,through\n1,2", "the header needs the columns 'from' and 'to'")])
def test_a_bad_table_names_its_line_and_the_cause(tmp_path, table, text, cause):
    assert cause in refusal(tmp_path, **{table: text})


@pytest.mark.parametrize("table, text, code", [
    ("history", "date,id,owner\n1500,9,AAA\n1500,1,BBB", "unknown-province"),
    ("history", "date,id,owner\n1500,1,ZZZ", "unknown-country"),
    ("history", "date,id,owner\n1500,1,CCC\n1500.1.1,1,BBB", "several-values"),
    ("history", "date,id,onwer\n1500,1,CCC", "near-heading"),
    ("history", "date,until,id,owner\n1500,1510,1,CCC", "near-heading"),
    ("history", "date,id,owner\n14489,1,CCC", "ambiguous-date"),
    ("places", "name,id\nA,9", "unknown-province"), ("places", "name,id,x,y\nA,1,30,2", "misplaced-point"),
    ("places", "name,id,size\nA,1,9", "unused-column"), ("straits", "from,to\n1,9", "unknown-province"),
    ("countries", "tag,capital\nAAA,9\nBBB\nCCC", "unknown-province"),
    ("countries", "tag,overlord\nAAA,ZZZ\nBBB\nCCC", "unknown-country"),
    ("countries", "tag,overlrod\nAAA,BBB\nBBB\nCCC", "near-heading"),
    ("countries", "tag,overlord\nAAA,BBB\nBBB,CCC\nCCC,BBB", "overlord-loop")])
def test_a_doubtful_row_gets_a_warning(tmp_path, table, text, code):
    assert parsed(tmp_path, *["--date", "1600"] * (table == "history"), **{table: text}).codes == [code]


def test_places_have_a_province_a_position_and_a_rank(tmp_path):
    folder = source(tmp_path, places="Name;ID;X;Y;Rank\nInner;3;;;1\nSpot;;13,5;2;\nBoth;Alpha;1;19;2\n")
    mapbake("bake", folder, "-o", tmp_path / "out", "--strict")
    assert [tuple(place.values()) for place in load_json(tmp_path / "out/world.json")["places"]] == [
        ("Inner", 3, 29, 9, 1), ("Spot", 2, 13.5, 2, 3), ("Both", 1, 1, 19, 2)]


def test_straits_reach_the_world_and_the_graph(tmp_path):
    folder = source(tmp_path, straits="From;To;Type;Through;Comment\n1;Gamma;;4;x\n2;4;Canal;-1;\n-1;-1;;-1;\n")
    mapbake("bake", folder, "-o", tmp_path / "out", "--strict")
    mapbake("export", tmp_path / "out", "-o", tmp_path / "graph.json")
    for file in ("out/world.json", "graph.json"):
        assert [(s["from"], s["to"], s["type"], s.get("through")) for s in load_json(tmp_path / file)["straits"]] == [
            (1, 3, "sea", 4), (2, 4, "canal", None)]


def test_numbers_as_a_spreadsheet_formats_them(tmp_path):
    tables = {"provinces.png": stripes(2, 1000, 2), "provinces.csv": "id,color\n3,#010000\n1200,#020000",
              "straits.csv": 'from,to\n3.00E+00,"1,200"', "places.csv": "name;x;y\nA;1.100;0,5"}
    world = Parsed(tmp_path, write(tmp_path / "map", tables), "--strict").json
    assert (world["straits"][0]["to"], *world["places"][0].values()) == (1200, "A", 1200, 1100, 0.5, 1)


SUBJECTS = ("tag,name,color,overlord,subject_type,capital,faith,rank\nAAA,Aland,#aa3030,,,1,star,king\n"
            "BBB,Bland,#3030aa,aaa,vassal,Port,,duke\nCCC,Cland,#30aa30,Bland,march,Gamma\n")


def test_subjects_capitals_and_the_columns_of_countries(tmp_path):
    world = parsed(tmp_path, countries=SUBJECTS, places="name,id\nPort,2")
    assert [(c.get("overlord"), c.get("subject_type"), c["capital"]) for c in world.countries.values()] == [
        (None, None, 1), ("AAA", "vassal", 2), ("BBB", "march", 3)]
    assert (world["realm"], world["rank"], world.codes) == ("AAA AAA AAA -", "king duke - -", [])
    assert (world["faith"], world["owner_faith"]) == ("sun sun moon -", "star - - -")
    mapbake("lookup", tmp_path / "parsed.json", "--mode", "realm", "-o", tmp_path / "out", "--strict")
    assert pixels(tmp_path / "out/colormap.png")[0, 1:4, :3].tolist() == [[0xAA, 0x30, 0x30]] * 3
    assert len(set(packed(tmp_path / "out/regionmap.png")[0, 1:4])) == 1
    again = load_json(tmp_path / "out/world.json")
    assert (again["countries"], again["places"]) == (world.json["countries"], world.json["places"])
    assert "countries.csv:4: subject of = BBB (decides)" in mapbake(
        "explain", tmp_path / "map", "--province", "Gamma", "--mode", "realm").stdout


def test_a_row_with_a_tag_and_no_id_changes_a_country(tmp_path):
    history = "date,id,tag,owner,name,color,overlord,capital,rank\n1500,,bbb,,Empire,#010203,-,1,emperor\n1500,1,,BBB\n"
    world = parsed(tmp_path, "--date", "1500", countries=SUBJECTS, places="name,id\nPort,2", history=history)
    assert world.countries["BBB"] == {"tag": "BBB", "name": "Empire", "color": [1, 2, 3], "capital": 1}
    assert (world["realm"], world["rank"], world.codes) == ("BBB BBB BBB -", "emperor emperor - -", [])


def test_a_users_own_realms_stay_as_they_are(tmp_path):
    world = parsed(tmp_path, provinces="id,color,owner,realm,realm_color\n1,#010000,AAA,North,#112233\n2,#020000,BBB")
    assert (world["realm"], world.category("realm", "North")["color"]) == ("North -", [0x11, 0x22, 0x33])


@pytest.mark.parametrize("mode", ["owner", "realm", "faith"])
def test_each_frame_of_a_timelapse_is_the_map_at_its_date(tmp_path, mode):
    history = HISTORY.replace("kind\n", "kind,tag,overlord\n") + "1525,,,,,,CCC,AAA\n"
    folder, look = source(tmp_path, history=history), ["--scale", 3, "--style", "flat"]
    mapbake("timelapse", folder, "-o", tmp_path / "frames", "--to", 1600, "--every", "50y", "--no-caption", "--strict",
            "--mode", mode, *look)
    frames = [pixels(path) for path in sorted((tmp_path / "frames").glob("*.png"))]
    assert len(frames) == 3 and not np.array_equal(frames[0], frames[1]) and not np.array_equal(frames[1], frames[2])
    for year, frame in zip((1500, 1550, 1600), frames):
        mapbake("bake", folder, "-o", tmp_path / "out", "--date", year, "--mode", mode, "--vector", *look)
        assert np.array_equal(frame, pixels(tmp_path / "out/map@3x.png"))


def test_explain_gives_the_lines_of_history(tmp_path):
    said = mapbake("explain", source(tmp_path, history=HISTORY), "--province", 2, "--date", 1550).stdout
    for line in ("provinces.csv:3: owner = BBB (overridden)", "history.csv:3: owner = AAA from 1500.6.1 (decides)",
                 "history.csv:2: owner = none from 1600.1.1 (not yet)", "countries.csv:2: color = #aa3030 (decides)"):
        assert line in said


@pytest.mark.parametrize("tables, options, expected", [
    ({}, ["--owner", "1=BBB", "--owner", "3=", "--date", "1520.2.3"],
     {"history": "date,id,owner\n1520.2.3,1,BBB\n1520.2.3,3,-\n"}),
    ({"history": HISTORY}, ["--owner", "2=CCC", "--date", "1500.6.1"], {"history": HISTORY.replace("aaa", "CCC")}),
    ({"history": HISTORY}, ["--owner", "2=CCC", "--date", "1520"], {"history": HISTORY + "1520.1.1,2,CCC,,,\n"}),
    ({"history": HISTORY}, ["--owner", "2=CCC"], {"provinces": BASE["provinces.csv"].replace("BBB", "CCC")}),
    ({"history": "Year;Month;Day;ID;Faith\r\n1500;2;3;1;moon"}, ["--owner", "2=CCC", "--date", "1520.4.5"],
     {"history": "Year;Month;Day;ID;Faith;owner\r\n1500;2;3;1;moon\r\n1520;4;5;2;;CCC\r\n"}),
    ({"provinces": "id,color\n1,#010000\n2,#020000\n", "history": "date,id,owner\n1444,1,AAA\n"},
     ["--owner", "1=BBB", "--owner", "2=CCC"], {"history": "date,id,owner\n1444,1,BBB\n1444.1.1,2,CCC\n"}),
    ({"provinces": "id,color,owner,controller\n1,#010000,AAA,AAA\n2,#020000,AAA,CCC\n"},
     ["--owner", "1=BBB", "--owner", "2=BBB"],
     {"provinces": "id,color,owner,controller\n1,#010000,BBB,BBB\n2,#020000,BBB,CCC\n"}),
    ({"provinces": "id,color,owner,owner_color\n1,#010000,AAA,#aa3030\n2,#020000,AAA,#aa3030\n"},
     ["--owner", "1=BBB", "--color", "AAA=#010203"],
     {"provinces": "id,color,owner,owner_color\n1,#010000,BBB,#3030aa\n2,#020000,AAA,#010203\n",
      "countries": BASE["countries.csv"].replace("aa3030", "010203")}),
    ({"history": "date,tag,color\n1500,AAA,#111111\n"}, ["--color", "AAA=#010203", "--date", "1510"],
     {"history": "date,tag,color\n1500,AAA,#010203\n"})])
@pytest.mark.parametrize("named", ["", "provinces.png"])
def test_edit_changes_the_cells_that_decide(tmp_path, tables, options, expected, named):
    folder = source(tmp_path, **tables)
    before = snapshot(folder)
    mapbake("edit", folder / named, *options, "--in-place", "--strict")
    assert {path.stem: text.decode() for path, text in snapshot(folder).items() if before.get(path) != text} == expected


def test_a_copy_by_edit_has_every_table(tmp_path):
    folder = source(tmp_path, history=HISTORY, places="name,id\nA,1\n", straits="from,to\n1,3\n")
    mapbake("edit", folder, "--owner", "1=CCC", "--date", 1700, "-o", tmp_path / "copy")
    expected = snapshot(write(folder, {"history.csv": HISTORY + "1700.1.1,1,CCC,,,\n"}))
    assert snapshot(tmp_path / "copy") == expected
