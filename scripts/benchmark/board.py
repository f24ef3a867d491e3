"""Hex boards from 37 hexes to a million: the graph's time and memory for each hex, and the time of each query."""
import json

from measure import Bench, Command, as_time, output_of, peak_megabytes

QUERIES = ("sites", "roads", "longest-road", "yield")


def scaling(bench: Bench) -> None:
    def timer(rings: int) -> Command:
        return [bench.build / "bin/mapbake-board-timer", "--rings", str(rings)]

    print("| Hexes | Graph | For each hex | Memory | For each hex |", *(f"`{name}` |" for name in QUERIES))
    print("|---" * (5 + len(QUERIES)) + "|")
    idle = peak_megabytes(timer(3))
    for rings in (3, 57, 182, 577):
        times = min((json.loads(output_of(timer(rings))) for _ in range(bench.runs)), key=lambda run: run["graph"])
        hexes, megabytes = times["hexes"], peak_megabytes(timer(rings)) - idle
        memory = f"{megabytes:.0f} MB | {megabytes * 1e6 / hexes:.0f} bytes" if rings > 3 else "|"
        print(f"| {hexes:,} | {as_time(times['graph'])} | {times['graph'] * 1e9 / hexes:.0f} ns | {memory} |",
              *(f"{times[name] * 1e6:.2f} µs |" for name in QUERIES), flush=True)
