"""Times mapbake beside the best public tools, on one map, and prints a Markdown table of ratios."""
import argparse
import tempfile
from pathlib import Path

import board
import engines
import finishing
import parsing
import pipeline
import raster
import vector
from measure import Bench, output_of

RACES = {"bake": raster.bake, "rebake": pipeline.rebake, "parse": parsing.parse, "upscale": raster.upscale,
         "field": raster.field, "trace": vector.trace, "render": vector.render, "names": finishing.names,
         "timelapse": finishing.timelapse, "tiles": finishing.tiles, "host": pipeline.host}
FIGURES = {"parse-throughput": parsing.throughput, "upscale-quality": raster.upscale_quality, "memory": raster.memory,
           "render-quality": vector.render_quality, "vector-sizes": vector.sizes, "conquest": engines.conquest,
           "engine-exports": engines.exports, "board": board.scaling}


def main() -> None:
    root = Path(__file__).resolve().parents[2]
    parser = argparse.ArgumentParser(prog="scripts/benchmark.sh", description=__doc__)
    parser.add_argument("source", nargs="?", type=Path, default=root / "samples/world",
                        help="a game folder or a plain source's folder (default: the sample)")
    parser.add_argument("--only", action="append", choices=[*RACES, *FIGURES], help="run only this; may be repeated")
    parser.add_argument("--runs", type=int, default=3, help="how many runs to take the best of (default: 3)")
    parser.add_argument("--device", default="auto", help="mapbake's --device")
    parser.add_argument("--build", type=Path, default=root / "build", help="the build folder")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.build, options.source, Path(scratch), options.runs, options.device)
        output_of(bench.mapbake("bake", bench.source, "-o", bench.baked))
        print("| Work | mapbake | Peer | Its time | Ratio |\n|---|---|---|---|---|")
        for cases in (RACES, FIGURES):
            for name, case in cases.items():
                if not options.only or name in options.only:
                    case(bench)
            print()


if __name__ == "__main__":
    main()
