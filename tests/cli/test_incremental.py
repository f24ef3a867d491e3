"""A bake runs when it must, and touches only the files that change. The oracle is a bake into a new folder."""
import os
import random
import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from PIL import Image

from support import BIN, BUILD, ROOT, mapbake, run, save_labels, snapshot

JOURNAL = ".mapbake-journal"


@pytest.fixture(scope="module")
def small_world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    mapbake("generate", "-o", folder, "--width", 256, "--height", 128, "--provinces", 40)
    return folder


@pytest.fixture
def project(small_world, tmp_path, monkeypatch):
    """The current folder, with a game in "my wörld"."""
    shutil.copytree(small_world, tmp_path / "my wörld")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def bake(*options, out="out", program=BIN / "mapbake", env=None):
    """Gives whether it did any work."""
    stderr = run(program, "bake", "my wörld", "-o", out, "--timings", *options, env=env).stderr
    return "timing: read the sources" in stderr


def stamps(folder):
    """What changes when a file or the folder is touched in any way."""
    return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns, path.stat().st_ctime_ns)
            for path in [folder, *folder.iterdir()]}


def outputs(folder):
    return {name: content for name, content in snapshot(folder).items() if not name.name.startswith(".")}


def touched(folder, before):
    touched = {name for name, stamp in stamps(folder).items() if stamp != before.get(name)}
    return {name for name in touched if name[0] != "."} - {folder.name}


def assert_as_if_fresh(project, *options, maps=None):
    """`maps` remembers the map.png that each file came with. A file not asked for may stay while that does."""
    shutil.rmtree(project / "new", ignore_errors=True)
    bake(*options, out="new")
    kept, fresh = outputs(project / "out"), outputs(project / "new")
    maps = {} if maps is None else maps
    maps.update(dict.fromkeys(fresh, (project / "new/map.png").read_bytes()))
    assert [name for name in fresh if kept.get(name) != fresh[name]] == []
    assert [name for name in {*kept} - {*fresh} if maps.get(name) != (project / "new/map.png").read_bytes()] == []


def histories(project):
    return [path for path in sorted(project.glob("my wörld/history/provinces/*")) if b"owner = " in path.read_bytes()]


def tags(project):
    return [path.name[:3] for path in sorted(project.glob("my wörld/common/countries/*"))]


def hand_over(project, path, roles=(b"owner", b"controller")):
    """Gives a province to the next country, in a way that keeps its file's size, inode and date."""
    before, text, known = path.stat(), path.read_bytes(), tags(project)
    tag = known[(known.index(re.search(roles[0] + rb" = (\w+)", text)[1].decode()) + 1) % len(known)]
    for role in roles:
        text = re.sub(role + rb" = \w+", role + b" = " + tag.encode(), text, count=1)
    path.write_bytes(text)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def draw_rivers_and_heights(project, seed):
    rivers = Image.new("RGB", (256, 128), "white")
    rivers.paste((0, 0, 255), (10, 30 + seed % 60, 240, 31 + seed % 60))
    rivers.save(project / "my wörld/map/rivers.bmp")
    Image.linear_gradient("L").rotate(seed).resize((256, 128)).save(project / "my wörld/map/heightmap.bmp")


@pytest.mark.parametrize("options", [[], ["--scale", 2, "--strict"], ["--vector", "--depfile", "out/map.d"]])
def test_a_second_bake_does_no_work_and_touches_nothing(project, options):
    bake(*options)
    before = stamps(project / "out")
    result = mapbake("bake", "my wörld", "-o", "out", "--verbose", "--timings", *options)
    assert result.stderr == "mapbake bake: note: out is up to date\n"
    assert mapbake("bake", "my wörld", "-o", "out/", "-q", *options).stderr == ""
    assert stamps(project / "out") == before


def test_a_new_owner_leaves_the_lookup_the_province_field_and_the_borders(project):
    draw_rivers_and_heights(project, 1)
    assert bake("--vector")
    before = stamps(project / "out")
    hand_over(project, histories(project)[0])
    assert bake("--vector")
    assert "map.png" in touched(project / "out", before)
    assert not touched(project / "out", before) & {"lookup.png", "mask.png", "rivermap.png", "heights.png",
                                                   "field-province.png", "borders.json"}
    assert_as_if_fresh(project, "--vector")


@pytest.mark.parametrize("options, works, changed", [
    (["--scale", 3], True, {"map@3x.png"}), ([], True, set()), (["--scale", 2, "--threads", 1], False, set()),
    (["--scale", 2, "--radius", 9], True, {"field-province.png", "field-region.png", "map.png", "map@2x.png"}),
    (["--scale", 2, "--mode", "religion"], True,
     {"colormap.png", "regionmap.png", "field-region.png", "map.png", "map@2x.png"}),
    (["--scale", 2, "--date", "1444.11.11"], True, set()), (["--scale", 2, "--force"], True, set())])
