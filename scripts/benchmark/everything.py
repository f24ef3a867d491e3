"""Every tool, and the library's main calls, with no peer: to compare one map with another."""
import json

from measure import Bench, Command, as_time, output_of, peak_megabytes, processes, without


def tool_commands(bench: Bench) -> dict[str, Command]:
    """Whatever they write goes into the folder `out`."""
    source, baked, out = bench.source, bench.baked, bench.scratch / "out"
    world = json.loads((baked / "world.json").read_text())
    commands: dict[str, Command] = {
        "bake --scale 2": [source, "-o", out],
        "bake --vector": [source, "-o", out],
        "init": [baked / world["images"]["provinces"], "-o", out / "provinces.csv"],
        "parse": [source, "-o", out / "world.json"],
        "lookup": [baked / "world.json", "-o", out],
        "jfa": [baked / "lookup.png", "-o", out / "field.png"],
        "composite": [baked, "-o", out / "map.png"],
        "upscale": [baked / "map.png", "-o", out / "map.png"],
        "trace": [baked, "-o", out / "borders.json"],
        "render": [baked, "-o", out / "map.png"],
        **{f"export --format {kind}": [baked, "-o", out / "map"] for kind in ("svg", "geojson", "json", "glb")},
        "export --engine godot": [baked, "-o", out],
        "tiles --max-zoom 4": [baked, "-o", out],
        "check": [source],
        "explain --pixel 9,9": [source]}
    owned = [province for province in world["provinces"] if province["owner"]]
    if owned:
        commands["edit --dry-run"] = [source, "--color", f"{owned[0]['owner']}=#123456"]
    if world["date"]:
        commands["timelapse --every 1d"] = [source, "-o", out, "--to", world["date"]]
    return commands


def tools(bench: Bench) -> None:
    output_of(bench.mapbake("trace", bench.baked))
    for work, arguments in tool_commands(bench).items():
        command = bench.mapbake(*work.split(), *arguments)
        if work == "check":  # Its findings are no failure.
            command = ["sh", "-c", '"$@" 2>&1; [ $? -le 1 ]', "sh", *command]
        megabytes = without([bench.scratch / "out"], lambda: peak_megabytes(command))()
        seconds = bench.best(without([bench.scratch / "out"], processes(command)))
        bench.note(f"`{work}`", f"{as_time(seconds)}, {megabytes:.0f} MB")


def library(bench: Bench) -> None:
    timer: Command = [bench.build / "bin/mapbake-library-timer", bench.source, "--runs", str(bench.runs)]
    for line in output_of(timer).splitlines():
        seconds, call = line.split(" ", 1)
        bench.note(f"The library's {call}".replace("The library's ...", "..."), as_time(float(seconds)))
