import os
from pathlib import Path

import pytest

from support import SAMPLE, mapbake


@pytest.fixture(scope="session", autouse=True)
def kernel_cache(tmp_path_factory):
    os.environ["MAPBAKE_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def baked(tmp_path_factory):
    """The sample's bake folder. Tests must not change it."""
    folder = tmp_path_factory.mktemp("baked")
    assert mapbake("bake", SAMPLE, "-o", folder, "--scale", 2, "--strict", "--quiet").stderr == ""
    return folder


@pytest.fixture(scope="session")
def real_maps():
    if not os.environ.get("MAPBAKE_REAL_MAPS"):
        pytest.skip("MAPBAKE_REAL_MAPS does not name a folder of real maps")
    return Path(os.environ["MAPBAKE_REAL_MAPS"])


@pytest.fixture(scope="session")
def real_bake(real_maps, tmp_path_factory):
    """Gives a real map's bake folder by its name, and bakes each only once."""
    parent = tmp_path_factory.mktemp("real")

    def folder_of(name):
        if not (parent / name).exists():
            mapbake("bake", real_maps / name, "-o", parent / name)
        return parent / name
    return folder_of