def test_an_option_touches_the_files_that_it_bears_on(project, options, works, changed):
    bake("--scale", 2)
    maps, before = {Path("map@2x.png"): (project / "out/map.png").read_bytes()}, stamps(project / "out")
    assert bake(*options) == works
    assert touched(project / "out", before) == changed
    assert_as_if_fresh(project, *options, maps=maps)


def test_a_source_that_is_only_touched_changes_no_output(project):
    bake()
    before = stamps(project / "out")
    histories(project)[0].write_bytes(histories(project)[0].read_bytes() + b"# a remark\n")
    assert bake()
    assert {name for name, stamp in stamps(project / "out").items() if stamp != before[name]} == {"out", JOURNAL}


@pytest.mark.parametrize("name", ["map.png", "lookup.png", "world.json"])
def test_an_output_that_is_deleted_or_edited_is_made_again(project, name):
    bake("--scale", 2)
    path = project / "out" / name
    content, before = path.read_bytes(), path.stat()
    path.write_bytes(content[:99] + bytes([content[99] ^ 1]) + content[100:])
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert bake("--scale", 2) and path.read_bytes() == content
    path.unlink()
    assert bake("--scale", 2) and path.read_bytes() == content


def test_a_new_program_bakes_again(project):
    (project / "bin").mkdir()
    for name in ("", "-bake"):
        shutil.copy(BIN / f"mapbake{name}", project / "bin")
    program = project / "bin/mapbake"
    library = shutil.copy(next(BUILD.glob("*/libmapbake-tools.so")), project / "bin")
    environment = {**os.environ, "LD_LIBRARY_PATH": str(project / "bin")}
    assert bake(program=program, env=environment)
    for part in (project / "bin/mapbake-bake", library):
        assert not bake(program=program, env=environment)
        with open(part, "ab") as executable:
            executable.write(b"another version")
        assert bake(program=program, env=environment)
    assert bake()


def test_a_source_whose_stamp_proves_nothing_is_judged_by_its_bytes(project):
    # A date in the future stands for a clock tick that is not over.
    path = histories(project)[0]
    os.utime(path, (time.time() + 999,) * 2)
    bake()
    path.write_bytes(path.read_bytes())
    assert not bake()
    hand_over(project, path)
    assert bake()
    assert_as_if_fresh(project)


@pytest.mark.parametrize("has_journal", [True, False])
def test_stripes_come_and_go_with_an_occupation(project, has_journal):
    for path in histories(project):
        path.write_bytes(re.sub(rb"controller = \w+", b"", path.read_bytes()))
    bake()
    assert not (project / "out/stripemap.png").exists()
    path = histories(project)[0]
    path.write_bytes(f"owner = {tags(project)[0]} controller = {tags(project)[1]}".encode())
    bake()
    assert (project / "out/stripemap.png").exists()
    assert_as_if_fresh(project)
    path.write_bytes(f"owner = {tags(project)[0]}".encode())
    if not has_journal:
        for hidden in project.glob("out/.*"):
            hidden.unlink()
    bake()
    assert not (project / "out/stripemap.png").exists()
    assert_as_if_fresh(project)


