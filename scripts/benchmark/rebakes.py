"""A bake that has nothing to do, beside a first one."""
from pathlib import Path

from measure import Bench, Timer, processes, without


def bake_into(bench: Bench, folder: str, *sources: Path) -> Timer:
    return processes(bench.mapbake("bake", *sources, "-o", bench.scratch / folder, "--scale", "2"))


def first_bake(bench: Bench, *sources: Path) -> Timer:
    return without([bench.scratch / "first"], bake_into(bench, "first", *sources))


def rebake(bench: Bench) -> None:
    bench.race("a first bake", first_bake(bench, bench.source),
               {"A bake with nothing changed": bake_into(bench, "kept", bench.source)})
