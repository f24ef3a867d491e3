"""scripts/bake.sh, the chain of tools, beside `mapbake bake`."""
import os
import re

import pytest

from support import BIN, ROOT, SAMPLE, mapbake, run, save_labels, snapshot


def chain(*arguments, **options):
    return run(ROOT / "scripts/bake.sh", *arguments, env={**os.environ, "MAPBAKE": str(BIN / "mapbake")}, **options)


def visible(folder):
    return {path: data for path, data in snapshot(folder).items() if not path.name.startswith(".")}


@pytest.mark.parametrize("options", ["--scale 2 --device host", "--scale 2 --device 0",
                                     "--date 1700.1.1 --mode religion --style atlas"])
def test_it_writes_the_bytes_of_bake(tmp_path, options):
    said = chain(SAMPLE, "-o", tmp_path / "it's a chain", *options.split()).stderr
    assert said.count("the kernels run on") == (4 if "--device 0" in options else 0)
    mapbake("bake", SAMPLE, "-o", tmp_path / "baked", *options.replace("--device 0", "").split())
    assert len(visible(tmp_path / "baked")) >= 10 and visible(tmp_path / "it's a chain") == visible(tmp_path / "baked")


def test_it_writes_the_bytes_of_bake_on_a_real_map(real_maps, real_bake):
    baked = real_bake("eu4-vanilla")
    chain(real_maps / "eu4-vanilla", "-o", baked.with_name("chained"))
    assert visible(baked.with_name("chained")) == visible(baked)


def test_each_goes_on_in_the_others_folder(tmp_path):
    for turn, baker in enumerate([chain, lambda *words: mapbake("bake", *words)] * 2):
        image = save_labels(tmp_path / "a.png", [[1, 2, turn]])
        assert baker(image, "-o", tmp_path / "out", "--scale", 2).stderr == ""
    assert not list(tmp_path.glob("out/.mapbake-edited*"))


@pytest.mark.parametrize("options", ["--scale 9", "--scale x", "--colour", "--scale", "--style none", "--date never",
                                     "--device abacus"])
def test_a_bad_option_fails_before_any_work(tmp_path, options):
    status = {"--device abacus": 3, "--style none": 1}.get(options, 2)
    chain(SAMPLE, "-o", tmp_path / "out", *options.split(), status=status)
    mapbake("bake", SAMPLE, "-o", tmp_path / "out", *options.split(), status=status)
    assert snapshot(tmp_path) == {}


@pytest.mark.parametrize("name", ["world.json", "mask.png", "field-region.png", "map.png", "map@2x.png"])
def test_it_keeps_a_users_file(tmp_path, name):
    (tmp_path / name).write_text("mine")
    chain(save_labels(tmp_path / "a.png", [[1, 2]]), "-o", tmp_path, "--scale", 2, status=1)
    assert (tmp_path / name).read_text() == "mine"


def test_bake_starts_no_shell_nor_any_other_program(tmp_path):
    run("strace", "-f", "-e", "trace=execve", "-o", tmp_path / "calls", BIN / "mapbake", "bake", SAMPLE,
        "-o", tmp_path / "out", "--vector")
    assert re.findall(r'execve\("[^"]*/([^"/]+)"', (tmp_path / "calls").read_text()) == ["mapbake", "mapbake-bake"]
