"""A tiny folder of each game, in its own layout. Each has six provinces, which are the stripes of its image."""
import numpy as np
from PIL import Image

from support import load_json, mapbake

BOM = "\ufeff"
DEFINITIONS = "0;0;0;0;x;x\n" + "".join(f"{n};{n};0;0;Name{n};x\n" for n in range(1, 7))


def stripes(count=6, width=4, height=4):
    """Province n has the colour (n, 0, 0)."""
    return np.tile(np.repeat(np.arange(1, count + 1), width), (height, 1))


def write(folder, files):
    """Text is saved as UTF-8 with its own line ends, and an array as the red of an image."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, np.ndarray):
            Image.fromarray(np.dstack([content, 0 * content, 0 * content]).astype(np.uint8)).save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def texts(language="english", **entries):
    return BOM + f"l_{language}:\n" + "".join(f' {key}:0 "{text}"\n' for key, text in entries.items())


class Parsed:
    def __init__(self, scratch, *arguments):
        self.messages = mapbake("parse", *arguments, "-o", scratch / "parsed.json", "--verbose").stderr
        self.codes = [line.rsplit("[", 1)[1][:-1] for line in self.messages.splitlines() if ": warning: " in line]
        self.json = load_json(scratch / "parsed.json")
        self.countries = {country["tag"]: country for country in self.json["countries"]}

    def __getitem__(self, field):
        """That field of each province, with spaces between, and - for none."""
        return " ".join(str(province.get(field) or "-") for province in self.json["provinces"])

    def category(self, attribute, key):
        return next(c for c in self.json["categories"] if (c["attribute"], c["key"]) == (attribute, key))


TAGS = {"common/country_tags/00.txt": 'AAA = "countries/A.txt"\nBBB = "countries/B.txt"\n',
        "common/countries/A.txt": "color = { 10 20 30 }\n", "common/countries/B.txt": "color = { 40 50 60 }\n"}

EU4 = {
    **TAGS,
    "map/provinces.bmp": stripes(), "map/definition.csv": DEFINITIONS,
    "map/default.map": "max_provinces = 7\nsea_starts = { 5 }\nlakes = { 6 }\n",
    "map/area.txt": "west = { 1 2 }\neast = { 3 4 }\n",
    "history/provinces/1 - One.txt": b"# Sk\xe5ne\r\nowner = AAA # first\r\ncontroller = AAA\r\n"
                                     b"1600.1.1 = { religion = new }\r\n",
    "history/provinces/2 - Two.txt": "owner = AAA\n1428.1.1 = { owner = BBB }\n",
    "history/provinces/3 - Three.txt": "religion = old # unowned",
}

HOI4 = {
    **TAGS,
    "map/provinces.bmp": stripes(),
    "map/definition.csv": "0;0;0;0;land;false;unknown;0\r\n" + "".join(
        f"{n};{n};0;0;{kind};false;{terrain};{int(kind == 'land')}\r\n" for n, (kind, terrain) in
        enumerate([("land", "plains")] * 3 + [("land", "desert"), ("sea", "ocean"), ("lake", "lakes")], 1)),
    "history/states/a.txt": 'state = {\n\tid = 1\n\tname = "STATE_1"\n\tprovinces = { 1 2 }\n\thistory = {\n'
                            "\t\towner = AAA\n\t\t1939.1.1 = { owner = BBB }\n\t}\n}\n",
    "history/states/b.txt": "state = { id = 2 provinces = { 3 } manpower = 5 }",
    "history/states/c.txt": "state = { id = 3 provinces = { 4 } impassable = yes\n"
                            "history = { controller = AAA owner = BBB } }",
}

CK3 = {
    "map_data/provinces.png": stripes(), "map_data/definition.csv": DEFINITIONS,
    "map_data/default.map": "impassable_mountains = LIST { 5 }\nriver_provinces = RANGE { 6 6 }\n",
    "common/landed_titles/00.txt": BOM + """@red = 200
        e_all = { color = { @red 0 0 } k_west = { color = hsv { 0.5 1 1 } d_west = { color = { 7 8 9 }
            c_a = { color = { 1 2 3 } b_1 = { province = 1 } b_2 = { province = 2 } }
            c_b = { color = { 4 5 6 } b_3 = { province = 3 } } } }
            k_east = { d_east = { c_c = { b_4 = { province = 4 } } } } }""",
    "history/titles/00.txt": """c_a = { 800.1.1 = { holder = 1 } } d_west = { 800.1.1 = { holder = 1 } }
        c_b = { 800.1.1 = { holder = 2 liege = d_west } 1100.1.1 = { liege = 0 } }
        k_west = { 1000.1.1 = { holder = 3 } } d_west = { 900.1.1 = { liege = k_west } }""",
}

IMPERATOR = {
    "map_data/provinces.png": stripes(), "map_data/definition.csv": BOM + "# ids\n" + DEFINITIONS,
    "map_data/default.map": "sea_zones = RANGE { 5 5 }\nLAKES = LIST { 6 }\nimpassable_terrain = LIST { 4 5 }\n",
    "map_data/areas.txt": "a = { provinces = { 1 2 3 } color = hsv { 0 1 1 } }",
    "map_data/regions.txt": "r = { areas = { a } }",
    "setup/countries/countries.txt": 'AAA = "setup/countries/x/a.txt"',
    "setup/countries/x/a.txt": BOM + "color = rgb { 10 20 30 }",
    "setup/main/00.txt": "country = { countries = { AAA = { capital = 3 own_control_core = { 1 2 } } } }",
    "setup/provinces/00.txt": '1 = { culture = "roman" trade_goods = "" citizen = { amount = 2 } '
                              "slaves = { amount = 3 } }",
}

VIC3 = {
    "map_data/provinces.png": np.where(stripes() == 6, 0xAB, stripes()),
    "map_data/default.map": "wrap_x = no\nsea_starts = { x050000 x050000 }\nlakes = { xab0000 }\n",
    "map_data/state_regions/00.txt": BOM + 'STATE_A = { id = 1 provinces = { "x030000"\t"x010000" x020000 } }\n'
                                           "STATE_B = { id = 2 provinces = { x040000 } impassable = { x040000 } }",
    "common/named_colors/00.txt": "colors = { teal = hsv360{ 180 100 100 } }",
    "common/country_definitions/00.txt": BOM + 'AAA = { color = hsv{ 0.5 1 1 } }\nBBB = { color = "teal" }\n',
    "common/history/states/00.txt": """STATES = { s:STATE_A = { add_homeland = cu:north
        create_state = { country = c:AAA owned_provinces = { "x010000"\tX020000 } }
        create_state = { country = c:BBB owned_provinces = { x030000 } } } }""",
}

EU5 = {
    "in_game/map_data/locations.png": stripes(),
    "in_game/map_data/default.map": "wrap_x = yes\nsea_zones = { bay }\nlakes = { mere }\nnon_ownable = { waste }\n",
    "in_game/map_data/named_locations/00.txt":
        "one = 010000\ntwo = 20000\nthree = 30000\nwaste = 40000\nbay = 50000\nmere = 60000\n",
    "in_game/map_data/definitions.txt": "c = { s = { r = { a = { p = { one two } q = { three } } } } }",
    "in_game/map_data/location_templates.txt": "one = { topography = hills religion = old raw_material = tin }",
    "in_game/setup/countries/00.txt": "AAA = { color = map_aaa }\nBBB = {\n\tdifficulty = 1\n}\n",
    "main_menu/common/named_colors/00.txt": "colors = { map_aaa = rgb { 10 20 30 } }",
    "main_menu/setup/start/10.txt": """countries = { countries = {
        BBB = { control = { two } our_cores_conquered_by_others = { one } include = "more" }
        AAA = { own_control_core = { one } own_core = { two } } } }""",
    "main_menu/setup/templates/more.txt": 'own_control_colony = { three } include = "more"',
}

PLAIN = {
    "provinces.png": stripes(3),
    "provinces.csv": BOM + 'My map\r\nID;Color;Owner;Name\r\n1;#010000; AAA ;"Ö; one"\r\n\r\n2;#020000;"BBB"\r\n'
                           "3;#030000",
    "countries.csv": "tag,r,g,b\nAAA,10,20,30\nBBB\n",
}

GAMES = {"eu4": EU4, "hoi4": HOI4, "ck3": CK3, "imperator": IMPERATOR, "vic3": VIC3, "eu5": EU5, "plain": PLAIN}
