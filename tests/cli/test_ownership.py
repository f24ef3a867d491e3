"""In a folder, a tool replaces or deletes only what it wrote. `init` and `edit` change only what they were asked to."""
import os
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from every_tool import WRITERS, make_inputs, words
from games import EU4, Parsed, stripes, write
from support import BIN, ROOT, mapbake, run, snapshot

FOLDER_WRITERS = [name for name in WRITERS if "out" in words(name)]
PLAIN = {"provinces.png": stripes(3, 16, 32), "countries.csv": "tag,name,color\nAAA,A,#aa3030\nBBB,B,#3030aa\n",
         "provinces.csv": "id,color,name,owner\n1,#010000,Alpha,AAA\n2,#020000,Beta,BBB\n3,#030000,Gamma,AAA\n"}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    return make_inputs(tmp_path_factory.mktemp("inputs"), "--width", 128, "--height", 64)


@pytest.fixture
def work(inputs, tmp_path):
    return shutil.copytree(inputs, tmp_path / "work")


def start(folder, *arguments):
    return subprocess.Popen([BIN / "mapbake", *arguments], cwd=folder, stderr=subprocess.DEVNULL)


def visible(folder):
    return {path: data for path, data in snapshot(folder).items() if data and not path.name.startswith(".")}


@pytest.mark.parametrize("name", FOLDER_WRITERS)
def test_a_users_file_under_an_outputs_name_stays_without_force(work, name):
    mapbake(*words(name), cwd=work)
    fresh = visible(work / "out")
    for path in {(path.parent, path.suffix, path.name[:3]): path for path in fresh}.values():
        if words(name)[0] == "import" and path.suffix == ".csv":
            continue  # The tables are the user's, and an import only adds to them.
        shutil.rmtree(work / "out")
        write(work / "out", {path: "mine"})
        refusal = mapbake(*words(name), cwd=work, status=2 if name in ("tiles", "frames") else 1)
        assert "--force" in refusal.stderr and (work / "out" / path).read_text() == "mine"
    mapbake(*words(name), "--force", cwd=work)
    assert visible(work / "out") == fresh


@pytest.mark.parametrize("larger, smaller", [
    ("bake source --vector --scale 2", "bake source --mode province"),
    ("tiles baked --max-zoom 2", "tiles baked --max-zoom 0"),
    ("timelapse source --to 1448", "timelapse source --to 1445"),
    ("export baked --engine bevy", "export baked --engine unity")])
def test_only_a_tools_own_leftovers_go(work, larger, smaller):
    mapbake(*larger.split(), "-o", "out", cwd=work)
    mine = {"notes.txt": "mine", "map@3x.png": "mine", "frame-00099.png": "mine", "2/0/9.png": "mine"}
    write(work / "out", mine)
    empty = [work / "out" / name for name in ("empty", "7", "1/5", "2/0/more")]
    for folder in empty:
        folder.mkdir(parents=True)
    mapbake(*smaller.split(), "-o", "out", cwd=work)
    mapbake(*smaller.split(), "-o", "fresh", cwd=work)
    assert visible(work / "out") == visible(work / "fresh") | {Path(name): b"mine" for name in mine}
    assert all(folder.is_dir() for folder in empty)


def test_a_failure_leaves_the_users_empty_folder_and_none_of_its_own(work):
    (work / "out").mkdir()
    for folder in ("out", "out/a/b"):
        mapbake("bake", "source", "-o", folder, "--mode", "typo", cwd=work, status=2)
        assert (work / "out").is_dir() and snapshot(work / "out") == {}


def test_an_edited_output_is_made_again_and_kept_aside(work):
    fresh = (work / "baked/colormap.png").read_bytes()
    edited = (write(work / "baked", {"colormap.png": np.ones((256, 256))}) / "colormap.png").read_bytes()
    said = mapbake("bake", "source", "-o", "baked", cwd=work).stderr
    kept, = work.glob("baked/.mapbake-edited-*-colormap.png")
    assert kept.name in said and kept.read_bytes() == edited and (work / "baked/colormap.png").read_bytes() == fresh


def test_a_picture_that_the_user_drew_into_a_bake_folder_is_never_lost(work):
    mapbake("bake", "source", "-o", "baked", "--scale", 2, cwd=work)
    mapbake("render", "baked", "-o", "baked/map@2x.png", "--style", "atlas", cwd=work)
    mapbake("composite", "baked", "-o", "baked/atlas.png", "--style", "atlas", "--no-clobber", cwd=work)
    mine = {(work / "baked" / name).read_bytes() for name in ("map@2x.png", "atlas.png")}
    for options in ("--mode religion", "--scale 2"):
        mapbake("bake", "source", "-o", "baked", *options.split(), cwd=work)
        assert mine <= set(snapshot(work / "baked").values())