def test_fonts_reach_the_pictures_and_are_watched(project):
    default = Path(re.search(r"^MAPBAKE_FONT:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.M)[1])
    other = min(path for path in default.parent.glob("*.otf") if path != default)
    pictures = []
    for font, options in ((default, ["--no-names"]), (default, []), (other, [])):
        shutil.copy2(font, "my font.otf")
        bake("--vector", "--scale", 4, "--font", "my font.otf", *options)
        pictures += [(project / "out" / name).read_bytes() for name in ("map@4x.png", "map.svg")]
    assert len(set(pictures)) == 6


def test_a_mod_file_follows_a_folder_that_appears(project):
    (project / "mods/a").mkdir(parents=True)
    (project / "mods/a.mod").write_text('path = "b"')
    bake("mods/a.mod")
    (project / "mods/b/history/provinces").mkdir(parents=True)
    hand_over(project, Path(shutil.copy2(histories(project)[0], "mods/b/history/provinces")))
    before = stamps(project / "out")
    assert bake("mods/a.mod") and "map.png" in touched(project / "out", before)


def test_a_moved_project_and_a_link_that_leads_elsewhere(project):
    (project / "my wörld").rename("first")
    (project / "my wörld").symlink_to("first")
    bake()
    (project / "first").rename("second")
    (project / "my wörld").unlink()
    (project / "my wörld").symlink_to("second")
    bake()
    assert_as_if_fresh(project)
    (project / "deep").mkdir()
    (project / "out").rename("deep/out")
    bake(out="deep/out")
    assert '"../../second/map/provinces.bmp"' in (project / "deep/out/world.json").read_text()


def test_warnings_outlast_the_bake_that_gave_them(project):
    next(project.glob("my wörld/common/countries/*")).write_text("")
    first = mapbake("bake", "my wörld", "-o", "out").stderr
    warning = next(line for line in first.splitlines() if ": warning: " in line)
    assert "up to date; --verbose repeats its" in mapbake("bake", "my wörld", "-o", "out").stderr
    before = {name: stamp for name, stamp in stamps(project / "out").items() if name.endswith(("png", "json"))}
    assert warning in mapbake("bake", "my wörld", "-o", "out", "-v").stderr
    assert "--strict fails on" in mapbake("bake", "my wörld", "-o", "out", "--strict", status=1).stderr
    assert before.items() <= stamps(project / "out").items()


def test_a_bake_deletes_its_own_older_pictures_and_points_out_the_others(project):
    bake("--vector", "--scale", 2)
    mapbake("upscale", "out/map.png", "-o", "out/map@3x.png", "--scale", 3)
    (project / "out/map.svg").write_text("<svg>touched up</svg>")
    stderr = mapbake("bake", "my wörld", "-o", "out", "--mode", "religion").stderr
    assert re.findall(r"out/(.*): warning: this is left from an earlier bake", stderr) == ["map.svg", "map@3x.png"]
    assert not (project / "out/map@2x.png").exists() and not (project / "out/borders.json").exists()


def test_pictures_at_several_scales_stay_until_the_map_changes(project):
    for scale in (2, 3, 1):
        bake("--scale", scale)
    assert sorted(path.name for path in project.glob("out/map@*")) == ["map@2x.png", "map@3x.png"]
    assert not bake()
    bake("--mode", "religion")
    assert not list(project.glob("out/map@*"))


def test_an_output_that_has_become_a_source_is_kept(project):
    bake("--scale", 2, "--style", "flat")
    mapbake("bake", "out/map@2x.png", "-o", "out", "--as-is")
    assert (project / "out/map@2x.png").exists()


def test_no_file_that_was_read_is_replaced(tmp_path):
    save_labels(tmp_path / "provinces.png", [[1, 2]])
    (tmp_path / "mask.png").write_text("base = 'flat'")
    before = snapshot(tmp_path)
    for options in (["-o", ".", "--style", "mask.png"], ["-o", "out", "--depfile", "provinces.png"]):
        assert "would overwrite" in mapbake("bake", ".", *options, cwd=tmp_path, status=2).stderr
        assert snapshot(tmp_path) == before


def test_a_bake_folder_of_an_older_release_is_brought_up_to_date(project):
    shutil.copytree(ROOT / "tests/stored/0.1.0/baked", project / "out")
    bake("--vector")
    assert_as_if_fresh(project, "--vector")


def test_bakes_into_one_folder_take_turns(project):
    bakes = [subprocess.Popen([BIN / "mapbake", "bake", "my wörld", "-o", "out"], stderr=subprocess.PIPE, text=True)
             for _ in range(4)]
    messages = [process.communicate()[1] for process in bakes]
    assert [process.returncode for process in bakes] == [0] * 4
    assert sum("is up to date" in message for message in messages) == 3
    assert_as_if_fresh(project)


def test_a_bake_that_was_killed_at_any_moment_is_made_good(project):
    began = time.monotonic()
    bake("--scale", 2)
    seconds = time.monotonic() - began
    for tenth in range(1, 11):
        hand_over(project, histories(project)[tenth])
        process = subprocess.Popen([BIN / "mapbake", "bake", "my wörld", "-o", "out", "--scale", "2", "-q"])
        time.sleep(seconds * tenth / 10)
        process.kill()
        process.wait()
        bake("--scale", 2)
        assert_as_if_fresh(project, "--scale", 2)


class Modder:
    """Each method whose name starts with `do_` is one kind of change."""
    OPTIONS = {
        "date": [[], ["--date", "1600.1.1"], ["--date", "1750.1.1"]],
        "mode": [[], ["--mode", "religion"], ["--mode", "province"]],
        "style": [[], ["--style", "atlas"], ["--style", "mine.toml"]],
        "size": [[], ["--scale", 2], ["--vector"], ["--vector", "--no-names"],
                 ["--vector", "--scale", 2, "--tolerance", 1]],
        "field": [[], ["--radius", 9], ["--bits", 16]],
        "wrap": [[], ["--no-wrap"]],
        "mod": [[], ["mod"]],
        "compression": [[], ["--compression", "small"]],
    }

    def __init__(self, project, seed):
        self.project, self.dice = project, random.Random(seed)
        self.chosen = {name: self.dice.choice(choices) for name, choices in self.OPTIONS.items()}
        self.removed = []
        (project / "mod").mkdir()
        self.do_style()

    def options(self):
        return [word for words in self.chosen.values() for word in words]

    def history(self):
        return self.dice.choice(histories(self.project))

    def do_option(self):
        name = self.dice.choice(list(self.OPTIONS))
        self.chosen[name] = self.dice.choice([each for each in self.OPTIONS[name] if each != self.chosen[name]])

    do_another_option = do_option

    def do_owner(self):
        hand_over(self.project, self.history())

    def do_occupation(self):
        hand_over(self.project, self.history(), [b"controller"])

    def do_color(self):
        path = self.dice.choice(sorted(self.project.glob("my wörld/common/countries/*")))
        path.write_text(f"color = {{ {self.dice.randrange(256)} 99 99 }}")

    def do_name(self):
        path = next(self.project.glob("my wörld/localisation/*"))
        tag = self.dice.choice(tags(self.project)).encode()
        path.write_bytes(re.sub(rb"( " + tag + rb':\d* ")', rb"\1New ", path.read_bytes()))

    def do_style(self):
        (self.project / "mine.toml").write_text(f"fill.sea = '#1020{self.dice.randrange(10, 99)}'")

    def do_paint(self):
        path = self.project / "my wörld/map/provinces.bmp"
        image = Image.open(path).convert("RGB")
        x, y = self.dice.randrange(200), self.dice.randrange(100)
        image.paste(image.getpixel((x, y)), (x, y, x + 30, y + 20))
        image.save(path)

    def do_rivers_and_heights(self):
        draw_rivers_and_heights(self.project, self.dice.randrange(360))

    def do_lose_an_image(self):
        (self.project / "my wörld/map" / self.dice.choice(["rivers.bmp", "heightmap.bmp"])).unlink(missing_ok=True)

    def do_swap_definitions(self):
        path = self.project / "my wörld/map/definition.csv"
        rows = [line.split(b";", 1) for line in path.read_bytes().splitlines(keepends=True)]
        one, other = self.dice.sample(rows[1:], 2)
        one[0], other[0] = other[0], one[0]
        path.write_bytes(b"".join(b";".join(row) for row in rows))

    def do_sink_or_raise_a_province(self):
        path = self.project / "my wörld/map/default.map"
        text = path.read_text()
        sunk = f"lakes = {{ {self.history().name.split()[0]}"
        path.write_text(re.sub(r"lakes = \{( \d+)?", sunk, text))

    def do_remove_or_restore_a_file(self):
        if self.removed:
            self.removed[0].with_suffix(".off").rename(self.removed.pop())
        else:
            self.removed.append(self.history())
            self.removed[0].rename(self.removed[0].with_suffix(".off"))

    def do_mod(self):
        folder = self.project / "mod/history"
        if folder.exists():
            shutil.rmtree(folder)
        else:
            (folder / "provinces").mkdir(parents=True)
            hand_over(self.project, Path(shutil.copy2(self.history(), folder / "provinces")))

    def do_damage(self):
        for path in self.dice.sample(sorted(self.project.glob("out/[!.]*")), 2):
            path.unlink()

    def do_nothing(self):
        pass


@pytest.mark.parametrize("seed", range(int(os.environ.get("MAPBAKE_SEEDS", 3))))
def test_any_sequence_of_changes_ends_as_a_fresh_bake(project, seed):
    modder = Modder(project, seed)
    bake(*modder.options())
    maps = {}
    assert_as_if_fresh(project, *modder.options(), maps=maps)
    changes = [name for name in dir(modder) if name.startswith("do_")]
    for change in modder.dice.sample(changes, len(changes)) + modder.dice.choices(changes, k=8):
        print(change, modder.options())
        getattr(modder, change)()
        bake(*modder.options())
        assert_as_if_fresh(project, *modder.options(), maps=maps)


@pytest.mark.parametrize("damage", [lambda data: data[:len(data) // 2], lambda data: data[:-9] + b"123456789"])
def test_a_damaged_journal_only_costs_time(project, damage):
    bake("--vector")
    journal = project / "out" / JOURNAL
    journal.write_bytes(damage(journal.read_bytes()))
    assert bake("--vector")
    assert not bake("--vector")


def test_make_settles_though_the_map_comes_out_the_same(project):
    (project / "Makefile").write_text(f"out/map.png:\n\t{BIN}/mapbake bake my*ld -o out --depfile map.d\n"
                                      "-include map.d\n")
    run("make")
    for _ in range(2):
        os.utime(project / "out/map.png", (0, 0))
        run("make", "-q", status=1)
        run("make")
        run("make", "-q")
        histories(project)[0].touch()
