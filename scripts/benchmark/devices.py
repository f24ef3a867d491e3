"""Each OpenCL device beside the host: whole processes, their kernels alone, and a start with no compiled kernel."""
import re
import subprocess

from measure import Bench, Command, as_time, output_of, processes, without


def kernel_commands(bench: Bench) -> dict[str, Command]:
    """Between them, these run every kernel."""
    lookup, borders = bench.baked / "lookup.png", bench.baked / "borders.json"
    output_of(bench.mapbake("trace", bench.baked))
    return {"jfa": [lookup], "jfa --radius 512": [lookup], "jfa --method jfa": [lookup],
            "jfa --method jfa --radius 512": [lookup], "jfa --borders": [borders, lookup], "composite": [bench.baked],
            "upscale": [bench.baked / "map.png"], "render": [bench.baked], "render --scale 4": [bench.baked]}


def kernel_seconds(command: Command) -> float:
    """On one thread, so that no two kernels share the device."""
    said = subprocess.run([*command, "--timings", "--threads", "1"], check=True, capture_output=True, text=True).stderr
    times = re.findall(r"the kernel \w+ ([\d.]+) ms", said)
    if not times:
        raise SystemExit(f"no kernel was timed:\n{said}")
    return sum(map(float, times)) / 1000


def devices(bench: Bench) -> None:
    listed = re.findall(r"^(\d+)\t(.*)", output_of(bench.mapbake("devices")), re.M)
    cache = bench.scratch / "cache"
    # Drivers keep caches of their own.
    variables = ("MAPBAKE_CACHE", "POCL_CACHE_DIR", "CUDA_CACHE_PATH")
    with_cache: Command = ["env", *(f"{name}={cache}" for name in variables)]
    for index, description in listed:
        bench.note(f"Device {index}", description.replace("\t", ", "))
        for work, arguments in kernel_commands(bench).items():
            def on(device: str) -> Command:
                output = bench.scratch / f"{device}.png"
                return [*with_cache, *bench.mapbake(*work.split(), *arguments, "--device", device, "-o", output)]

            cold = without([cache], processes(on(index)))()
            bench.race(f"device {index}", processes(on(index)), {f"`{work}` on the host": processes(on("host"))})
            bench.note(f"... `{work}` on device {index}",
                       f"{as_time(cold)} from cold; {as_time(kernel_seconds(on(index)))} in kernels")
            if (bench.scratch / "host.png").read_bytes() != (bench.scratch / f"{index}.png").read_bytes():
                raise SystemExit(f"the host and device {index} disagree on `{work}`")
