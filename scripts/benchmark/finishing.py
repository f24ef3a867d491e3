"""Names, timelapses and tiles."""
import json
import shutil

from measure import Bench, Command, Timer, output_of, processes
from vector import render_command


def in_fresh(bench: Bench, folder: str, *commands: Command) -> Timer:
    """Times commands that would otherwise keep what they left in that folder."""
    def timer() -> float:
        shutil.rmtree(bench.scratch / folder, ignore_errors=True)
        (bench.scratch / folder).mkdir()
        return processes(*commands)()
    return timer


def names(bench: Bench) -> None:
    output_of(bench.mapbake("trace", bench.baked))
    for scale in ("1", "4"):
        render = bench.mapbake("render", bench.baked, "-o", bench.scratch / "render.png", "--scale", scale)
        bench.race(f"`render --scale {scale}`", processes(render), "The same with `--no-names`",
                   processes([*render, "--no-names"]))


def timelapse(bench: Bench) -> None:
    world = json.loads((bench.baked / "world.json").read_text())
    if world["game"] != "eu4":
        return
    # As long as that game's own history.
    year = int(world["date"].split(".")[0])
    frames, middle = 378, f"{year + 188}.1.1"
    for scale in ("1", "2"):
        whole = in_fresh(bench, "frames", bench.mapbake("timelapse", bench.source, "-o", bench.scratch / "frames",
                                                        "--to", f"{year + 377}.1.1", "--scale", scale))
        fresh = in_fresh(bench, "fresh",
                         bench.mapbake("bake", bench.source, "-o", bench.scratch / "fresh", "--date", middle),
                         bench.mapbake("render", bench.scratch / "fresh", "-o", bench.scratch / "fresh/frame.png",
                                       "--scale", scale))
        seconds = whole() / frames
        bench.race(f"A frame of `timelapse --scale {scale}`", lambda: seconds, "A fresh `bake`, then `render`", fresh)
    shutil.rmtree(bench.scratch / "frames")


def tiles(bench: Bench) -> None:
    output_of(render_command(bench))
    cut: Command = ["vips", "dzsave", bench.scratch / "render.png", bench.scratch / "cut/tiles", "--layout", "google",
                    "--skip-blanks", "-1", "--suffix", ".png[compression=1]"]
    bench.race("`tiles`, up to 4x", in_fresh(bench, "tiles", bench.mapbake("tiles", bench.baked, "-o",
                                                                           bench.scratch / "tiles")),
               "vips dzsave, on a finished picture", in_fresh(bench, "cut", cut))
