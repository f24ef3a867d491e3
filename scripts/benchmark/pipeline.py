"""Bakes that have little to do beside a first one, and the host beside PoCL."""
import itertools
import json
import re
import shutil
from pathlib import Path

from measure import Bench, Command, Timer, output_of, processes


def first_bake(bench: Bench, source: Path) -> Timer:
    def timer() -> float:
        shutil.rmtree(bench.scratch / "first", ignore_errors=True)
        return processes(bench.mapbake("bake", source, "-o", bench.scratch / "first", "--scale", "2"))()
    return timer


def rebake(bench: Bench) -> None:
    source = bench.scratch / "edited"
    shutil.copytree(bench.source, source)
    again = processes(bench.mapbake("bake", source, "-o", bench.scratch / "kept", "--scale", "2"))
    bench.race("`bake --scale 2`, with nothing changed", again, "A first bake", first_bake(bench, source))

    owned = [each for each in json.loads((bench.baked / "world.json").read_text())["provinces"] if each["owner"]]
    tags = sorted({each["owner"] for each in owned})
    if len(tags) < 2:
        return
    conquerors = itertools.cycle(tags[:2])

    def after_a_conquest() -> float:
        output_of(bench.mapbake("edit", source, "--owner", f"{owned[0]['key']}={next(conquerors)}", "--in-place"))
        return again()

    bench.race("... after one owner changed", after_a_conquest, "A first bake", first_bake(bench, source))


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
