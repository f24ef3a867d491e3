"""check and explain."""
import json
import re

import numpy as np
import pytest
from scipy import ndimage

from games import CK3, EU4, GAMES, HOI4, VIC3, stripes, write
from support import ROOT, SAMPLE, mapbake, pixels


def check(*arguments, status=0):
    return json.loads(mapbake("check", *arguments, "--format", "json", status=status).stdout)["findings"]


def brief(findings):
    """Sorted texts such as 'error bad-date a.txt:2' or 'warning tiny-province 3,0'."""
    def place(f):
        return f"{f['file'].rsplit('/', 1)[1]}:{f['line']}" if "line" in f else f"{f.get('x')},{f.get('y')}"
    return sorted(f"{f['severity']} {f['code']} {place(f)}" for f in findings)


def painted(labels, *dabs):
    labels = labels.copy()
    for x, y, label in dabs:
        labels[y, x] = label
    return labels


def bricks():
    """A map that Hearts of Iron accepts, as its files."""
    y, x = np.mgrid[:256, :256]
    labels = y // 32 * 8 + (x + y // 32 % 2 * 16) % 256 // 32 + 1
    return {"map/provinces.bmp": labels,
            "map/definition.csv": "".join(f"{n};{n};0;0;land;false;plains;1\r\n" for n in range(65)),
            "history/states/a.txt": "state = { id = 1 provinces = { %s } }" % " ".join(map(str, range(1, 65)))}


@pytest.mark.parametrize("game", sorted(GAMES.keys() - {"hoi4"}))
def test_a_sound_game_has_no_errors(tmp_path, game):
    assert {f["code"] for f in check(write(tmp_path, GAMES[game]))} <= {"no-color"}


@pytest.mark.parametrize("change, expected", [
    ({"map/provinces.bmp": painted(stripes(), (5, 2, 99))}, ["error undefined-color 5,2"]),
    ({"map/definition.csv": EU4["map/definition.csv"] + "7;2;0;0;x;x\n"},
     ["error duplicate-color 4,0", "error max-provinces default.map:1", "warning unpainted-province definition.csv:8"]),
    ({"map/provinces.bmp": painted(stripes(), (9, 1, 1))}, ["warning detached-province 9,1"]),
    ({"map/provinces.bmp": painted(np.minimum(stripes(), 5), (21, 1, 6))}, ["warning tiny-province 21,1"]),
    ({"history/provinces/4.txt": "\n1700.1.1 = { owner = ZZZ }"}, ["error unknown-country 4.txt:2"]),
    ({"history/provinces/4.txt": "owner = AAA\nowner = BBB"}, ["warning repeated-key 4.txt:2"]),
    ({"map/area.txt": "a = { 1 2 }\nb = { 2 3 }"},
     ["warning several-groups area.txt:2", "warning ungrouped-land definition.csv:5"]),
    ({"map/area.txt": "a = { 2 3 }\nb = { 1\n4 }"}, ["warning detached-region area.txt:3"]),
    ({"map/area.txt": "a = { 2 3 }\nb = { 1 4 }", "map/adjacencies.csv": "From;To\n1;4;sea;5"}, []),
    ({"history/wars/a.txt": "1444.1.x = { }\n1444.2.30 = {"},
     ["error bad-date a.txt:1", "warning impossible-date a.txt:2", "warning unclosed-brace a.txt:2"]),
    ({"map/default.map": EU4["map/default.map"] + 'terrain = "terrain.bmp" }'},
     ["warning missing-file default.map:4", "warning surplus-brace default.map:4"]),
    ({"map/rivers.bmp": stripes(2)}, ["error wrong-size None,None"]),
    ({"map/provinces.bmp": "no image"}, ["error unreadable None,None"]),
])
def test_each_finding_has_its_place(tmp_path, change, expected):
    status = int(any(text.startswith("error") for text in expected))
    assert brief(check(write(tmp_path, {**EU4, **change}), status=status)) == expected


def test_four_way_corners_are_errors_only_in_hoi4_and_count_on_the_seam(tmp_path):
    files = bricks()
    assert check(write(tmp_path, files)) == []
    files["map/provinces.bmp"][32:64] = np.roll(files["map/provinces.bmp"][32:64], 16, axis=1)
    corners = [f"error four-way-corner {x},{y}" for x in range(0, 256, 32) for y in (32, 64)]
    assert brief(check(write(tmp_path, files), status=1)) == sorted(corners)
    assert {f["severity"] for f in check(tmp_path / "map/provinces.bmp")} == {"warning"}


