"""What a game pays for a conquest, and for its assets."""
from measure import Bench, output_of, processes


def conquest(bench: Bench) -> None:
    runs = [[float(word) for word in output_of([bench.build / "bin/mapbake-conquest-timer", bench.baked]).split()]
            for _ in range(bench.runs)]
    anew, usual, slowest = (min(column) for column in zip(*runs))
    print(f"After a conquest the region field is updated in {usual * 1000:.2f} ms for the median province "
          f"({slowest * 1000:.1f} ms for the slowest), and made anew in {anew * 1000:.1f} ms: {anew / usual:.0f}x")


def exports(bench: Bench) -> None:
    cases: dict[str, list[str]] = {"preview.html": [], "godot": ["--engine", "godot"]}
    for name, options in cases.items():
        output = bench.scratch / name
        export = processes(bench.mapbake("export", bench.baked, "-o", output, *options))
        seconds = min(export() for _ in range(bench.runs))
        size = sum(path.stat().st_size for path in (output.iterdir() if output.is_dir() else [output]))
        print(f"`export {' '.join([*options, '-o', name])}` writes {size / 1e6:.1f} MB in {seconds * 1000:.0f} ms")
