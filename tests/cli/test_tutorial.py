"""docs/tutorial.md, run as it is written."""
import os
import re

import numpy as np
from PIL import Image

from support import BIN, ROOT, pixels, run


def test_five_commands_lead_from_the_sketch_to_a_timelapse(tmp_path):
    page = (ROOT / "docs/tutorial.md").read_text()
    commands = re.findall(r"```sh\n(.*)\n```", page)
    (tmp_path / "samples").symlink_to(ROOT / "samples")
    path = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    said = [run("sh", "-c", command, cwd=tmp_path, env=path).stderr for command in commands]
    assert len(said) == 5 and not any("warning" in messages for messages in said)
    assert "19 provinces" in said[0] and "4 new provinces taken for water" in said[0]
    for table, row in re.findall(r"^\| `(\w+\.csv)` \|.*\| `(.*)` \|$", page, re.MULTILINE):
        assert row in (tmp_path / "isle" / table).read_text().splitlines()
    assert pixels(tmp_path / "isle.png").shape[:2] == (1120, 1680)

    history = Image.open(tmp_path / "history.png")
    assert history.n_frames == 21
    for frame, is_conquered in ((3, False), (4, True)):
        history.seek(frame)
        picture = np.array(history.convert("RGB"))
        tarn, brack = (np.median(picture[y - 25:y + 25, x - 20:x + 20], (0, 1)) for x, y in ((359, 183), (247, 239)))
        assert np.array_equal(tarn, brack) == is_conquered

    assert "0 new, 19 kept" in run("sh", "-c", commands[0], cwd=tmp_path, env=path).stderr
    assert (tmp_path / "isle/provinces.csv").read_text() == (ROOT / "samples/sketch/tables/provinces.csv").read_text()
