"""The whole of `parse` beside the parsing alone of npm's jomini."""
import json
import re
from pathlib import Path

from measure import Bench, Command, output_of, processes

HERE = Path(__file__).parent


def parse_command(bench: Bench) -> Command:
    return bench.mapbake("parse", bench.source, "-o", bench.scratch / "world.json")


def texts_read(bench: Bench) -> list[Path]:
    """The files that `parse` reads, less the images, of which it needs only the size."""
    output_of([*parse_command(bench), "--depfile", bench.scratch / "parse.d"])
    rule = (bench.scratch / "parse.d").read_text().replace("\\\n", " ").splitlines()[0]
    words = re.findall(r"(?:\\.|[^ ])+", rule)[1:]
    paths = [Path(re.sub(r"\\([ #:])", r"\1", word).replace("$$", "$")) for word in words]
    return [path for path in paths if path.is_file() and path.suffix not in (".png", ".bmp")]


def parse(bench: Bench) -> None:
    scripts = [path for path in texts_read(bench) if path.suffix in (".txt", ".map")]
    if not scripts:
        return
    (bench.scratch / "scripts.json").write_text(json.dumps([str(path) for path in scripts]))
    game = json.loads((bench.scratch / "world.json").read_text())["game"]
    timer: Command = ["node", HERE / "jomini_timer.js", bench.build / "node/node_modules",
                      "windows1252" if game == "eu4" else "utf8", bench.scratch / "scripts.json"]

    for result, peer_name in {"objects": "jomini's parseText", "tokens": "jomini's tokens alone"}.items():
        bench.race(peer_name, lambda: float(output_of([*timer, result])), {"`parse`": processes(parse_command(bench))})