def test_heights_that_were_painted_on_are_kept_aside(work):
    heights = work / "baked/heights.png"
    painted = heights.read_bytes().replace(b"IDAT", b"IDAT ", 1)
    heights.write_bytes(painted)
    mapbake("bake", "source", "-o", "baked", cwd=work)
    assert [path.read_bytes() for path in work.glob("baked/.mapbake-edited-*")] == [painted]


@pytest.mark.parametrize("name, file", [("tiles", "index.html"), ("tiles", "leaflet.css"), ("frames", "frames.csv")])
def test_without_a_record_a_text_that_may_be_edited_is_kept_aside(work, name, file):
    mapbake(*words(name), cwd=work)
    for record in work.glob("out/.mapbake-*"):
        record.unlink()
    edited = (work / "out" / file).read_bytes() + b"mine\n"
    write(work / "out", {file: edited})
    mapbake(*words(name), cwd=work)
    assert [path.read_bytes() for path in work.glob("out/.mapbake-edited-*")] == [edited]


def test_line_ends_that_version_control_changed_are_no_edit(work):
    mapbake("bake", "source", "-o", "baked", "--vector", cwd=work)
    (work / "baked/.mapbake-journal").unlink()
    for name in ("world.json", "borders.json", "map.svg", ".mapbake-baked"):
        write(work / "baked", {name: (work / "baked" / name).read_bytes().replace(b"\n", b"\r\n")})
    before = snapshot(work / "baked")
    mapbake("bake", "source", "-o", "baked", cwd=work)
    assert before.items() < snapshot(work / "baked").items()


def test_a_picture_goes_though_single_tools_brought_the_rest_up_to_date(tmp_path):
    source, out = write(tmp_path / "source", PLAIN), tmp_path / "out"
    mapbake("bake", source, "-o", out, "--scale", 2)
    mapbake("edit", source, "--owner", "1=BBB", "--in-place")
    run(ROOT / "scripts/bake.sh", source, "-o", out, env={**os.environ, "MAPBAKE": str(BIN / "mapbake")})
    mapbake("bake", source, "-o", out)
    assert not (out / "map@2x.png").exists()


def test_a_sources_tables_are_spared_without_a_journal(tmp_path):
    source = write(tmp_path / "source", PLAIN)
    mapbake("bake", source, "-o", tmp_path / "out")
    (tmp_path / "out/.mapbake-journal").unlink()
    assert "needed as an input" in mapbake("trace", tmp_path / "out", "-o", source / "countries.csv", status=2).stderr


@pytest.mark.parametrize("name, linked", [("tiles", "0"), ("generate", "map"), ("edit", "history")])
def test_a_linked_subfolder_is_not_written_through(work, name, linked):
    for folder in ("out", "elsewhere"):
        (work / folder).mkdir()
    (work / "out" / linked).symlink_to("../elsewhere")
    assert "this is a link" in mapbake(*words(name), "--force", cwd=work, status=2 if name == "tiles" else 1).stderr
    assert snapshot(work / "elsewhere") == {}


def test_a_linked_world_is_replaced_by_one_that_finds_its_images(work):
    (work / "far/away").mkdir(parents=True)
    (work / "baked/world.json").rename(work / "far/away/world.json")
    (work / "baked/world.json").symlink_to("../far/away/world.json")
    for command in ("bake source -o baked --date 1700.1.1", "parse source -o far/link.json"):
        (work / "far/link.json").unlink(missing_ok=True)
        (work / "far/link.json").symlink_to("away/world.json")
        mapbake(*command.split(), cwd=work)
    for world in ("baked/world.json", "far/link.json", "far/away/world.json"):
        mapbake("lookup", world, "-o", "out", cwd=work)


def test_standard_output_is_added_to_under_its_name_too(work):
    with open(write(work, {"log": "earlier\n"}) / "log", "a") as log:
        subprocess.run([BIN / "mapbake", "parse", "source", "-o", "/dev/stdout"], cwd=work, stdout=log, check=True)
    assert (work / "log").read_text().startswith("earlier\n{")


@pytest.mark.parametrize("folder, command, hidden", [
    ("baked", "bake source --vector --scale 2 --mode province", None),
    ("baked", "bake source --vector --scale 2 --mode province", ".mapbake-journal"),
    ("hexes", "hexboard --rings 2 --hex-size 8", None),
    ("godot", "export baked --engine godot --style flat", None),
    ("tiles", "tiles baked --max-zoom 0 --style flat", None),
    ("frames", "timelapse game --to 1446 --style flat", None),
    ("history.png", "timelapse game --to 1446 --style flat", None)])
