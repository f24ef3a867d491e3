"""Bakes that have little to do beside a first one, and the host beside PoCL."""
import itertools
import json
import re
import shutil
from pathlib import Path

from measure import Bench, Command, Timer, output_of, processes


def bake_into(bench: Bench, folder: str, *sources: Path) -> Timer:
    return processes(bench.mapbake("bake", *sources, "-o", bench.scratch / folder, "--scale", "2"))


def first_bake(bench: Bench, *sources: Path) -> Timer:
    def timer() -> float:
        shutil.rmtree(bench.scratch / "first", ignore_errors=True)
        return bake_into(bench, "first", *sources)()
    return timer


def rebake(bench: Bench) -> None:
    bench.race("`bake --scale 2`, with nothing changed", bake_into(bench, "kept", bench.source), "A first bake",
               first_bake(bench, bench.source))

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

    bench.race("... after one owner changed", after_a_conquest, "A first bake", first_bake(bench, *sources))


def host(bench: Bench) -> None:
    """Between them, these commands run every kernel."""
    pocl = re.search(r"^(\d+)\t.*Portable Computing Language", output_of(bench.mapbake("devices")), re.M)
    if not pocl:
        return
    lookup, borders = bench.baked / "lookup.png", bench.scratch / "curves.json"
    output_of(bench.mapbake("trace", bench.baked, "-o", borders))
    commands: dict[str, Command] = {
        "jfa": [lookup], "jfa --radius 512": [lookup], "jfa --method jfa": [lookup], "jfa --borders": [borders, lookup],
        "composite": [bench.baked], "upscale": [bench.baked / "map.png"], "render": [bench.baked]}
    for work, arguments in commands.items():
        def on(device: str) -> Timer:
            return processes([bench.build / "bin/mapbake", *work.split(), *arguments, "--quiet", "--device", device,
                              "-o", bench.scratch / f"{device}.png"])

        on(pocl[1])()  # compiles the kernels
        bench.race(f"`{work} --device host`".replace("--borders", "--borders FILE"), on("host"), "PoCL", on(pocl[1]))
        if (bench.scratch / "host.png").read_bytes() != (bench.scratch / f"{pocl[1]}.png").read_bytes():
            raise SystemExit(f"the host and PoCL disagree on `{work}`")
