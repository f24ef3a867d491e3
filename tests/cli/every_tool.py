"""A command for each tool and kind of output, and the inputs that they share."""
import numpy as np
from PIL import Image

from support import mapbake

# A command that writes under out/, and the options that make it write something else there.
WRITERS = {
    "bake": ("bake source -o out --vector --scale 2", "--mode province"),
    "init": ("init baked/lookup.png -o out/provinces.csv", None),
    "import": ("import baked/lookup.png -o out", None),
    "shapes": ("import shapes.geojson -o out --width 300", "--owner name"),
    "parse": ("parse source -o out/world.json", "--date 1700.1.1"),
    "lookup": ("lookup baked/world.json -o out", "--mode province"),
    "jfa": ("jfa baked/lookup.png -o out/field.png", "--radius 9"),
    "composite": ("composite baked -o out/map.png", "--style atlas"),
    "upscale": ("upscale baked/map.png -o out/map.png", "--scale 3"),
    "trace": ("trace baked -o out/borders.json", "--tolerance 1"),
    "render": ("render baked -o out/map.png", "--style atlas"),
    **{kind: (f"export baked -o out/map.{kind}", "--tolerance 1") for kind in ("geojson", "topojson", "glb", "json")},
    **{kind: (f"export baked -o out/map.{kind}", "--style atlas") for kind in ("svg", "html")},
    **{name: (f"export baked -o out --engine {name}", "--style atlas") for name in ("godot", "unity", "bevy")},
    "tiles": ("tiles baked -o out --max-zoom 1", "--style atlas"),
    "frames": ("timelapse source -o out --to 1744 --every 150y", "--style atlas"),
    "animation": ("timelapse source -o out/history.png --to 1744 --every 150y", "--style atlas"),
    "hexboard": ("hexboard -o out", "--rings 3"),
    "board": ("board board/board.json --state game.json sites --setup -o out/sites.json --picture out/board.png",
              "--ids"),
    "edit": ("edit source --owner 28= -o out", None),
    "land": ("generate -o out --land baked/mask.png --provinces 12", None),
    "generate": ("generate -o out --width 128 --height 64 --provinces 12", None),
}


def words(name, varied=True):
    command, options = WRITERS[name]
    return f"{command} {options if varied and options else ''}".split()


def make_inputs(folder, *options):
    mapbake("generate", "-o", folder / "source", "--provinces", 20, *options)
    mapbake("bake", folder / "source", "-o", folder / "baked", "--vector")
    # No province is occupied at the start date, so the stripes are painted here.
    stripes = np.zeros((256, 256, 4), np.uint8)
    stripes[0, 1:9] = 200, 0, 0, 255
    Image.fromarray(stripes).save(folder / "baked/stripemap.png")
    mapbake("export", folder / "baked", "-o", folder / "shapes.geojson")
    mapbake("hexboard", "-o", folder / "board")
    (folder / "game.json").write_text('{"roads": {"red": [0]}, "settlements": {"red": [1]}}')
    return folder
