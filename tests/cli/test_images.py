"""Province images as paint programs save them, and plain sources."""
import struct

import numpy as np
import pytest
from PIL import Image, ImageCms

from support import load_json, mapbake, packed, pixels, png_chunk, run, save_labels

LABELS = np.random.default_rng(2).integers(0, 6, (9, 4)).repeat(4, axis=1)[:, :13]


def write_bmp(path, rows, bits, *, header=40, top_down=False, packing=0, masks=(), palette=b""):
    """`rows` are the bytes of each row, from the top. The sizes in the headers are wrong, as they often are."""
    height, width = LABELS.shape
    info = struct.pack("<IiiHHI20x", header, width, -height if top_down else height, 1, bits, packing)
    info = (info + struct.pack(f"<{len(masks)}I", *masks)).ljust(header, b"\0") + palette
    body = b"".join(row + b"\0" * (0 if packing == 1 else -len(row) % 4) for row in (rows if top_down else rows[::-1]))
    path.write_bytes(b"BM" + struct.pack("<III", 7, 0, 14 + len(info)) + info + body)


def save_as(kind, path, clean):
    image, rgb = Image.open(clean), pixels(clean)
    paletted = image.convert("P", palette=Image.Palette.ADAPTIVE)

    def rows(order, fourth=None):
        planes = [rgb[..., channel] for channel in order]
        planes += [] if fourth is None else [np.full(LABELS.shape, fourth, np.uint8)]
        return [row.tobytes() for row in np.dstack(planes)]

    def ffmpeg(*options):
        run("ffmpeg", "-v", "error", "-i", clean, *options, "-c:v", "png", "-f", "image2", path)

    def run_length():
        palette = np.pad(np.array(paletted.getpalette(), np.uint8).reshape(-1, 3)[:, ::-1], ((0, 0), (0, 1)))
        code = [bytes([4, row[0], 0, 9, *row[4:], 0, 0, 0]) for row in np.array(paletted)]
        write_bmp(path, code, 8, packing=1, palette=palette.tobytes())

    def with_gamma():
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")).tobytes()
        image.save(path, "PNG", icc_profile=profile)
        data = path.read_bytes()
        path.write_bytes(data[:33] + png_chunk(b"gAMA", struct.pack(">I", 100000)) + data[33:])

    {
        "bmp-24": lambda: image.save(path, "BMP"),
        "bmp-8": lambda: paletted.save(path, "BMP"),
        "bmp-rle": run_length,
        "bmp-top-down": lambda: write_bmp(path, rows((2, 1, 0)), 24, top_down=True),
        "bmp-108": lambda: write_bmp(path, rows((2, 1, 0)), 24, header=108),
        "bmp-32-unused-alpha": lambda: write_bmp(path, rows((2, 1, 0), 0), 32),
        "bmp-32-masks": lambda: write_bmp(path, rows((0, 1, 2), 255), 32, header=124, packing=3,
                                          masks=(0xFF, 0xFF00, 0xFF0000, 0xFF000000)),
        "png-rgba": lambda: image.convert("RGBA").save(path, "PNG"),
        "png-8": lambda: paletted.save(path, "PNG", bits=8),
        "png-4": lambda: paletted.save(path, "PNG", bits=4),
        "png-profile": with_gamma,
        "png-interlaced": lambda: ffmpeg("-flags", "+ildct"),
        "png-16": lambda: ffmpeg("-vf", "format=gbrp,geq=r='r(X,Y)':interpolation=n,format=rgb48be"),
    }[kind]()


@pytest.mark.parametrize("kind", ["bmp-24", "bmp-8", "bmp-rle", "bmp-top-down", "bmp-108", "bmp-32-unused-alpha",
                                  "bmp-32-masks", "png-rgba", "png-8", "png-4", "png-profile", "png-interlaced",
                                  "png-16"])
def test_every_kind_of_image_gives_its_colours(tmp_path, kind):
    clean = save_labels(tmp_path / "clean.png", LABELS)
    save_as(kind, tmp_path / "image", clean)
    mapbake("bake", tmp_path / "image", "-o", tmp_path / "out", "--style", "flat", "--strict")
    expected = tmp_path / "image" if kind == "png-16" else clean
    assert np.array_equal(packed(tmp_path / "out/map.png"), packed(expected))


def test_transparent_pixels_are_sea(tmp_path):
    rgba = np.array([[[9, 9, 9, 255], [9, 9, 9, 0], [1, 2, 3, 0]]], np.uint8)
    Image.fromarray(rgba).save(tmp_path / "provinces.png")
    for table in (None, "id,color\n7,#090909\n"):
        if table:
            (tmp_path / "provinces.csv").write_text(table)
        out = tmp_path / ("with" if table else "without")
        mapbake("bake", tmp_path, "-o", out, "--strict")
        assert pixels(out / "mask.png").tolist() == [[255, 0, 0]]


def test_init_then_edit_then_repaint(tmp_path):
    image, table = save_labels(tmp_path / "provinces.png", [[1, 2]]), tmp_path / "provinces.csv"
    mapbake("init", image)
    edited = table.read_text().replace(",,land,,", ',"Ré ""1""",land,abc,', 1)
    table.write_text(edited)
    (tmp_path / "countries.csv").write_text("Tag;Name;Color\nABC;Abcland;#102030\n")
    save_labels(image, [[3, 2, 1]])
    assert "1 province added, 2 kept" in mapbake("init", image).stderr
    assert table.read_text().startswith(edited)

    mapbake("bake", image, table, tmp_path / "countries.csv", "-o", tmp_path / "out", "--strict", "--style", "flat")
    assert packed(tmp_path / "out/lookup.png").tolist() == [[3, 2, 1]]
    assert list(pixels(tmp_path / "out/map.png")[0, 2]) == [16, 32, 48]
    first = load_json(tmp_path / "out/world.json")["provinces"][0]
    assert (first["name"], first["owner"]) == ('Ré "1"', "ABC")


def test_undefined_colours_bake_with_a_warning(tmp_path):
    image = save_labels(tmp_path / "provinces.png", [[1, 1, 1], [1, 1, 1]])
    mapbake("init", image)
    save_labels(image, [[1, 1, 1], [1, 2, 2]])
    result = mapbake("bake", tmp_path, "-o", tmp_path / "out", "--style", "flat")
    assert "provinces.png: warning: the colour #02e0c4 (2;224;196), on 2 pixels from x=1 y=1," in result.stderr
    assert packed(tmp_path / "out/lookup.png").tolist() == [[1, 1, 1], [1, 0, 0]]
    assert list(pixels(tmp_path / "out/map.png")[1, 2]) == [255, 0, 255]
    mapbake("bake", tmp_path, "-o", tmp_path / "strict", "--strict", status=1)
    assert not (tmp_path / "strict").exists()


def test_ids_past_16_bits(tmp_path):
    ids = np.arange(1, 300 * 300 + 1).reshape(300, 300)
    Image.fromarray(np.dstack([ids, ids >> 8, ids >> 16]).astype(np.uint8)).save(tmp_path / "many.png")
    mapbake("bake", tmp_path / "many.png", "-o", tmp_path / "out")
    assert np.array_equal(packed(tmp_path / "out/lookup.png"), ids)
    assert np.array_equal(packed(tmp_path / "out/colormap.png").ravel()[ids], ids)
    assert (pixels(tmp_path / "out/field-region.png") == 8).all()
