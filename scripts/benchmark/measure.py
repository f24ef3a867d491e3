"""Timing whole processes, and keeping the figures of one map."""
import math
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Command = Sequence[str | Path]
Timer = Callable[[], float]


def output_of(command: Command) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def processes(*commands: Command) -> Timer:
    """Times the commands, run one after another."""
    return lambda: seconds_of(lambda: [output_of(command) for command in commands])


def without(outputs: Sequence[Path], timer: Timer) -> Timer:
    """Deletes what an earlier run left, outside the time."""
    def anew() -> float:
        for path in outputs:
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        return timer()
    return anew


def peak_megabytes(command: Command) -> float:
    """The most memory that any one process of the command held."""
    with tempfile.NamedTemporaryFile("r") as report:
        output_of(["/usr/bin/time", "-f", "%M", "-o", report.name, *command])
        return int(report.read()) * 1024 / 1e6


def as_time(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.{2 if seconds < 10 else 1}f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.01 else 1 if seconds >= 0.001 else 2}f} ms"


@dataclass
class Bench:
    build: Path
    source: Path
    scratch: Path
    runs: int
    device: str
    figures: dict[str, str] = field(default_factory=dict)

    @property
    def baked(self) -> Path:
        return self.scratch / "baked"

    def mapbake(self, *arguments: str | Path) -> Command:
        takes_device = arguments[0] in ("bake", "jfa", "composite", "upscale", "render", "tiles", "timelapse")
        device = ["--device", self.device] if takes_device and "--device" not in arguments else []
        return [self.build / "bin/mapbake", *arguments, "--quiet", *device]

    def note(self, work: str, figure: str) -> None:
        print(f"| {work} | {figure} |", flush=True)
        self.figures[work] = figure

    def best(self, timer: Timer) -> float:
        return min(timer() for _ in range(self.runs))

    def race(self, peer_name: str, peer: Timer, ours: dict[str, Timer]) -> None:
        """Takes turns, so that a noisy machine slows all alike, and keeps the best of each."""
        for timer in ours.values():
            timer()

        def peer_or_failure() -> float:
            try:
                return peer()
            except subprocess.CalledProcessError:  # FFmpeg, for one, refuses the largest maps.
                return math.inf

        turns = [[timer() for timer in (*ours.values(), peer_or_failure)] for _ in range(self.runs)]
        *our_bests, peer_best = (min(times) for times in zip(*turns))
        for work, best in zip(ours, our_bests):
            ratio = f"{peer_best / best:.{1 if peer_best > 2 * best else 2}f}x"
            figure = f"{ratio}: {as_time(best)} to {as_time(peer_best)}"
            self.note(f"{work}, beside {peer_name}", figure if peer_best < math.inf else f"it fails: {as_time(best)}")
