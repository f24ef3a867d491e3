"""Nothing in a user's tables and pictures is dropped or changed in silence."""
import csv

import numpy as np
import pytest
from PIL import Image, ImageDraw

from games import EU4, Parsed, stripes, write
from support import load_json, mapbake, packed, pixels, run, save_labels, snapshot

PROVINCES = "id,color,name,owner\n1,#010000,Alpha,AAA\n2,#020000,Béta,BBB\n3,#030000,Gamma,AAA\n"
COUNTRIES = "tag,name,color\nAAA,Aland,#aa3030\nBBB,Bland,#3030aa\n"
MAP = {"provinces.png": stripes(3, 16, 32), "provinces.csv": PROVINCES, "countries.csv": COUNTRIES}


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "map", MAP)


def rows_of(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def with_table(tmp_path, text, *options):
    return Parsed(tmp_path, write(tmp_path / "map", {"provinces.png": stripes(2), "provinces.csv": text}), *options)


# Which files count


@pytest.mark.parametrize("image", ["provinces.png", "redrawn.png"])
def test_files_beside_a_named_image_count_as_in_a_folder(folder, tmp_path, image):
    write(folder, {"History.CSV": "date,id,owner\n1500,1,BBB", "places.csv": "name,id\nA,1",
                   "straits.tsv": "from\tto\n1\t3", "rivers.png": 0 * MAP["provinces.png"] + 255,
                   "heightmap.bmp": stripes(), image: MAP["provinces.png"]})
    whole, named = (Parsed(tmp_path, source, "--date", 1600, "--strict").json for source in (folder, folder / image))
    assert named["images"].pop("provinces") == f"map/{image}" and whole["images"].pop("provinces")
    assert named == whole and len(whole["images"]) == 2 and whole["places"] and whole["straits"]


def test_another_image_does_not_take_the_folders_files(folder, tmp_path):
    write(folder, {"other.png": stripes(2) + 7, "history.csv": "date,id,owner\n1500,1,BBB"})
    world = Parsed(tmp_path, folder / "other.png")
    assert (world["key"], world.json["date"], world.codes) == ("x080000 x090000", None, [])
    write(folder, {"other.csv": "id,color\na,#080000\nb,#090000"})
    assert Parsed(tmp_path, folder / "other.png", "--strict")["key"] == "a b"
    assert Parsed(tmp_path, folder, "--strict")["key"] == "1 2 3"


def test_a_new_table_beside_a_named_image_ends_an_up_to_date_bake(folder, tmp_path):
    mapbake("bake", folder / "provinces.png", "-o", tmp_path / "out")
    write(folder, {"notes.txt": ""})
    assert "up to date" in mapbake("bake", folder / "provinces.png", "-o", tmp_path / "out").stderr
    mapbake("bake", write(folder, {"places.csv": "name,id\nA,1"}) / "provinces.png", "-o", tmp_path / "out")
    assert load_json(tmp_path / "out/world.json")["places"]


@pytest.mark.parametrize("named", ["", "provinces.png"])
@pytest.mark.parametrize("name, code", [
    ("country.csv", "unused-table"), ("provinces (1).csv", "unused-table"), ("history.csv.txt", "unused-table"),
    ("census.tsv", "unused-table"), ("places.xlsx", "unused-file"), ("river.png", "unused-file"),
    ("provinces.xlsx", None), (".~lock.provinces.csv", None), ("readme.txt", None)])
def test_a_file_that_is_not_used_is_named(folder, tmp_path, named, name, code):
    world = Parsed(tmp_path, write(folder, {name: "id,a\n1,2"}) / named)
    assert world.codes == [code] * bool(code) and (name in world.messages) == bool(code)
    if code == "unused-table":
        assert "--join" in world.messages and Parsed(tmp_path, folder / named, "--join", folder / name).codes == []


@pytest.mark.parametrize("provinces, countries", [
    (PROVINCES, COUNTRIES), (PROVINCES, COUNTRIES.replace("tag", "id")), (PROVINCES, "country,name\nAAA,Aland\nBBB,"),
    (PROVINCES.replace("owner", "country"), COUNTRIES.replace("tag", "id"))])
@pytest.mark.parametrize("order", ["iabh", "ibah", "hbai", "aihb"])
def test_tables_may_be_named_in_any_order(tmp_path, provinces, countries, order):
    files = {"i.png": MAP["provinces.png"], "a.csv": provinces, "b.csv": countries, "h.csv": "date,id,owner\n9,1,BBB"}
    write(tmp_path, files)
    world = Parsed(tmp_path, *[next(tmp_path.glob(f"{letter}.*")) for letter in order], "--date", 9)
    assert (world["owner"], world.countries["AAA"]["name"], world.codes) == ("BBB BBB AAA", "Aland", [])


@pytest.mark.parametrize("named", ["", "provinces.png"])
def test_a_joined_table_may_have_any_name(folder, tmp_path, named):
    write(folder, {"history.csv": "id,founded\n1,1066"})
    assert Parsed(tmp_path, folder / named, "--join", folder / "history.csv", "--strict")["founded"] == "1066 - -"


def test_a_table_of_countries_may_be_that_of_the_provinces(tmp_path):
    write(tmp_path, {"world.png": stripes(2), "countries.csv": "tag,name,color\nA,Aa,#010000\nB,Bb,#020000"})
    assert Parsed(tmp_path, tmp_path / "world.png", tmp_path / "countries.csv")["name"] == "Aa Bb"


@pytest.mark.parametrize("names, cause", [
    (["provinces.csv"], "name the province image too"), ([".", "census.csv"], "--join does that"),
    (["provinces.png", "provinces.csv", "countries.csv", "census.csv"], "--join does that"),
    (["provinces.png", "book.xlsx"], "a spreadsheet's own file")])
def test_files_that_make_no_source(folder, names, cause):
    write(folder, {"census.csv": "id,people\n1,2", "book.xlsx": b"PK\3\4\0"})
    assert cause in mapbake("parse", *names, "-o", "-", cwd=folder, status=1).stderr


@pytest.mark.parametrize("files", [
    {**MAP, "map/provinces.bmp": stripes(), "map/definition.csv": ""}, {**MAP, "history/provinces/a.txt": ""},
    {"project.godot": "", **{f"Map/{name}": content for name, content in MAP.items()}},
    {"map/provinces.bmp": MAP["provinces.png"], "map/provinces.csv": PROVINCES}])
def test_a_folder_called_map_makes_no_game(tmp_path, files):
    project = write(tmp_path / "project", files)
    mapbake("edit", project, "--owner", "1=BBB", "--date", 5, "--in-place")
    world = Parsed(tmp_path, project, "--date", 5)
    assert (world.json["game"], world["owner"], world.codes) == ("plain", "BBB BBB AAA", [])


def test_half_a_game_and_a_game_with_a_plain_source_in_it(tmp_path):
    half = write(tmp_path / "half", {"map/provinces.bmp": stripes(), "map/definition.csv": "id,color"})
    assert "a map of your own, name its image" in mapbake("parse", half, "-o", "-", status=1).stderr
    assert Parsed(tmp_path, write(tmp_path / "game", {**EU4, **MAP})).codes == ["unused-file"]


# Headings


@pytest.mark.parametrize("text, field, values", [
    ("id;territory_type;R;G;B;x;y\nT1;land;1;0;0;1.5;2.5\nT2;ocean;2;0;0;1.5;2.5", "kind", "land sea"),
    ("color,Typ\n#010000,Land\n#020000,Lake", "kind", "land lake"),
    ("color,port\n#010000,\n#020000,sea", "kind", "land land"),
    ("Territory ID,Territory Colour\n7,#010000\n5,#020000", "id", "7 5"),
    ("ProvinceID,Hex Code\n7,#010000\n5,#020000", "id", "7 5"),
    ("ID,Province,Color\n1,Alpha,#010000\n2,Beta,#020000", "name", "Alpha Beta"),
    ("Province,Color\nSea,#010000\nSea,#020000", "name", "Sea Sea"),
    ("territory_name,color\nAlpha,#010000\nBeta,#020000", "name", "Alpha Beta"),
    ("color,Owner (tag)\n#010000,Ö\n#020000,ö", "owner", "Ö Ö"),
    ("color,faith\n#010000,Été\n#020000,E\u0301TÉ", "faith", "Été Été"), ("color,a\n#010000,x\n#020000,X", "a", "x X"),
    ("color,Country\n#010000,A\n#020000,-", "owner", "A -"),
    (",color,name\n0,#010000,'=1\n1,#020000,'t", "name", "=1 't")])
def test_a_heading_is_read_as_meant(tmp_path, text, field, values):
    world = with_table(tmp_path, text)
    assert (world[field], world.codes) == (values, [])


@pytest.mark.parametrize("text, code, cause", [
    ("color,onwer\n#010000,A", "near-heading", "'onwer' is not read as 'owner'"),
    ("color,Nmae\n#010000,A", "near-heading", "'nmae' is not read as 'name'"),
    ("No.,color\n10,#010000\n20,#020000", "near-heading", "'no.' is not read as 'id'"),
    ("Region ID,color\n2,#010000\n1,#020000", "near-heading", "'region_id' is not read as 'id'"),
    ("color,Title\n#010000,Aby\n#020000,Bory", "near-heading", "'title' is not read as 'name'"),
    ("color,Region Name\n#010000,Aby\n#020000,Bory", "near-heading", "'region_name' is not read as 'name'"),
    ("color,terrain\n#010000,hills\n#020000,ocean", "near-heading", "no column gives the provinces' kinds"),
    ("color,is_sea\n#010000,yes", "near-heading", "no column gives the provinces' kinds"),
    ("color,,name\n#010000,lost,A", "unused-column", "column 2 has no heading"),
    ("color,a,a_color\n#010000,x,blue", "bad-color", "'blue' is not a colour"),
    ("color,a,a_color\n#010000,x,#111111\n#020000,x,#222222", "several-values", "'#222222' here and '#111111'"),
    ("id,color\n70,#010000\n16777216,#020000", "renumbered-ids", ":3: warning: the id '16777216' cannot be"),
    ("id,color\n0,#010000\n16777215,#020000", "renumbered-ids", "the id '16777215' cannot be"),
    ("id,color\n70,#010000\n2A,#020000", "renumbered-ids", "the id '2A' cannot be")])
def test_or_it_gets_a_warning_that_names_the_cause(tmp_path, text, code, cause):
    world = with_table(tmp_path, text)
    assert world.codes == [code] and cause in world.messages


@pytest.mark.parametrize("provinces, history, heading", [
    ("color,faction\n#010000,AAA\n#020000,bbb", "date,id,controller\n1450,1,BBB", "faction"),
    ("color,owner\n#010000,AAA\n#020000,BBB", "date,id,conquered by\n1450,1,BBB", "conquered_by")])
def test_a_column_of_countries_is_pointed_out_where_none_gives_the_owners(tmp_path, provinces, history, heading):
    write(tmp_path / "map", {"countries.csv": "tag,color\nAAA,#aa3333\nBBB,#33aa33", "history.csv": history})
    world = with_table(tmp_path, provinces)
    assert world.codes == ["near-heading"] and f"'{heading}' is not read as 'owner'" in world.messages


def test_names_under_province_are_drawn(tmp_path):
    def drawn(header, row):
        source = write(tmp_path / "map", {"provinces.png": stripes(1, 90, 60), "provinces.csv": f"{header}\n{row}"})
        mapbake("bake", source, "-o", tmp_path / "out")
        mapbake("render", tmp_path / "out", "-o", tmp_path / "a.png", "--scale", 4)
        return pixels(tmp_path / "a.png").tobytes()
    assert drawn("Province,Color", "Alpha,#010000") == drawn("name,color", "Alpha,#010000") != drawn(
        "id,color", "Alpha,#010000")


# Joined tables, and the colours of values


def colors_in(folder, mode, *options, **tables):
    joins = [f"--join={write(folder.parent, {name: text}) / name}" for name, text in tables.items()]
    said = mapbake("bake", folder, "--mode", mode, "-o", folder.parent / "out", *joins, *options).stderr
    return pixels(folder.parent / "out/colormap.png")[0, 1:4, :3].tolist(), said


def test_columns_of_colours_count_in_every_table(folder):
    assert colors_in(folder, "faith", "--strict", j="id,Faith,Faith Colour\n1,sun,#112233")[0][0] == [17, 34, 51]
    assert colors_in(folder, "faith", "--strict", j="id,faith\n1,sun", k="faith,color\nSUN,#123")[0][0] == [17, 34, 51]
    assert colors_in(folder, "owner", "--strict", j="id,owner_color\n1,#112233")[0][2] == [17, 34, 51]
    write(folder, {"provinces.csv": "color,owner,owner_color\n#010000,AAA,#112233\n#020000,AAA\n#030000,AAA"})
    colors, said = colors_in(folder, "owner")
    assert colors == [[17, 34, 51]] * 3 and "countries.csv:2; this one counts" in said


@pytest.mark.parametrize("heading, second, names", [
    ("owner_name", "Aa", ["Aa", "Aa"]), ("country_name", "Bb", ["Aa", "Bb"]), ("country_name", "Aa", ["A", "B"])])
def test_a_column_may_name_the_owners(tmp_path, heading, second, names):
    world = with_table(tmp_path, f"color,owner,{heading}\n#010000,A,Aa\n#020000,B,{second}")
    assert [country["name"] for country in world.countries.values()] == names


def test_a_joined_table_knows_countries_in_any_case_and_changes_them(tmp_path):
    game = write(tmp_path / "game", EU4)
    write(tmp_path, {"a.csv": "Province,Owner\nname2,aaa\nName3,aaa",
                     "b.csv": "Tag;Name;Colour;Overlord;Capital;GDP\naaa;Empire;#112233;bbb;2;7\nbbb;Landless"})
    world = Parsed(tmp_path, game, "--join", tmp_path / "a.csv", "--join", tmp_path / "b.csv")
    assert (world["owner"], world["realm"], world["gdp"]) == ("AAA AAA AAA - - -", "BBB BBB BBB - - -", "7 7 7 - - -")
    assert world.countries["AAA"] == {"tag": "AAA", "name": "Empire", "color": [17, 34, 51], "overlord": "BBB",
                                      "capital": 2}
    assert (world.countries["BBB"]["name"], world.codes) == ("Landless", [])


def ramp_of(folder, cells):
    return colors_in(folder, "v", j="id|v\n" + "".join(f"{n}|{cell}\n" for n, cell in enumerate(cells, 1)))


@pytest.mark.parametrize("cells", [
    "1444.11.11|1500.1.1|1600.1.1", "31.01.1990|15.06.2005|01.12.2020", "12/31/1990|6/15/2005|1/12/2020",
    "44 BC|1066|3 May 1791", "−3|2|900", "(30)|2|900", "<5|5|>5", "¥3|₹ 5|9 000 €", "900|1.2k|3M", "9 km²|10 km²|1,200",
    "999,5|1.000|1.000.000"])
def test_numbers_and_dates_get_their_order(folder, cells):
    assert ramp_of(folder, cells.split("|")) == ramp_of(folder, "123")


@pytest.mark.parametrize("cell, warning", [
    ("—", ""), ("..", ""), ("see, below", "not-a-number"), ("2A", "not-a-number")])
def test_one_odd_cell_leaves_the_ramp(folder, cell, warning):
    colors, said = ramp_of(folder, [cell, "2.5", "1,200"])
    assert colors == ramp_of(folder, ["n/a", 1, 2])[0] and (warning in said if warning else said == "")


def test_a_ramp_says_when_it_guesses_at_dates(folder):
    assert "[ambiguous-date]" in ramp_of(folder, ["1/2/2000", "2/1/2000", "3/3/2001"])[1]


def test_the_columns_reach_every_export(folder, tmp_path):
    write(folder, {"provinces.csv": 'id,color,owner,people,zip,area,fill,number\n'
                                    '1,#010000,AAA,12,007,"a ""b""",x,many\n'
                                    "2,#020000,BBB,-1.5e3,8\n3,#030000,AAA,,007\n",
                   "countries.csv": "tag,color,overlord,ruler\nAAA,#aa3030,,Ann\nBBB,#3030aa,AAA,Bob"})
    mapbake("bake", folder, "-o", tmp_path / "out", "--strict")

    def exported(name, *options):
        mapbake("export", tmp_path / "out", "-o", tmp_path / name, *options)
        return load_json(tmp_path / name)

    def columns(items, *names):
        return [[item.get("properties", item)[name] for item in items] for name in names]
    expected = [[12, -1500, None], ["007", "8", "007"], ["Ann", "Bob", "Ann"], ['a "b"', None, None], ["x", None, None]]
    for shapes in (exported("a.geojson")["features"], exported("a.topojson")["objects"]["provinces"]["geometries"]):
        assert columns(shapes, "people", "zip", "ruler", "area", "fill_column") == expected
    assert "people: Real" in run("ogrinfo", "-so", "-al", tmp_path / "a.geojson").stdout
    cells = exported("graph.json")["cells"]
    assert columns(cells, "people", "zip", "ruler", "area_column", "fill", "area") == [*expected, [512] * 3]
    mapbake("board", tmp_path / "graph.json", "sites", "--setup")
    assert columns(exported("b.geojson", "--regions")["features"], "people", "zip", "overlord") == [
        [None, -1500], ["007", "8"], [None, "AAA"]]


# Encodings


@pytest.mark.parametrize("codec, options", [
    ("utf-16", []), ("utf-16-be", []), ("cp1252", ["--encoding", "windows-1252"]),
    ("mac-roman", ["--encoding=macintosh"])])
def test_a_table_is_read_and_changed_in_its_own_encoding(folder, tmp_path, codec, options):
    def encoded(text):
        return ("\ufeff" * (codec == "utf-16-be") + text.replace(",", "\t").replace("\n", "\r\n")).encode(codec)
    write(folder, {"provinces.csv": encoded(PROVINCES), "countries.csv": COUNTRIES.replace("Aland", "Åland")})
    write(tmp_path, {"j.csv": encoded("id,a\n1,é\n")})
    world = Parsed(tmp_path, folder, "--join", tmp_path / "j.csv", *options)
    assert (world["name"], world["a"], world.countries["AAA"]["name"]) == ("Alpha Béta Gamma", "é - -", "Åland")
    mapbake("edit", folder, "--owner", "béta=AAA", "--in-place", *options)
    mapbake("init", write(folder, {"provinces.png": stripes(4)}) / "provinces.png", *options)
    assert (folder / "provinces.csv").read_bytes() == encoded(PROVINCES.replace("BBB", "AAA") + "4,#040000,,\n")
    mapbake("import", folder / "provinces.png", "-o", tmp_path / "imported", *options)
    assert rows_of(tmp_path / "imported/countries.csv")[0]["name"] == "Åland"
    assert Parsed(tmp_path, tmp_path / "imported")["name"] == "Alpha Béta Gamma 4"


@pytest.mark.parametrize("command", ["bake . -o ../out", "bake provinces.png provinces.csv -o ../out", "check .",
                                     "init provinces.png", "hexboard -o ../out --table provinces.csv"])
def test_the_message_for_other_text_names_the_option(folder, command):
    write(folder, {"provinces.csv": PROVINCES.encode("cp1252")})
    said = mapbake(*command.split(), cwd=folder, status=1).stderr
    assert "provinces.csv:3:12" in said and "--encoding" in said
    assert "unknown encoding 'nope'" in mapbake(*command.split(), "--encoding", "nope", cwd=folder, status=2).stderr


def test_an_edit_that_the_encoding_cannot_hold_changes_nothing(folder):
    before = snapshot(write(folder, {"provinces.csv": PROVINCES.encode("cp1252"), "countries.csv": "tag\nЖ"}))
    said = mapbake("edit", folder, "--owner", "1=Ж", "--encoding", "cp1252", "--in-place", status=1).stderr
    assert "cp1252 cannot spell" in said and snapshot(folder) == before


def test_no_cell_that_is_written_opens_as_a_formula(tmp_path):
    write(tmp_path, {"deal.csv": "kind,value,count\nresource,+1 gold,1\nresource,=A1,1\nnumber,6,1\nnumber,11,5\n"})
    mapbake("hexboard", "-o", tmp_path / "board", "--table", tmp_path / "deal.csv")
    assert not any(cell[:1] in ("=", "+") for row in rows_of(tmp_path / "board/provinces.csv") for cell in row.values())
    assert {p.get("resource") for p in Parsed(tmp_path, tmp_path / "board").json["provinces"]} >= {"+1 gold", "=A1"}


# init


def test_init_measures_each_province_and_starts_the_countries(tmp_path):
    labels = np.ones((30, 40), int)
    labels[3:27, 3:30], labels[7:23, 7:26] = 2, 3
    image, table = save_labels(tmp_path / "provinces.png", labels), tmp_path / "provinces.csv"

    def is_measured():
        return all(labels[int(row["y"]), int(row["x"])] == int(row["id"]) and
                   (labels == int(row["id"])).sum() == int(row["pixels"]) for row in rows_of(table))
    mapbake("init", image)
    assert is_measured() and rows_of(tmp_path / "countries.csv") == []
    table.write_text(text := table.read_text().replace("land,,", "land,RED,", 1))
    mapbake("bake", tmp_path, "-o", tmp_path / "before")
    assert "unknown-country" not in mapbake("check", tmp_path).stderr

    labels[7:23, 7:20] = 2
    assert "2 rows is out of date" in mapbake("init", save_labels(image, labels)).stderr and table.read_text() == text
    mapbake("init", image, "--measure")
    assert is_measured() and [row["tag"] for row in rows_of(tmp_path / "countries.csv")] == ["RED"]
    mapbake("bake", tmp_path, "-o", tmp_path / "after", "--strict")
    assert np.array_equal(pixels(tmp_path / "before/colormap.png"), pixels(tmp_path / "after/colormap.png"))


def test_init_adds_the_measures_to_an_older_table_only_when_asked(folder):
    before = snapshot(folder)
    mapbake("init", folder / "provinces.png")
    assert snapshot(folder) == before
    mapbake("init", folder / "provinces.png", "--measure")
    assert (folder / "provinces.csv").read_text().splitlines()[:2] == ["id,color,name,owner,x,y,pixels",
                                                                       "1,#010000,Alpha,AAA,7,15,512"]


# Ids


NAMED = ["west,#010000", "mid,#020000", "east,#030000"]


@pytest.mark.parametrize("first, second, moved", [
    (None, None, "3 provinces since the last (x010000 from 1 to 2, x020000 from 2 to 3, x030000 from 3 to 4)"),
    (["id,color", *NAMED], ["id,color", *sorted(NAMED)], "(west from 1 to 3, east from 3 to 1)"),
    (["name,color", *NAMED], ["name,color", *NAMED[1:]], "(mid from 2 to 1, east from 3 to 2)"),
    (["id,color", "0,#010000", "1,#020000"], ["id,color", "1,#020000"], "1 province since"),
    (["id,color", *NAMED], ["id,color", *NAMED, "new,#090000"], None),
    (["id,name,color", "1,a,#010000", "2,b,#020000"], ["id,name,color", "2,b,#010000", "1,a,#020000"], None),
    (["id,color", *NAMED], ["id,name,color", "3,east,#030000", "1,west,#010000", "2,mid,#020000"], None)])
def test_a_bake_says_when_ids_move(tmp_path, first, second, moved):
    def bake(rows, image):
        source = write(tmp_path / "map", {"provinces.csv": "\n".join(rows)} if rows else {})
        write(source, {"provinces.png": image})
        return mapbake("bake", source, "-o", tmp_path / "out").stderr
    bake(first, stripes(3))
    said = bake(second, np.hstack([stripes(1) + 8, stripes(3)]))
    assert (moved in said and ("init" if first is None else "pin them") in said) if moved else "moved-ids" not in said


def test_a_strict_bake_moves_no_id(folder, tmp_path):
    mapbake("bake", write(folder, {"provinces.csv": "\n".join(["id,color", *NAMED])}), "-o", tmp_path / "out")
    before = snapshot(tmp_path / "out")
    write(folder, {"provinces.csv": "\n".join(["id,color", *sorted(NAMED)])})
    assert "[moved-ids]" in mapbake("bake", folder, "-o", tmp_path / "out", "--strict", status=1).stderr
    assert snapshot(tmp_path / "out") == before


def test_the_highest_ids_pass_through_every_stage(folder, tmp_path):
    write(folder, {"provinces.csv": PROVINCES.replace("\n3,", "\n16777215,")})
    mapbake("bake", folder, "-o", tmp_path / "out", "--strict")
    assert np.unique(packed(tmp_path / "out/lookup.png")).tolist() == [1, 2, 16777215]
    mapbake("composite", tmp_path / "out", "-o", tmp_path / "again.png")
    assert np.array_equal(pixels(tmp_path / "again.png"), pixels(tmp_path / "out/map.png"))
    mapbake("export", tmp_path / "out", "-o", tmp_path / "a.geojson")


@pytest.mark.parametrize("other", [65522, 65537, 131073])
def test_a_border_does_not_depend_on_the_ids(folder, tmp_path, other):
    for out, id in (("a", 2), ("b", other)):
        write(folder, {"provinces.csv": PROVINCES.replace("BBB", "AAA").replace("\n2,", f"\n{id},")})
        mapbake("bake", folder, "-o", tmp_path / out)
    assert np.array_equal(pixels(tmp_path / "a/map.png"), pixels(tmp_path / "b/map.png"))


# Rivers


def painted_rivers(ink, paper, form):
    """A picture of one river, which runs along y = x / 8 + 10."""
    scale = 4 if form == "soft" else 1
    picture = Image.new("RGBA", (120 * scale, 60 * scale), paper)
    if form == "over provinces":
        picture.paste((2, 0, 0, 255), (40, 0, 80, 60))
        picture.paste((3, 0, 0, 255), (80, 0, 120, 60))
    if form == "with sea":
        picture.paste("#808080", (0, 40, 120, 60))
    ImageDraw.Draw(picture).line([0, 10 * scale, 120 * scale, 25 * scale], ink, 5 if form in ("soft", "thick") else 1)
    picture = picture.resize((120, 60), Image.BOX)
    if form == "P":
        return picture.convert("RGB").quantize()
    return picture.convert(form) if form in ("1", "L") else picture


@pytest.mark.parametrize("ink, paper, form", [
    ("#285adc", "white", "RGB"), ("#285adc", "#00000000", "RGBA"), ("#285adc", "#e8d8b0", "P"),
    ("blue", "white", "soft"), ("red", "white", "thick"), ("black", "white", "1"), ("white", "black", "L"),
    ("#c0e0ff", "white", "RGB"), ("#285adc", "#010000", "over provinces"), ("#285adc", "white", "with sea")])
def test_rivers_may_be_painted_in_any_one_colour(folder, tmp_path, ink, paper, form):
    painted_rivers(ink, paper, form).save(write(folder, {"provinces.png": stripes(3, 40, 60)}) / "rivers.png")
    mapbake("bake", folder, "-o", tmp_path / "out", "--strict", "--vector", "--no-names")
    wet = pixels(tmp_path / "out/rivermap.png") != 255
    y, x = np.nonzero(wet)
    assert wet.any(axis=0).all() and np.abs(y - x / 8 - 10).max() < 3.5
    assert 'id="rivers"' in (tmp_path / "out/map.svg").read_text()
