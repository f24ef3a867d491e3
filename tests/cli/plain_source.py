"""Reads what `import` and `generate --land` write, without mapbake's readers."""
import csv

import numpy as np

from support import mapbake, packed


def rows_of(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


class PlainSource:
    """`places` has each pixel's row. The folder must bake without a word, into `baked` beside it."""

    def __init__(self, folder):
        self.folder = folder
        assert mapbake("bake", folder, "-o", folder.parent / "baked", "--strict", "--quiet").stderr == ""
        self.rows = rows_of(self.folder / "provinces.csv")
        self.countries = {row["tag"]: row for row in rows_of(self.folder / "countries.csv")}
        places = np.zeros(1 << 24, np.int32)
        places[[int.from_bytes(bytes.fromhex(row["color"][1:]), "little") for row in self.rows]] = range(len(self.rows))
        self.places = places[packed(self.folder / "provinces.png")]
        assert list(np.bincount(self.places.ravel())) == [int(row["pixels"]) for row in self.rows]
        assert all(int(row["pixels"]) > 0 for row in self.rows)

    def column(self, name):
        return [row[name] for row in self.rows]

    def mask(self, name):
        return self.places == self.column("name").index(name)

    def row(self, name):
        return self.rows[self.column("name").index(name)]
