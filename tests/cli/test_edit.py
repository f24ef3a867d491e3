"""edit: the least change, which a bake then shows, or none at all."""
import random
import resource
import subprocess
from pathlib import Path

import pytest

from games import BOM, EU4, GAMES, HOI4, PLAIN, VIC3, Parsed, write
from support import BIN, mapbake, run, snapshot


def files_of(folder):
    return {str(name): content for name, content in snapshot(folder).items() if content is not False}


def edited(tmp_path, files, *options):
    """What an edit in place changes. Its diff must do the same when git applies it."""
    game, patched = write(tmp_path / "a/game", files), write(tmp_path / "b/game", files)
    before = files_of(game)
    diff = subprocess.check_output([BIN / "mapbake", "edit", "game", *options, "--dry-run"], cwd=game.parent)
    (tmp_path / "diff").write_bytes(diff)
    assert files_of(game) == before
    mapbake("edit", game, *options, "--in-place")
    run("git", "apply", "-p0", "--whitespace=nowarn", tmp_path / "diff", cwd=patched.parent)
    assert files_of(patched) == files_of(game)
    return {name: content for name, content in files_of(game).items() if before.get(name) != content}


@pytest.mark.parametrize("files, options, expected", [
    (EU4, ["--owner", "1=bbb"], {"history/provinces/1 - One.txt":
                                 b"# Sk\xe5ne\r\nowner = BBB # first\r\ncontroller = BBB\r\n"
                                 b"1600.1.1 = { religion = new }\r\n"}),
    (EU4, ["--owner", "1=BBB", "--date", "1500.1.1"], {
        "history/provinces/1 - One.txt": b"# Sk\xe5ne\r\nowner = AAA # first\r\ncontroller = AAA\r\n1500.1.1 = "
                                         b"{ owner = BBB controller = BBB }\r\n1600.1.1 = { religion = new }\r\n"}),
    (EU4, ["--owner", "2=", "--date", "1428.1.1"],
     {"history/provinces/2 - Two.txt": b"owner = AAA\n1428.1.1 = { owner = --- }\n"}),
    (EU4, ["--owner", "3=AAA", "--owner", "4=BBB"], {
        "history/provinces/3 - Three.txt": b"religion = old # unowned\nowner = AAA\ncontroller = AAA\n",
        "history/provinces/4 - Name4.txt": b"owner = BBB\ncontroller = BBB\n"}),
    (HOI4, ["--owner", "2=BBB", "--date", "1937.1.1", "--owner", "3=AAA"], {
        "history/states/a.txt": HOI4["history/states/a.txt"].replace(
            "\t\t1939", "\t\t1937.1.1 = { owner = BBB }\n\t\t1939").encode(),
        "history/states/b.txt": b"state = { id = 2 provinces = { 3 } manpower = 5 "
                                b"history = { 1937.1.1 = { owner = AAA } } }"}),
    ({**EU4, "common/countries/A.txt": "color={ 1 # red\n 2  3}"}, ["--color", "AAA=#0a0214"],
     {"common/countries/A.txt": b"color={ 10 # red\n 2  20}"}),
    ({**EU4, "common/country_tags/01.txt": 'CCC = "countries/B.txt" DDD = "countries/D.txt"'},
     ["--color", "CCC=#020304", "--color", "DDD=#050607"],
     {"common/country_tags/01.txt": b'CCC = "countries/CCC/B.txt" DDD = "countries/D.txt"',
      "common/countries/CCC/B.txt": b"color = { 2 3 4 }\n", "common/countries/D.txt": b"color = { 5 6 7 }\n"}),
    (VIC3, ["--color", "AAA=#010001", "--color", "BBB=#020304"], {
        "common/country_definitions/00.txt":
            (BOM + "AAA = { color = rgb{ 0.004 0 0.004 } }\nBBB = { color = { 2 3 4 } }\n").encode()}),
    (GAMES["eu5"], ["--color", "BBB=#020304"], {
        "in_game/setup/countries/00.txt":
            b"AAA = { color = map_aaa }\nBBB = {\n\tdifficulty = 1\n\tcolor = { 2 3 4 }\n}\n"}),
    (PLAIN, ["--owner", "1=BBB", "--owner", "2=AAA", "--owner", "3=AAA", "--color", "BBB=#020304"], {
        "provinces.csv": (BOM + 'My map\r\nID;Color;Owner;Name\r\n1;#010000; BBB ;"Ö; one"\r\n\r\n2;#020000;"AAA"\r\n'
                                "3;#030000;AAA").encode(),
        "countries.csv": b"tag,r,g,b\nAAA,10,20,30\nBBB,2,3,4\n"}),
    ({"provinces.png": PLAIN["provinces.png"], "provinces.csv": "id,color\na,#010000\nb,#020000\n"},
     ["--owner", 'b=Us, "them"', "--color", 'Us, "them"=#020304'],
     {"provinces.csv": b'id,color,owner\na,#010000\nb,#020000,"Us, ""them"""\n',
      "countries.csv": b'tag,name,color\n"Us, ""them""",,#020304\n'}),
])
def test_only_the_bytes_that_must_change_do(tmp_path, files, options, expected):
    assert edited(tmp_path, files, *options) == expected


