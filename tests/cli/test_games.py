"""Each game's reader, mods on top of it, and joined tables."""
import numpy as np
import pytest

from games import CK3, EU4, EU5, GAMES, HOI4, IMPERATOR, VIC3, Parsed, stripes, texts, write
from support import mapbake, pixels


@pytest.fixture
def parse(tmp_path):
    """Parses a game and its mods, which are given as their files. Other arguments are passed on."""
    calls = iter(range(1000))

    def parsed(*arguments):
        folder = tmp_path / str(next(calls))
        return Parsed(tmp_path, *[write(folder / str(n), a) if isinstance(a, dict) else a
                                  for n, a in enumerate(arguments)])
    return parsed


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_recognised_and_reads_cleanly(parse, game):
    world = parse(GAMES[game])
    assert (world.json["game"], world.codes) == (game, [])


@pytest.mark.parametrize("game", ["eu4", "hoi4", "ck3", "imperator", "vic3", "eu5"])
def test_the_map_alone_tells_the_game(parse, game):
    shared = ("default.map", "definition.csv", ".bmp", ".png", "state_regions/00.txt", "named_locations/00.txt")
    world = parse({name: content for name, content in GAMES[game].items() if name.endswith(shared)})
    assert (world.json["game"], world["owner"]) == (game, "- - - - - -")


def test_eu4_trade_nodes_and_terrain(parse):
    world = parse(EU4, {"common/tradenodes/00.txt": "north = { color = { 1 2 3 } members = { 1 5 } }",
                        "map/terrain.txt": "categories = { hills = { terrain_override = { 2, 3 } } }"})
    assert (world["trade_node"], world["terrain"]) == ("north - - - north -", "- hills hills - - -")
    assert world.category("trade_node", "north")["color"] == [1, 2, 3]


def test_hoi4(parse):
    world = parse(HOI4, {
        "common/bookmarks/a.txt": "bookmarks = { bookmark = { date = 1939.8.14.12 } "
                                  "bookmark = { date = 1937.1.1.12 default = yes } }",
        "common/countries/colors.txt": "BBB = { color = HSV { 0 1 2 } color_ui = rgb { 9 9 9 } }",
        "common/country_tags/z.txt": "dynamic_tags = yes",
        "history/countries/AAA - A.txt": "set_politics = { ruling_party = democratic }\n"
                                         "1950.1.1 = { set_politics = { ruling_party = other } }",
        "map/continent.txt": "continents = { europe }",
        "map/strategicregions/1.txt": "strategic_region = { id = 9 provinces = { 4 5 } }",
        "map/adjacencies.csv": "From;To;Type;Through\n1;3;;5\n1;2;impassable;-1\n-1;-1",
        "localisation/english/a_l_english.yml": texts(AAA="A", AAA_democratic="Republic", BBB="Bé", STATE_1="First")})
    assert (world.json["date"], world.json["wrap_x"], world.codes) == ("1937.1.1", True, [])
    assert world["kind"] == "land land land wasteland sea lake"
    assert (world["owner"], world["controller"]) == ("AAA AAA - BBB - -", "AAA AAA - AAA - -")
    assert (world["state"], world["strategic_region"]) == ("1 1 2 3 - -", "- - - 9 9 -")
    assert world["continent"] == "europe europe europe europe - -"
    assert world.countries == {"AAA": {"tag": "AAA", "name": "Republic", "color": [10, 20, 30]},
                               "BBB": {"tag": "BBB", "name": "Bé", "color": [255, 0, 0]}}
    assert world.category("state", "1")["name"] == "First"
    assert [strait["type"] for strait in world.json["straits"]] == ["sea", "impassable"]


def test_hoi4_runs_only_the_history_before_noon(parse):
    at_noon = {"history/states/b.txt": "state = { id = 2 provinces = { 3 } history = { 1939.1.1.12 = { owner = AAA }}}"}
    assert parse(HOI4, at_noon, "--date", "1939.1.1")["controller"] == "BBB BBB - AAA - -"
    assert parse(HOI4, at_noon, "--date", "1939.1.2")["owner"] == "BBB BBB AAA BBB - -"


def test_a_renamed_state_file_is_a_duplicate(parse):
    world = parse(HOI4, {"history/states/z.txt": "state = { id = 2 provinces = { 3 } history = { owner = BBB } }"})
    assert (world["owner"], world.codes) == ("AAA AAA BBB BBB - -", ["duplicate-state"])