def test_a_county_in_two_parts_is_only_a_warning(tmp_path):
    swapped = np.array([0, 1, 3, 2, 4, 5, 6])[stripes()]
    assert brief(check(write(tmp_path, {**CK3, "map_data/provinces.png": swapped}))) == [
        "warning detached-region 00.txt:3"]


def test_the_limits_of_hoi4(tmp_path):
    files = {**HOI4, "history/states/b.txt": "state = { id = 2 provinces = { 2 } }",
             "map/definition.csv": HOI4["map/definition.csv"] + "9;9;0;0;sea;false;ocean;0\r\n"}
    findings = check(write(tmp_path, files), status=1)
    assert {f["severity"] for f in findings} == {"error"}
    assert {f["code"] for f in findings} == {"over-limit", "large-province", "several-groups", "ungrouped-land",
                                             "id-gap", "unpainted-province"}


def test_parts_and_corners_agree_with_scipy(tmp_path):
    labels = np.kron(np.random.default_rng(5).integers(1, 30, (12, 14)), np.ones((2, 3), int))
    findings = check(write(tmp_path, {"provinces.png": labels}))
    parts = {int(m[1], 16): int(m[2]) for f in findings if (m := re.search(r"x(..)0000 is in (\d+)", f["message"]))}
    counts = {label: ndimage.label(labels == label)[1] for label in np.unique(labels)}
    assert parts == {label: count for label, count in counts.items() if count > 1}
    assert {(f["x"], f["y"]) for f in findings if f["code"] == "four-way-corner"} == {
        (x, y) for y in range(1, 24) for x in range(1, 42) if len(np.unique(labels[y - 1:y + 1, x - 1:x + 1])) == 4}


def test_only_what_the_mod_causes_fails(tmp_path):
    base = write(tmp_path / "base", {**EU4, "history/provinces/4.txt": "owner = ZZZ"})
    mod = write(tmp_path / "mod", {"history/provinces/4.txt": "# mine\nowner = ZZZ"})
    assert brief(check(base, mod)) == ["note unknown-country 4.txt:2"]
    assert brief(check(base, mod, "--base", 0, status=1)) == ["error unknown-country 4.txt:2"]
    write(mod, {"common/country_tags/00.txt": 'AAA = "countries/A.txt"'})
    assert brief(check(base, mod, status=1)) == ["error unknown-country 2 - Two.txt:2", "note unknown-country 4.txt:2"]


@pytest.mark.parametrize("game", sorted(GAMES.keys() - {"plain", "hoi4"}))
def test_no_file_of_a_sound_game_is_at_fault_alone(tmp_path, game):
    for number, (name, content) in enumerate(GAMES[game].items()):
        assert check(write(tmp_path / str(number), {name: content}), "--partial", "--game", game) == [], name


def test_what_a_mod_alone_can_prove(tmp_path):
    write(tmp_path, {"history/states/a.txt": "state = { id = 1 provinces = { 700 } history = { owner = GER } }",
                     "history/states/b.txt": "state = { id = 2\nprovinces = { 700 }"})
    assert "--partial" in check(tmp_path, status=1)[0]["message"]
    expected = ["error several-groups b.txt:2", "warning unclosed-brace b.txt:1"]
    assert brief(check(tmp_path, "--partial", status=1)) == expected
    write(tmp_path, {"descriptor.mod": 'replace_path = "common/country_tags"'})
    assert brief(check(tmp_path, "--partial", status=1)) == sorted([*expected, "error unknown-country a.txt:1"])


def test_warnings_can_be_silenced_or_made_errors(tmp_path):
    write(tmp_path, {**EU4, "history/provinces/4.txt": "}"})
    assert "4.txt:1:1: warning: this '}' closes nothing, and is ignored [surplus-brace]" in mapbake(
        "check", tmp_path).stderr
    assert brief(check(tmp_path, "--strict", status=1)) == ["error surplus-brace 4.txt:1"]
    assert check(tmp_path, "--strict", "--ignore", "bad-color,surplus-brace") == []
    assert "surplus-brace" in mapbake("check", tmp_path, "--ignore", "braces", status=2).stderr
    write(tmp_path, {"history/provinces/4.txt": "owner = ZZZ"})
    assert len(check(tmp_path, "--ignore", "unknown-country", status=1)) == 1