def test_what_release_0_3_wrote_is_still_its_own(tmp_path, folder, command, hidden):
    stored = write(shutil.copytree(ROOT / "tests/stored/0.3.0", tmp_path / "stored"),
                   {f"game/{name}": content for name, content in EU4.items()})
    if hidden:
        (stored / folder / hidden).unlink()
    (stored / "fresh").mkdir()
    mapbake(*command.split(), "-o", f"fresh/{folder}", cwd=stored)
    mapbake(*command.split(), "-o", folder, cwd=stored)
    fresh, found = visible(stored / "fresh"), visible(stored)
    assert [path for path in fresh if found[path] != fresh[path] and path.name != "world.json"] == []


def test_a_failing_bake_does_not_break_one_that_waits(tmp_path):
    write(tmp_path / "source", PLAIN)
    for turn in range(30):
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        failing = start(tmp_path, "bake", "source", "-o", "out", "--mode", "typo")
        time.sleep(turn % 10 / 1000)
        mapbake("bake", "source", "-o", "out", cwd=tmp_path)
        assert failing.wait() == 2 and (tmp_path / "out/map.png").exists()


@pytest.mark.parametrize("files", [PLAIN, EU4], ids=["one file", "several"])
def test_edits_at_once_all_land(tmp_path, files):
    for _ in range(40):
        write(tmp_path / "source", files)
        edits = [start(tmp_path, "edit", "source", "--owner", owner, "--in-place")
                 for owner in ("1=", "2=AAA", "3=BBB")]
        assert [edit.wait() for edit in edits] == [0, 0, 0]
        assert Parsed(tmp_path, tmp_path / "source")["owner"].startswith("- AAA BBB")


@pytest.mark.parametrize("linked", ["history/provinces/1 - One.txt", "history/provinces", "history"])
def test_an_edit_never_reaches_a_lower_source_through_a_link(tmp_path, linked):
    game = write(tmp_path / "game", EU4)
    link = write(tmp_path / "mod", {"descriptor.mod": 'name = "mod"'}) / linked
    link.parent.mkdir(parents=True, exist_ok=True)
    link.symlink_to(game / linked)
    before, is_file = snapshot(game), link.is_file()
    mapbake("edit", game, tmp_path / "mod", "--owner", "1=BBB", "--in-place", status=0 if is_file else 1)
    assert snapshot(game) == before
    assert Parsed(tmp_path, game, tmp_path / "mod")["owner"].startswith("BBB" if is_file else "AAA")


def test_an_edited_copy_of_a_plain_source_is_whole(tmp_path):
    source = write(tmp_path / "source", {**PLAIN, "heightmap.png": stripes(3, 16, 32)})
    shutil.copy(ROOT / "tests/stored/0.2.0/source/rivers.png", source)
    mapbake("edit", source, "--owner", "1=BBB", "-o", tmp_path / "copy")
    table = PLAIN["provinces.csv"].replace("Alpha,AAA", "Alpha,BBB").encode()
    assert snapshot(tmp_path / "copy") == snapshot(source) | {Path("provinces.csv"): table}


@pytest.mark.parametrize("name", ["Provinces.csv", "provinces.tsv"])
def test_init_extends_the_table_that_the_folder_uses(tmp_path, name):
    source = write(tmp_path / "source", {**PLAIN, "provinces.png": stripes(4)})
    (source / "provinces.csv").rename(source / name)
    names = snapshot(source).keys()
    mapbake("init", source / "provinces.png")
    assert snapshot(source).keys() == names and Parsed(tmp_path, source)["owner"] == "AAA BBB AAA -"


@pytest.mark.parametrize("is_a_source", [True, False])
def test_init_follows_a_link_unless_it_leads_into_another_source(tmp_path, is_a_source):
    base = write(tmp_path / "base", PLAIN if is_a_source else {"provinces.csv": PLAIN["provinces.csv"]})
    mod = write(tmp_path / "mod", {"provinces.png": stripes(4)})
    (mod / "provinces.csv").symlink_to("../base/provinces.csv")
    before = snapshot(base)
    mapbake("init", mod / "provinces.png")
    assert Parsed(tmp_path, mod)["owner"] == "AAA BBB AAA -"
    assert (snapshot(base) == before) == is_a_source != (mod / "provinces.csv").is_symlink()


def test_init_does_not_take_another_table_for_its_own(tmp_path):
    source = write(tmp_path / "source", PLAIN)
    before = snapshot(source)
    mapbake("init", source / "provinces.png", "-o", source / "countries.csv", status=2)
    assert snapshot(source) == before


def test_an_owner_that_was_edited_into_a_baked_world_is_refused(tmp_path):
    mapbake("bake", write(tmp_path / "source", PLAIN), "-o", tmp_path / "out")
    world = tmp_path / "out/world.json"
    for owner in ("ZZZ", "BBB"):
        world.write_text(world.read_text().replace('"owner":"AAA"', f'"owner":"{owner}"', 1))
        assert "world.json" in mapbake("export", tmp_path / "out", "-o", tmp_path / "a.geojson", status=1).stderr
        world.write_text(world.read_text().replace(f'"owner":"{owner}"', '"owner":"AAA"', 1))