def test_ck3_realms_follow_holders_and_lieges(parse):
    def owners(date, mod=None):
        return parse(CK3, mod or {"descriptor.mod": ""}, "--date", date)["owner"]
    assert owners("700.1.1") == "- - - - - -"
    assert owners("950.1.1") == "d_west d_west d_west - - -"
    assert owners("1000.1.1") == "k_west k_west k_west - - -"
    assert owners("1100.1.1") == "k_west k_west c_b - - -"
    assert owners("1066.1.1", {"history/characters/a.txt": "3 = { 1050.1.1 = { death = yes } }"}) == owners("950.1.1")
    cycle = {"history/titles/z.txt": "k_west = { 1000.1.1 = { liege = c_b } }"}
    assert owners("1066.1.1", cycle) == "k_west k_west k_west - - -"


def test_ck3_tiers_names_and_people(parse):
    world = parse(CK3, {
        "common/bookmarks/bookmarks/a.txt": "b = { start_date = 1200.1.1 } a = { start_date = 1010.2.3 }",
        "history/titles/z.txt": "d_east = { 900.1.1 = { de_jure_liege = k_west } } k_west = { 9.1.1 = { name = NEW } }",
        "history/provinces/a.txt": "1 = { culture = x faith = old 1000.1.1 = { religion = new } } 2 = { culture = y }",
        "common/religion/religions/a.txt": "r = { faiths = { new = { color = { 0.2 0.4 1 } } } }",
        "localization/english/a_l_english.yml": texts(NEW="Newland", k_west="West", b_1="Castle")})
    assert (world.json["date"], world.json["wrap_x"], world.codes) == ("1010.2.3", False, [])
    assert (world["kind"], world["county"]) == ("land land land land wasteland sea", "c_a c_a c_b c_c - -")
    assert world["kingdom"] == "k_west k_west k_west k_west - -"
    assert (world["culture"], world["religion"]) == ("x x - - - -", "new new - - - -")
    assert world["name"].startswith("Castle Name2")
    assert world.countries["k_west"] == {"tag": "k_west", "name": "Newland", "color": [0, 255, 255]}
    assert world.category("religion", "new")["color"] == [51, 102, 255]


def test_ck3_without_history_bakes_its_de_jure_modes_and_black_is_wasteland(tmp_path):
    files = {name: content for name, content in CK3.items() if not name.startswith("history")}
    game = write(tmp_path / "game", {**files, "map_data/provinces.png": np.where(stripes() == 6, 0, stripes())})
    mapbake("bake", game, "-o", tmp_path / "out", "--mode", "empire", "--style", "flat", "--strict")
    row = pixels(tmp_path / "out/map.png")[0, ::4].tolist()
    assert row[:4] == [[200, 0, 0]] * 4 and row[5] == row[4] != row[0]
    assert Parsed(tmp_path, game)["owner"] == "- - - - - -"
    write(game, {"map_data/provinces.png": np.where(stripes() == 6, 99, stripes())})
    mapbake("bake", game, "-o", tmp_path / "out", "--style", "flat")
    assert pixels(tmp_path / "out/map.png")[0, 20].tolist() == [255, 0, 255]


def test_imperator(parse):
    world = parse(IMPERATOR, {"localization/english/a_l_english.yml": texts(PROV1="Roma", roman="Roman")})
    assert (world.json["date"], world["kind"]) == ("450.10.1", "land land land wasteland sea lake")
    assert (world["owner"], world["region"]) == ("AAA AAA - - - -", "r r r - - -")
    assert (world["population"], world["trade_goods"]) == ("5 - - - - -", "- - - - - -")
    assert world["name"].startswith("Roma Name2") and world.category("culture", "roman")["name"] == "Roman"
    assert (world.countries["AAA"]["color"], world.category("area", "a")["color"]) == ([10, 20, 30], [255, 0, 0])


def test_ranges_may_be_huge_or_wrong(parse):
    world = parse(IMPERATOR, {"map_data/default.map": "sea_zones = RANGE { 5 9000000000000 } lakes = RANGE { 2 1 }"})
    assert (world["kind"], world.codes) == ("land land land land sea sea", ["unknown-province", "bad-range"])


