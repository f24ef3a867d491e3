"""Names, timelapses and tiles."""
import json

from measure import Bench, Command, output_of, processes, without
from vector import render_command


def names(bench: Bench) -> None:
    output_of(bench.mapbake("trace", bench.baked))
    for scale in ("1", "4"):
        render = bench.mapbake("render", bench.baked, "-o", bench.scratch / "render.png", "--scale", scale)
        bench.race("`--no-names`", processes([*render, "--no-names"]), {f"`render --scale {scale}`": processes(render)})


def timelapse(bench: Bench) -> None:
    world = json.loads((bench.baked / "world.json").read_text())
    if world["game"] != "eu4":
        return
    # As long as that game's own history.
    year = int(world["date"].split(".")[0])
    frames, middle = 378, f"{year + 188}.1.1"
    out = bench.scratch / "out"
    for scale in ("1", "2"):
        whole = bench.mapbake("timelapse", bench.source, "-o", out, "--to", f"{year + 377}.1.1", "--scale", scale)
        fresh = processes(bench.mapbake("bake", bench.source, "-o", out, "--date", middle),
                          bench.mapbake("render", out, "-o", out / "frame.png", "--scale", scale))
        seconds = without([out], processes(whole))() / frames
        bench.race("a fresh `bake` and `render`", without([out], fresh),
                   {f"A frame of `timelapse --scale {scale}`": lambda: seconds})


def tiles(bench: Bench) -> None:
    output_of(render_command(bench))
    out = bench.scratch / "out"
    cut: Command = ["vips", "dzsave", bench.scratch / "render.png", out, "--layout", "google", "--skip-blanks", "-1",
                    "--suffix", ".png[compression=1]"]
    bench.race("vips dzsave on a finished picture", without([out], processes(cut)),
               {"`tiles` up to 4x": without([out], processes(bench.mapbake("tiles", bench.baked, "-o", out)))})
