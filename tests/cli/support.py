import json
import os
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

Image.MAX_IMAGE_PIXELS = None
ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MAPBAKE_BUILD", ROOT / "build")).resolve()
BIN = BUILD / "bin"
SAMPLE = ROOT / "samples/world"


def run(*command, status=0, **options):
    result = subprocess.run([str(part) for part in command], capture_output=True, text=True, timeout=600, **options)
    assert result.returncode == status, result.stdout + result.stderr
    return result


def mapbake(*arguments, **options):
    return run(BIN / "mapbake", *arguments, **options)


def smooth_truth(*arguments):
    return run(sys.executable, ROOT / "scripts/benchmark/smooth_truth.py", *arguments).stdout


def pixels(path):
    return np.array(Image.open(path))


def drawn(source, settings, *options):
    """What composite, render and the SVG show of a flat style with these settings."""
    out, style = source.parent / "out", source.parent / "style.toml"
    style.write_text("base = 'flat'\n" + settings)
    mapbake("bake", source, "-o", out, "--vector", "--style", style, "--strict", *options)
    run("rsvg-convert", "-o", out / "svg.png", out / "map.svg")
    return [np.array(Image.open(out / name).convert("RGBA"), int) for name in ("map.png", "map@1x.png", "svg.png")]


def packed(path):
    """R + 256 G + 65536 B for each pixel: the ids, if this is a lookup."""
    rgb = np.array(Image.open(path).convert("RGB"))
    return rgb[..., 0] | rgb[..., 1].astype(np.int32) << 8 | rgb[..., 2].astype(np.int32) << 16


def load_json(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def save_labels(path, labels):
    """Saves labels from 0 to 255 as colours that differ widely."""
    labels = np.asarray(labels)
    Image.fromarray(np.dstack([labels, labels * 97 + 30, labels * 53 + 90]).astype(np.uint8)).save(path)
    return path


def png_chunks(path):
    data, at = Path(path).read_bytes(), 8
    while at < len(data):
        size, = struct.unpack_from(">I", data, at)
        yield data[at + 4:at + 8], data[at + 8:at + 8 + size]
        at += size + 12


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def snapshot(folder):
    """Everything under the folder, hidden files too."""
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}
