"""The installed tree, the packages, and other projects that use the library. Nothing leaves the temporary folders."""
import os
import re
import shutil

import numpy as np
import pytest

from support import BIN, BUILD, ROOT, SAMPLE, load_json, mapbake, packed, pixels, run

COMMANDS = [name for name in re.findall(r"^  (\w+)  ", mapbake("--help").stdout, re.M)
            if (BIN / f"mapbake-{name}").exists()]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """An installed tree that has been moved."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "déjà moved")


def binaries(prefix):
    paths = [*prefix.glob("bin/*"), *prefix.glob("lib*/**/libmapbake-tools.so")]
    return [path for path in paths if path.read_bytes().startswith(b"\x7fELF")]


def needed_libraries(*paths):
    return set(re.findall(r"NEEDED +(\S+)", run("objdump", "-p", *paths).stdout))


def assert_bakes_its_sample(prefix, baked, folder):
    """Through a link on the PATH, from another folder."""
    (folder / "links").mkdir(parents=True)
    (folder / "links/mapbake").symlink_to(prefix / "bin/mapbake")
    alone = {"cwd": folder, "env": {"PATH": f"{folder / 'links'}:{os.defpath}"}}
    run("mapbake", "bake", prefix / "share/mapbake/samples/world", "-o", "out", "--scale", 2, **alone)
    for path in baked.glob("*.png"):
        assert (folder / "out" / path.name).read_bytes() == path.read_bytes()
    night = prefix / "share/mapbake/styles/night.toml"
    run("mapbake", "render", "out", "-o", "night.png", "--style", night, "--crop", "900,200,260,200", **alone)
    mapbake("render", baked, "-o", "here.png", "--style", night, "--crop", "900,200,260,200", cwd=folder)
    assert (folder / "night.png").read_bytes() == (folder / "here.png").read_bytes()


def assert_recolors(program, baked, folder):
    ids, before = packed(baked / "lookup.png"), pixels(baked / "map.png")
    province = next(each for each in load_json(baked / "world.json")["provinces"] if each["owner"])
    y, x = np.argwhere(ids == province["id"])[0]
    assert run(program, SAMPLE, folder / "red.png", x, y).stdout == f"Painted {province['name']} red\n"
    after, inside = pixels(folder / "red.png"), ids == province["id"]
    assert np.array_equal(after[~inside], before[~inside])
    red, green, blue = after[inside].mean(axis=0)
    assert red > 2 * green and red > 2 * blue


def test_the_moved_tree_bakes_and_knows_nothing_of_the_checkout(prefix, baked, tmp_path):
    assert_bakes_its_sample(prefix, baked, tmp_path)
    assert sorted(path.name for path in (prefix / "bin").iterdir()) == sorted(
        ["mapbake", *(f"mapbake-{name}" for name in COMMANDS)])
    run("grep", "-rlF", "-e", f"{ROOT}/", "-e", f"{BUILD}/", "-e", prefix.parent, prefix, status=1)


@pytest.mark.skipif("CMAKE_BUILD_TYPE:STRING=Release" not in (BUILD / "CMakeCache.txt").read_text(),
                    reason="only a Release build is stripped")
def test_the_tree_is_under_25_mb_and_the_tools_are_small(prefix):
    assert sum(path.stat().st_size for path in prefix.rglob("*")) < 25e6
    assert max(path.stat().st_size for path in prefix.glob("bin/*")) < 5e5


@pytest.mark.parametrize("command", COMMANDS)
def test_a_man_page_has_every_word_of_the_help(prefix, command):
    page = run("mandoc", "-Tascii", "-Owidth=999", "-Werror", prefix / f"share/man/man1/mapbake-{command}.1").stdout
    words = set(re.split(r"[\s,]+", re.sub(".\b", "", page)))
    text = re.sub(r"^(Usage: |[\w ]+:$)", "", mapbake(command, "--help").stdout, flags=re.M)
    assert set(re.split(r"[\s,]+", text)) <= words


def test_the_main_man_page_lists_every_command(prefix):
    page = run("mandoc", "-Tascii", "-Owidth=999", "-Werror", prefix / "share/man/man1/mapbake.1").stdout
    section = re.sub(".\b", "", page).split("\nCOMMANDS\n")[1].split("\nEXAMPLES\n")[0]
    assert re.findall(r"^ {1,7}(\w+)", section, re.M) == sorted(COMMANDS)


def complete_in_bash(prefix, line):
    script = '''source "$0"; read -ra COMP_WORDS <<<"$1."; COMP_WORDS[-1]=${COMP_WORDS[-1]%.}
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _mapbake mapbake "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
                echo "${COMPREPLY[@]}"'''
    return run("bash", "-c", script, prefix / "share/bash-completion/completions/mapbake", line).stdout.split()


def complete_in_fish(prefix, line):
    result = run("fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]",
                 prefix / "share/fish/vendor_completions.d/mapbake.fish", line,
                 env={**os.environ, "HOME": prefix.parent})
    # Fish 4 also offers options that merely have the typed letters.
    return [offer.split("\t")[0] for offer in result.stdout.splitlines() if offer.startswith(line.split(" ")[-1])]


def complete_in_zsh(prefix, line):
    """Presses the tab key on a terminal, and notes what is offered."""
    script = r'''zmodload zsh/zpty; export FOLDER=$1; zpty shell zsh -fi
        zpty -w shell 'fpath+=($FOLDER); autoload compinit; compinit -uD; bindkey -e'
        zpty -w shell 'compadd() { [[ " $*" == *\ -[ADO]\ * ]] && { builtin compadd "$@"; return }'
        zpty -w shell '    local -a found; builtin compadd -O found "$@"; print -l "" "<"${^found}">" }'
        zpty -w shell "$2"$'\t\C-aexit;'; zpty -r shell'''
    return re.findall(r"^<(\S+)>", run("zsh", "-fc", script, "zsh", prefix / "share/zsh/site-functions", line).stdout,
                      re.M)


@pytest.mark.parametrize("complete", [complete_in_bash, complete_in_fish, complete_in_zsh])
def test_the_shells_complete_commands_options_and_values(prefix, complete):
    assert set(complete(prefix, "mapbake ")) >= set(COMMANDS)
    assert set(complete(prefix, "mapbake jfa --re")) == {"--regions"}
    assert set(complete(prefix, "mapbake bake --method ")) == {"exact", "jfa"}
    assert set(complete(prefix, "mapbake render out --style outl")) == {"outline"}


def test_the_tarball_bakes(baked, tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "TGZ", "-B", tmp_path / "made")
    run("tar", "-xf", *tmp_path.glob("made/*.tar.gz"), "-C", tmp_path)
    prefix, = tmp_path.glob("mapbake-*")
    assert_bakes_its_sample(prefix, baked, tmp_path / "elsewhere")


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="this system cannot make Debian packages")
def test_the_debian_package_bakes_and_depends_on_what_it_uses(baked, tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "DEB", "-B", tmp_path / "made")
    package, = tmp_path.glob("made/mapbake_*.deb")
    run("dpkg-deb", "-x", package, tmp_path / "root")
    prefix = tmp_path / "root/usr"
    assert_bakes_its_sample(prefix, baked, tmp_path / "elsewhere")
    assert (prefix / "share/man/man1/mapbake.1.gz").exists()

    needed = {f"*/{name}" for name in needed_libraries(*binaries(prefix)) - {"libmapbake-tools.so"}}
    needed |= set(re.findall(r"^MAPBAKE_(?:FONT|LEAFLET):\w+=(.*)", (BUILD / "CMakeCache.txt").read_text(), re.M))
    depends = set(re.findall(r"(?:^|[,|] )([^\s,]+)", run("dpkg-deb", "-f", package, "Depends").stdout))
    found = [line.split(": ") for line in run("dpkg-query", "-S", *needed).stdout.splitlines()
             if not line.startswith("diversion ")]
    for name in needed:
        owners = {re.split("[:,]", owner)[0] for owner, path in found if path.endswith(name.lstrip("*"))}
        provided = run("dpkg-query", "-Wf", "${Package} ${Provides} ", *owners).stdout
        assert depends & set(re.split("[ ,]", provided)), name
    assert not [name for name in depends if "pocl" in name or name.endswith("-dev")]


def test_find_package_gives_the_library(prefix, baked, tmp_path):
    """With every header in one file, so that none clashes with another, and all of the library in a plug-in."""
    example = shutil.copytree(prefix / "share/mapbake/samples/library", tmp_path / "example")
    headers = sorted(path.relative_to(prefix / "include") for path in prefix.glob("include/**/*.hpp"))
    (example / "all.cpp").write_text("".join(f"#include <{path}>\n" for path in headers))
    with open(example / "CMakeLists.txt", "a") as lists:
        lists.write("""find_package(mapbake REQUIRED)
            add_library(plugin MODULE all.cpp)
            target_link_libraries(plugin PRIVATE -Wl,--no-undefined,--whole-archive $<TARGET_FILE:mapbake::mapbake>
                                  -Wl,--no-whole-archive mapbake::mapbake)""")
    run("cmake", "-S", example, "-B", tmp_path / "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path / "build")
    assert "mapbake::BakedMap::draw" in run("nm", "-C", "--defined-only", tmp_path / "build/libplugin.so").stdout
    assert_recolors(tmp_path / "build/recolor", baked, tmp_path)


def test_each_installed_header_compiles_alone(prefix, tmp_path):
    """Through the compiler cache, if the build has one. The folder keeps the command the same from run to run."""
    launcher = re.findall(r"^CMAKE_CXX_COMPILER_LAUNCHER:\w+=(.+)", (BUILD / "CMakeCache.txt").read_text(), re.M)
    headers = [path.relative_to(prefix) for path in prefix.glob("include/**/*.hpp")]
    assert 0 < len(headers) < len(list(ROOT.glob("lib/**/*.hpp"))) / 2
    for header in headers:
        run(*launcher, "c++", "-std=c++20", "-Iinclude", "-xc++", "-c", header, "-o", tmp_path / "a.o", cwd=prefix)


@pytest.mark.parametrize("header, names", {
    "bake/bake": "bake BakeObserver", "storage/storage": "Storage",
    "bake/baked_map": "BakedMap", "world/read_world": "read_world", "io/png_writer": "write_png",
    "board/hex_board": "make_hex_board", "board/queries": "longest_road", "board/board_json": "load_board",
    "board/state": "load_state", "raster/region_field": "RegionField", "bake/match_colors": "make_lookup",
    "bake/map_modes": "make_palette", "bake/scene_maker": "SceneMaker load_map_parts", "raster/field": "distance_field",
    "raster/composite": "composite", "raster/upscale": "upscale", "vector/trace": "trace", "render/render": "render",
    "compute/host_device": "host_device", "core/parallel": "set_thread_count",
    "formats/style_file": "load_style"}.items())
def test_a_documented_name_is_in_its_installed_header(prefix, header, names):
    uses = "".join(f"using mapbake::{name};\n" for name in names.split())
    run("c++", "-std=c++20", "-I", prefix / "include", "-fsyntax-only", "-xc++", "-",
        input=f"#include <mapbake/{header}.hpp>\n{uses}")


@pytest.mark.parametrize("version, status", [("0.2", 1), ("0.3", 0), ("0.3.0", 0), ("0.4", 0), ("0.5", 1), ("1.0", 1),
                                             ("0.1...<1", 0), ("0.1...0.3", 1)])
def test_the_package_says_which_versions_it_serves(prefix, tmp_path, version, status):
    (tmp_path / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.22)
        project(game NONE)
        find_package(mapbake {version} REQUIRED COMPONENTS tools PATHS "{prefix}" NO_DEFAULT_PATH)""")
    result = run("cmake", "-S", tmp_path, "-B", tmp_path / "build", "-G", "Ninja", status=status)
    assert ("requested version" in " ".join(result.stderr.split())) == bool(status)


def test_find_package_gives_the_tools_with_no_compiler(prefix, baked, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.22)
        project(game NONE)
        find_package(mapbake REQUIRED COMPONENTS tools)
        mapbake_add_maps(maps SOURCES "{os.path.relpath(SAMPLE, tmp_path)}" DATES 1444.11.11)""")
    run("cmake", "-S", tmp_path, "-B", tmp_path / "build", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("ninja", "-C", tmp_path / "build", "maps")
    assert (tmp_path / "build/maps/1444.11.11/owner/map.png").read_bytes() == (baked / "map.png").read_bytes()