def test_every_code_is_known_and_documented(tmp_path):
    known = set(mapbake("check", SAMPLE, "--ignore", "?", status=2).stderr.split("are ")[1].strip().split(", "))
    manual = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    for path in (ROOT / "lib").rglob("*.cpp"):
        for code in re.findall(r'\b(?:warn|add|add_at)\(\s*"([a-z]+-[a-z-]+)"', path.read_text()):
            # Drawing and boards have warnings of their own, which `check` never gives.
            is_apart = (path.parent.name in ("board", "engines", "import", "decoders", "shapes") or
                        path.stem in ("scene_maker", "moved_ids") or code == "not-a-number")
            assert f"`{code}`" in manual if is_apart else code in known, path
    assert known <= set(re.findall(r"`([a-z-]+)`", (ROOT / "docs/checking.md").read_text()))


def test_annotations_keep_text_as_text(tmp_path):
    write(tmp_path / "a,b", {**EU4, "history/provinces/4.txt": b'owner = "100%\n::stop-commands::\xe5"\n'})
    lines = mapbake("check", tmp_path / "a,b", "--format", "github", status=1, cwd=tmp_path).stdout.splitlines()
    assert lines == ["::error file=a%2Cb/history/provinces/4.txt,line=1,col=1,title=unknown-country::"
                     "'100%25%0A::STOP-COMMANDS::\ufffd' is not among the countries",
                     "::notice title=mapbake check::1 error, 0 warnings for eu4"]
    assert "100%\n::" in check(tmp_path / "a,b", status=1)[0]["message"]


def test_the_picture_rings_each_finding(tmp_path):
    write(tmp_path, {**EU4, "map/provinces.bmp": painted(stripes(6, 20, 40), (30, 20, 99))})
    mapbake("check", tmp_path, "--picture", tmp_path / "out.png", status=1)
    ys, xs = np.nonzero((pixels(tmp_path / "out.png") == [0xD0, 0, 0x20]).all(axis=2))
    assert (xs.mean(), ys.mean(), np.ptp(xs), np.ptp(ys)) == (30, 20, 14, 14)


def test_explain_names_each_layer_file_line_and_date(tmp_path):
    write(tmp_path / "base", EU4)
    write(tmp_path / "mod", {"history/provinces/2 - Z.txt": "1500.1.1 = { owner = AAA }",
                             "common/countries/B.txt": "\ncolor = { 1 2 3 }"})
    assert mapbake("explain", "base", "mod", "--pixel", "5,1", cwd=tmp_path).stdout == """\
The pixel x=5 y=1 is #020000
  base/map/provinces.bmp [base]
Province 2 (Name2) has the id 2, and is land
  base/map/definition.csv:3 [base]: defined with the colour #020000
Its owner on 1444.11.11 is BBB (B)
  base/history/provinces/2 - Two.txt:1:1 [base]: owner = AAA (overridden)
  base/history/provinces/2 - Two.txt:2:14 [base]: owner = BBB from 1428.1.1 (decides)
  mod/history/provinces/2 - Z.txt:1:14 [mod 1]: owner = AAA from 1500.1.1 (not yet)
BBB has the colour #010203
  base/common/country_tags/00.txt:2:1 [base]: defined
  mod/common/countries/B.txt:2:1 [mod 1, hiding base/common/countries/B.txt]: color = #010203 (decides)
In the mode owner it is drawn in #010203: the colour of BBB.
"""


@pytest.mark.parametrize("game", GAMES)
def test_explain_gives_the_colour_that_is_baked(tmp_path, game):
    mapbake("bake", write(tmp_path / "game", GAMES[game]), "-o", tmp_path, "--style", "flat")
    for x, color in list(enumerate(pixels(tmp_path / "map.png")[0]))[::4]:
        text = mapbake("explain", tmp_path / "game", "--pixel", f"{x},0").stdout
        assert "drawn in #%02x%02x%02x" % tuple(color) in text


def test_explain_follows_lieges_and_refuses_what_is_not_there(tmp_path):
    text = mapbake("explain", write(tmp_path / "ck3", CK3), "--province", 3).stdout
    assert re.findall(r"\w+ has the liege \w+", text) == ["c_b has the liege d_west", "d_west has the liege k_west"]
    vic3 = write(tmp_path / "vic3", VIC3)
    assert "default.map:3:11: kind = lake (decides)" in mapbake("explain", vic3, "--province", "xab0000").stdout
    assert "no province 'x999999'" in mapbake("explain", vic3, "--province", "x999999", status=1).stderr
    assert "outside the image" in mapbake("explain", vic3, "--pixel", "24,0", status=1).stderr
    mapbake("explain", vic3, "--pixel", "3", status=2)
    mapbake("explain", vic3, status=2)
