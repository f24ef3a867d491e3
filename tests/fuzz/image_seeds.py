"""Writes a small image of each kind into a folder, for the fuzzer to start from."""
import struct
import sys
from pathlib import Path

from PIL import Image

folder = Path(sys.argv[1])
image = Image.radial_gradient("L").resize((7, 5))
for mode in ("1", "L", "P", "RGB", "RGBA"):
    for suffix in ("png", "bmp"):
        image.convert(mode).save(folder / f"{mode}.{suffix}")
image.convert("I").save(folder / "16.png")
image.convert("P").save(folder / "transparent.png", bits=2, transparency=1)
for bits, packing, code in ((8, 1, b"\3\1\0\3\1\0\1\0\0\0\0\2\1\1\2\1\0\1"), (4, 2, b"\3\1\0\4\1\0\0\0\0\1"),
                            (16, 3, bytes(range(80)))):
    header = struct.pack("<IIIIiiHHI20xIII", 0, 0, 66, 40, 7, 5, 1, bits, packing, 0xF800, 0x7E0, 0x1F)
    (folder / f"packing-{packing}.bmp").write_bytes(b"BM" + header + code)