def test_many_changes_to_one_file(tmp_path):
    dice = random.Random(1)
    rows = "".join(f"{n},#{n:02x}0000,A\n" for n in range(1, 80))
    chosen = dice.sample(range(1, 80), 15)
    changed = edited(tmp_path, {"provinces.png": PLAIN["provinces.png"], "provinces.csv": "id,color,owner\n" + rows},
                     *[f"--owner={n}=B" for n in chosen])
    lines = changed["provinces.csv"].decode().splitlines()
    assert [n for n, line in enumerate(lines) if line.endswith(",B")] == sorted(chosen)


@pytest.mark.parametrize("game", GAMES)
def test_a_new_mod_shows_the_colour_and_leaves_the_base(tmp_path, game):
    base = write(tmp_path / "base", GAMES[game])
    before, world = snapshot(base), Parsed(tmp_path, base)
    tag = world["owner"].split()[0]
    mapbake("edit", base, "--color", f"{tag}=#c08040", "-o", tmp_path / "mod")
    world.countries[tag]["color"] = [192, 128, 64]
    after = Parsed(tmp_path, base, tmp_path / "mod")
    assert (after.countries, after["owner"], after.codes) == (world.countries, world["owner"], [])
    assert snapshot(base) == before
    assert {"descriptor.mod", ".metadata/metadata.json", "provinces.png"} & files_of(tmp_path / "mod").keys()
    assert "exists already" in mapbake("edit", base, "--color", f"{tag}=#000000", "-o", tmp_path / "mod",
                                       status=1).stderr


def test_in_place_on_a_stack_changes_only_the_last_mod_and_only_from_the_date(tmp_path):
    base, mod = write(tmp_path / "base", EU4), write(tmp_path / "mod", {"descriptor.mod": ""})
    before = snapshot(base)
    mapbake("edit", base, mod, "--owner", "2=AAA", "--date", "1500.1.1", "--in-place")
    assert snapshot(base) == before
    assert [Parsed(tmp_path, base, mod, "--date", date)["owner"] for date in ("1499.12.31", "1500.1.1")] == [
        "AAA BBB - - - -", "AAA AAA - - - -"]


def test_links_and_permissions_survive(tmp_path):
    game = write(tmp_path / "game", EU4)
    link, target = game / "common/countries/A.txt", tmp_path / "A.txt"
    link.rename(target)
    link.symlink_to(target)
    target.chmod(0o600)
    mapbake("edit", game, "--color", "AAA=#020304", "--in-place")
    assert link.is_symlink() and (target.read_text(), target.stat().st_mode & 0o777) == ("color = { 2 3 4 }\n", 0o600)


@pytest.mark.parametrize("files, options, status, cause", [
    (EU4, ["--owner", "99=AAA"], 1, "no province '99'"), (EU4, ["--owner", "1=ZZZ"], 1, "no country 'ZZZ'"),
    (EU4, ["--owner", "5=AAA"], 1, "is sea"), (EU4, ["--color", "BBB=blue"], 2, "not a colour"),
    (EU4, ["--owner", "1"], 2, "ID=TAG"), (EU4, ["--owner", "1=AAA", "--owner", "1=BBB"], 2, "two owners"),
    (EU4, ["-o", "other"], 2, "either"), (HOI4, ["--owner", "1=AAA", "--owner", "2=BBB"], 1, "in one state"),
    (HOI4, ["--owner", "1="], 1, "no way"), (VIC3, ["--owner", "x010000=BBB"], 1, "cannot be edited"),
    ({**EU4, "history/provinces/4.txt": "a = {"}, ["--owner", "4=AAA"], 1, "nothing is written"),
])
def test_with_one_bad_argument_nothing_is_written(tmp_path, files, options, status, cause):
    before = snapshot(write(tmp_path, files))
    message = mapbake("edit", ".", "--color", "AAA=#020304", *options, "--in-place", status=status, cwd=tmp_path).stderr
    assert cause in message and snapshot(tmp_path) == before


@pytest.mark.parametrize("place", [["--in-place"], ["-o", Path("new/mod")]])
def test_a_failed_write_changes_nothing(tmp_path, place):
    write(tmp_path / "game", {**EU4, "history/provinces/4.txt": "#" * 5000})
    before = snapshot(tmp_path)
    message = mapbake("edit", "game", "--color", "AAA=#020304", "--owner", "4=AAA", *place, status=3, cwd=tmp_path,
                      preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))).stderr
    assert "4.txt: error: cannot write" in message and snapshot(tmp_path) == before