def test_vic3(parse):
    world = parse(VIC3, {
        "common/strategic_regions/a.txt": "big = { map_color = { 0 0 1 } states = { STATE_A STATE_B } }",
        "common/cultures/a.txt": "north = { religion = old color = { 3 4 5 } }",
        "common/history/pops/a.txt": "POPS = { s:STATE_A = { region_state:AAA = { create_pop = { culture = south "
                                     "size = 5 } create_pop = { culture = north size = 9 } } } }",
        "map_data/adjacencies.csv": "From;To;Type;Through\nx010000;x030000;sea;xAb0000"})
    assert (world["key"], world["id"]) == ("x010000 x020000 x030000 x040000 x050000 xAB0000", "1 2 3 4 5 6")
    assert (world["kind"], world["owner"]) == ("land land land wasteland sea lake", "AAA AAA BBB - - -")
    assert world.countries["AAA"]["color"] == world.countries["BBB"]["color"] == [0, 255, 255]
    assert (world["religion"], world["population"]) == ("old old - - - -", "14 14 - - - -")
    assert (world["strategic_region"], world["homeland"]) == ("big big big big - -", "north north north - - -")
    assert world.json["straits"] == [{"from": 1, "to": 3, "type": "sea", "through": 6}]
    assert (world.json["wrap_x"], world.codes) == (False, [])


def test_a_game_without_history_says_that_a_date_changes_nothing(parse):
    assert parse(VIC3, "--date", "1836.1.1").codes == []
    later = parse(VIC3, "--date", "1900.1.1")
    assert (later.json["date"], later.codes) == ("1836.1.1", ["no-history"])


def test_replace_and_inject(parse):
    world = parse(VIC3, {"common/country_definitions/0.txt": """
        INJECT:AAA = { tier = empire } REPLACE:BBB = { tier = city } TRY_REPLACE:CCC = { color = { 9 9 9 } }
        REPLACE_OR_CREATE:DDD = { color = { 2 2 2 } } TRY_INJECT:DDD = { color = { 3 3 3 } }
        INJECT_OR_CREATE:EEE = { color = { 4 4 4 } } INJECT:FFF = { color = { 5 5 5 } }""",
                         "map_data/state_regions/0.txt": "INJECT:STATE_B = { provinces = { x070000 } }"})
    colors = {tag: country["color"] for tag, country in world.countries.items()}
    assert colors == {"AAA": [0, 255, 255], "BBB": None, "DDD": [3, 3, 3], "EEE": [4, 4, 4]}
    assert (world["state"], world.codes) == ("STATE_A STATE_A STATE_A STATE_B - STATE_B -", ["missing-target"])


def test_eu5(parse):
    world = parse(EU5, {"main_menu/localization/english/a_l_english.yml": texts(one="Oneburg", AAA="Aland"),
                        "main_menu/localization/german/a_l_german.yml": texts("german", one="Einsburg")},
                  "--language", "german")
    assert (world["name"], world.countries["AAA"]["name"]) == ("Einsburg two three waste bay mere", "Aland")
    assert (world["kind"], world.json["date"]) == ("land land land wasteland sea lake", "1337.4.1")
    assert (world["owner"], world["controller"]) == ("AAA AAA BBB - - -", "AAA BBB BBB - - -")
    assert (world["province_definition"], world["continent"]) == ("p p q - - -", "c c c - - -")
    assert world.json["provinces"][1]["color"] == [2, 0, 0] and world["raw_material"].startswith("tin -")


def test_an_eu5_bookmark_names_its_setup(parse):
    mod = {"main_menu/common/bookmarks/a.txt": 'a = { start_date = 1337.4.1 setup_folder = "setup/start" }\n'
                                               'b = { start_date = 1444.1.1 setup_folder = "setup/later" }',
           "main_menu/setup/later/a.txt": "countries = { countries = { BBB = { own_control_core = { one } } } }"}
    assert parse(EU5, mod)["owner"] == "AAA AAA BBB - - -"
    assert parse(EU5, mod, "--date", "1444.1.1")["owner"] == "BBB - - - - -"


def test_an_install_keeps_its_data_under_game(parse):
    install = {f"game/{name}": content for name, content in VIC3.items()}
    install["game/dlc/dlc001/common/country_definitions/dlc.txt"] = "CCC = { color = engine }"
    install["jomini/common/named_colors/engine.txt"] = "colors = { engine = { 7 7 7 } }"
    world = parse(install, {"Common/History/States/00.txt": "STATES = { s:STATE_B = { create_state = {\n"
                                                            "country = c:CCC owned_provinces = { x040000 } } } }"})
    assert (world["owner"], world.countries["CCC"]["color"]) == ("- - - CCC - -", [7, 7, 7])


