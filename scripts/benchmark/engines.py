"""What a game pays for a conquest."""
from measure import Bench, as_time, output_of


def conquest(bench: Bench) -> None:
    runs = [[float(word) for word in output_of([bench.build / "bin/mapbake-conquest-timer", bench.baked]).split()]
            for _ in range(bench.runs)]
    anew, usual, slowest = (min(column) for column in zip(*runs))
    bench.note("The region field after a conquest, beside a whole one",
               f"{anew / usual:.0f}x: {as_time(usual)} for the median province and {as_time(slowest)} for the slowest, "
               f"to {as_time(anew)}")
