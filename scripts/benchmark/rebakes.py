"""Bakes that have little to do, beside a first one."""
import itertools
import json
from pathlib import Path

from measure import Bench, Timer, output_of, processes, without


def bake_into(bench: Bench, folder: str, *sources: Path) -> Timer:
    return processes(bench.mapbake("bake", *sources, "-o", bench.scratch / folder, "--scale", "2"))


def first_bake(bench: Bench, *sources: Path) -> Timer:
    return without([bench.scratch / "first"], bake_into(bench, "first", *sources))


def rebake(bench: Bench) -> None:
    bench.race("a first bake", first_bake(bench, bench.source),
               {"A bake with nothing changed": bake_into(bench, "kept", bench.source)})

    world = json.loads((bench.baked / "world.json").read_text())
    owned = [province for province in world["provinces"] if province["owner"]]
    rivals = sorted({province["owner"] for province in owned} - {province["owner"] for province in owned[:1]})
    if len(rivals) < 2 or world["game"] not in ("eu4", "hoi4", "plain"):
        return
    conquests = itertools.cycle(f"--owner={owned[0]['key']}={tag}" for tag in rivals[:2])
    # The changes go into a mod, or into a copy of a plain source.
    mod = bench.scratch / "conquest"
    output_of(bench.mapbake("edit", bench.source, next(conquests), "-o", mod))
    sources = [mod] if world["game"] == "plain" else [bench.source, mod]

    def after_a_conquest() -> float:
        output_of(bench.mapbake("edit", *sources, next(conquests), "--in-place"))
        return bake_into(bench, "kept", *sources)()

    bench.race("a first bake", first_bake(bench, *sources), {"A bake after one owner changed": after_a_conquest})