def test_replace_paths_in_metadata_hide_a_folder_but_not_its_subfolders(parse):
    def owners(path):
        return parse(VIC3, {".metadata/metadata.json": '{"game_custom_data": {"replace_paths": ["%s"]}}' % path})
    assert owners("common/history/states/")["owner"] == "- - - - - -"
    assert owners("common/history")["owner"] == "AAA AAA BBB - - -"
    assert owners('"').codes == ["bad-descriptor"]


@pytest.mark.parametrize("path", ["mod/mine", "C:\\\\Users\\\\me\\\\mod\\\\mine\\\\", "{}/mod/mine"])
def test_a_mod_file_is_a_source(parse, tmp_path, path):
    user = write(tmp_path / "user", {
        "mod/mine/history/provinces/3.txt": "owner = BBB",
        "mod/outer.mod": f'path = "{path.format(tmp_path / "user")}"\nreplace_path = "history/provinces"'})
    assert parse(EU4, user / "mod/outer.mod")["owner"] == "- - BBB - - -"


@pytest.mark.parametrize("descriptor, cause", [('path = "mod/gone"', "no folder 'mod/gone'"),
                                               ('archive = "mod/a.zip"', "unpack it")])
def test_a_mod_file_without_its_folder(tmp_path, descriptor, cause):
    write(tmp_path, {"a.mod": descriptor})
    message = mapbake("parse", write(tmp_path / "game", EU4), tmp_path / "a.mod", "-o", "-", status=1).stderr
    assert "a.mod:1:1: error:" in message and cause in message


@pytest.mark.parametrize("game, part, missing", [
    ("hoi4", "history/states/a.txt", "map/provinces.bmp"), ("ck3", "history/titles/00.txt", "map_data/default.map"),
    ("vic3", "common/history/states/00.txt", "map_data/default.map"),
    ("imperator", "setup/main/00.txt", "map_data/default.map"),
    ("eu5", "main_menu/setup/start/10.txt", "in_game/map_data/default.map")])
def test_a_partial_mod_says_what_to_add(tmp_path, game, part, missing):
    message = mapbake("bake", write(tmp_path / "mod", {part: GAMES[game][part]}), "-o", tmp_path / "o", status=1).stderr
    assert f"{missing}: error: this file is missing" in message and "name the base game's folder first" in message


def test_a_damaged_definition_row_is_reported(parse):
    world = parse(EU4, {"map/definition.csv": EU4["map/definition.csv"] + "n/a;9;9;9;x\n8,8,0,0,x\n"})
    assert (world["key"], world.codes) == ("1 2 3 4 5 6", ["bad-definition"] * 2)


def test_joined_tables(parse, tmp_path):
    write(tmp_path, {"a.csv": "Wealth by province\nID;Wealth;Name\n1.0;12,5;x\n3;7;\n99;1;\n",
                     "b.csv": "area,side\nEAST,ours\n", "c.csv": "key,owner\n#ab0000,NEW\nX010000,\n"})
    world = parse(EU4, "--join", tmp_path / "a.csv", "--join", tmp_path / "b.csv")
    assert (world["wealth"], world["side"]) == ("12,5 - 7 - - -", "- - ours ours - -")
    assert (world["name_column"], world.codes) == ("x - - - - -", ["unknown-province"])
    assert parse(VIC3, "--join", tmp_path / "c.csv")["owner"] == "AAA AAA BBB - - NEW"


@pytest.mark.parametrize("table, cause", [("id,a\n1,x\n1,y", "t.csv:3: error: '1' is already used in line 2"),
                                          ("id,a\n77,x", "t.csv:2: error: no province has the id '77'"),
                                          ("a,name\n1,x", "t.csv:1: error: the header needs a column 'id'")])
def test_a_bad_joined_table(tmp_path, table, cause):
    write(tmp_path, {**EU4, "t.csv": table})
    assert cause in mapbake("parse", tmp_path, "--join", tmp_path / "t.csv", "-o", "-", status=1).stderr


def test_joined_numbers_get_a_ramp_and_the_ids_of_states_do_not(tmp_path):
    game = write(tmp_path / "game", {**HOI4, "t.csv": "id,score\n1,1\n2,1\n3,2\n4,3"})

    def colors(mode):
        mapbake("bake", game, "-o", tmp_path / mode, "--join", game / "t.csv", "--mode", mode)
        return pixels(tmp_path / mode / "colormap.png")[0, 1:5, :3].astype(int)
    scores, states = colors("score"), colors("state")
    assert scores[0].sum() == scores[1].sum() > scores[2].sum() > scores[3].sum()
    assert (states[0] == states[1]).all() and (states != scores).any(axis=1).all()
