"""The layout that docs/development.md states."""
import re

import pytest

from support import ROOT

LIBRARY = ROOT / "lib/mapbake"
CODE = {path.relative_to(ROOT).as_posix(): re.sub(r"(?m)^\s*//.*", "", path.read_text())
        for folder in ("lib", "tools", "samples/generator") for path in (ROOT / folder).rglob("*.[ch]pp")}


def documented_layers():
    table = (ROOT / "docs/development.md").read_text().split("## Layout")[1].split("\n## ")[0]
    return [folder for cell in re.findall(r"(?m)^\| (`[^|]+)", table) for folder in re.findall(r"`(\w+)`", cell)]


def includes_of(folder):
    return {(name, included) for name, text in CODE.items() if name.startswith(f"lib/mapbake/{folder}/")
            for included in re.findall(r'#include "(?:mapbake/)?(\w+)/', text) if included != "kernels"}


def test_the_table_has_every_folder():
    assert sorted(documented_layers()) == sorted(path.name for path in LIBRARY.iterdir())


def test_a_folder_includes_only_those_above_it():
    layers = documented_layers()
    assert len(includes_of("bake")) > 20
    assert [use for place, folder in enumerate(layers) for use in includes_of(folder)
            if use[1] not in layers[:place + 1]] == []


def test_the_model_needs_only_core():
    assert {included for _, included in includes_of("model")} == {"core", "model"}


@pytest.mark.parametrize("pattern, places", [
    (r"#include <(sys/\w+|unistd|fcntl|dirent|dlfcn|pthread|spawn|poll|malloc|strings|signal)\.h>|<csignal>|/proc/",
     r"lib/mapbake/platform/\w+_posix.cpp"),
    (r"std::filesystem|getenv", r"lib/mapbake/(platform/.*|core/path.hpp)"),
    (r"fstream|fopen|WritableFile", r"lib/mapbake/(platform|storage)/.*"),
    (r"platform::(rename_file|remove_entry|remove_tree|make_folders|touch)\b", r"lib/mapbake/(platform|storage)/.*"),
    (r"std::(j?thread|async)\b", r"lib/mapbake/core/parallel.cpp"),
    (r"#include <CL/", r"lib/mapbake/compute/.*"),
    (r"fmt::print|std::(cout|cerr|exit)\b|spdlog", r"(tools|samples)/.*"),
], ids=["POSIX", "the system", "files", "the disk", "threads", "OpenCL", "printing"])
def test_each_of_these_has_one_place(pattern, places):
    users = [name for name, text in CODE.items() if re.search(pattern, text)]
    assert users and [name for name in users if not re.fullmatch(places, name)] == []


def test_the_librarys_errors_name_no_option():
    assert [name for name, text in CODE.items()
            if name.startswith("lib/") and re.search(r'Error\([^;]*[ "\'(]--[a-z]{2}', text)] == []
