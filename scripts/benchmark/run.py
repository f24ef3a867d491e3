"""Times mapbake beside the best public tools, and prints Markdown tables: one for each map, then one of them all."""
import argparse
import random
import tempfile
from pathlib import Path

import board
import devices
import engines
import everything
import finishing
import generate_land
import import_shapes
import importing
import parsing
import raster
import rebakes
import vector
from made_maps import MADE_MAPS
from measure import Bench, output_of

ON_EACH_MAP = {"bake": raster.bake, "rebake": rebakes.rebake, "parse": parsing.parse, "upscale": raster.upscale,
               "field": raster.field, "trace": vector.trace, "render": vector.render, "names": finishing.names,
               "timelapse": finishing.timelapse, "tiles": finishing.tiles, "conquest": engines.conquest,
               "sizes": vector.sizes, "tools": everything.tools, "library": everything.library,
               "devices": devices.devices}
ON_NO_MAP = {"upscale-quality": raster.upscale_quality, "render-quality": vector.render_quality, "board": board.scaling,
             "import-quality": importing.quality, "import": importing.speed,
             "import-shapes": import_shapes.speed, "generate-land": generate_land.speed}


def read_options() -> argparse.Namespace:
    root = Path(__file__).resolve().parents[2]
    parser = argparse.ArgumentParser(prog="scripts/benchmark.sh", description=__doc__)
    parser.add_argument("sources", nargs="*", type=Path, metavar="SOURCE",
                        help="game folders or plain sources' folders (default: the sample)")
    parser.add_argument("--make", action="append", default=[], choices=MADE_MAPS,
                        help="add a map that is made on the spot; may be repeated")
    parser.add_argument("--seed", type=int, default=random.randrange(1_000_000), help="of those (default: a fresh one)")
    parser.add_argument("--only", action="append", choices=[*ON_EACH_MAP, *ON_NO_MAP],
                        help="run only this; may be repeated")
    parser.add_argument("--runs", type=int, default=3, help="how many runs to take the best of (default: 3)")
    parser.add_argument("--device", default="auto", help="mapbake's --device")
    parser.add_argument("--build", type=Path, default=root / "build", help="the build folder")
    options = parser.parse_args()
    if not options.sources and not options.make:
        options.sources = [root / "samples/world"]
    return options


def measure_map(name: str, source: Path, options: argparse.Namespace) -> dict[str, str]:
    cases = [case for key, case in ON_EACH_MAP.items() if not options.only or key in options.only]
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.build, source, Path(scratch), options.runs, options.device)
        if cases:
            output_of(bench.mapbake("bake", source, "-o", bench.baked))
            print(f"\n| Work | {name} |\n|---|---|")
        for case in cases:
            case(bench)
        return bench.figures


def print_together(figures: dict[str, dict[str, str]]) -> None:
    print("\n| Work |", *(f"{name} |" for name in figures))
    print("|---" * (1 + len(figures)) + "|")
    for work in dict.fromkeys(work for column in figures.values() for work in column):
        print(f"| {work} |", *(f"{column.get(work, '').split(':')[0]} |" for column in figures.values()))


def main() -> None:
    options = read_options()
    with tempfile.TemporaryDirectory() as scratch:
        maps = {str(source): source for source in options.sources}
        for kind in options.make:
            folder = maps[f"{kind}, seed {options.seed}"] = Path(scratch) / kind
            MADE_MAPS[kind](options.build / "bin/mapbake", folder, options.seed)
        figures = {name: measure_map(name, source, options) for name, source in maps.items()}
        if len(figures) > 1:
            print_together(figures)
        for name, case in ON_NO_MAP.items():
            if not options.only or name in options.only:
                print()
                case(Bench(options.build, Path(), Path(scratch), options.runs, options.device))


if __name__ == "__main__":
    main()
