"""Timing whole processes, and printing mapbake's figures beside a peer's."""
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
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


def peak_megabytes(command: Command) -> float:
    """The most memory that any one process of the command held."""
    with tempfile.NamedTemporaryFile("r") as report:
        output_of(["/usr/bin/time", "-f", "%M", "-o", report.name, *command])
        return int(report.read()) * 1024 / 1e6


@dataclass
class Bench:
    build: Path
    source: Path
    scratch: Path
    runs: int
    device: str

    @property
    def baked(self) -> Path:
        return self.scratch / "baked"

    def mapbake(self, *arguments: str | Path) -> Command:
        takes_device = arguments[0] in ("bake", "jfa", "composite", "upscale", "render", "tiles", "timelapse")
        return [self.build / "bin/mapbake", *arguments, "--quiet", *(["--device", self.device] if takes_device else [])]

    def race(self, work: str, ours: Timer, peer_name: str, peer: Timer) -> None:
        """Takes turns, so that a noisy machine slows both alike, and keeps the best of each."""
        ours()
        times = [(ours(), peer()) for _ in range(self.runs)]
        our_best, peer_best = min(t[0] for t in times), min(t[1] for t in times)
        print(f"| {work} | {our_best * 1000:.0f} ms | {peer_name} | {peer_best * 1000:.0f} ms "
              f"| {peer_best / our_best:.{1 if peer_best > 2 * our_best else 2}f}x |", flush=True)
