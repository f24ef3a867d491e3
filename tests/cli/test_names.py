"""Names, as librsvg draws them from the SVG."""
import re
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from support import SAMPLE, load_json, mapbake, packed, pixels, run, save_labels

SVG = "{http://www.w3.org/2000/svg}"


def layer(svg, name):
    return next((g for g in ElementTree.parse(svg).iter(SVG + "g") if g.get("id") == name), None)


def titles(svg, name="names"):
    return [title.text for title in layer(svg, name).iter(SVG + "title")]


def numbered_names(svg, zoom, scratch, backwards=False):
    """For each pixel, which name covers it, counting from 1."""
    root, names = ElementTree.parse(svg).getroot(), layer(svg, "names")
    groups = names.findall(SVG + "g")
    for number, group in enumerate(groups, 1):
        group.set("fill", f"rgb({number % 256},{number // 256},0)")
    names.attrib = {"shape-rendering": "crispEdges"}
    names[:] = [names.find(SVG + "defs"), *(groups[::-1] if backwards else groups)]
    root[:] = [names]
    ElementTree.ElementTree(root).write(scratch / "names.svg")
    run("rsvg-convert", "--zoom", zoom, "-b", "black", "-o", scratch / "names.png", scratch / "names.svg")
    return packed(scratch / "names.png")


def long_axis(mask):
    points = np.argwhere(mask).astype(float)
    return np.ptp(points @ np.linalg.eigh(np.cov(points.T))[1][:, -1]) + 1


def test_the_names_of_a_real_map(real_bake, tmp_path):
    folder = real_bake("eu4-vanilla")
    for output in ("map.svg", "graph.json"):
        mapbake("export", folder, "-o", tmp_path / output)
    world, labels = load_json(folder / "world.json"), load_json(tmp_path / "graph.json")["labels"]
    assert world["date"] == "1444.11.11" and titles(tmp_path / "map.svg") == [label["name"] for label in labels]
    tags = {country["tag"]: number for number, country in enumerate(world["countries"], 1)}
    ground = np.zeros(max(p["id"] for p in world["provinces"]) + 1, np.int16)
    for province in world["provinces"]:
        ground[province["id"]] = tags.get(province["owner"], 0) if province["kind"] == "land" else -1
    ground = ground[packed(folder / "lookup.png")]
    names = numbered_names(tmp_path / "map.svg", 2, tmp_path)
    assert np.array_equal(names, numbered_names(tmp_path / "map.svg", 2, tmp_path, backwards=True))

    country_of = np.array([0] + [tags[label["key"]] for label in labels])
    rows, columns = np.nonzero(names)
    named, under = country_of[names[rows, columns]], ground[rows // 2, columns // 2]
    assert set(np.flatnonzero(np.bincount(ground[ground > 0]) > 400)) <= set(named)
    assert np.mean((under == named) | (under == -1)) >= 0.97

    shares, boxes = [], ndimage.find_objects(np.maximum(ground, 0))
    for number, box in enumerate(ndimage.find_objects(names), 1):
        if box is None or np.count_nonzero(names[box] == number) < 3:
            continue
        # A part is the land that hangs together across gaps of up to 24 pixels.
        around = boxes[country_of[number] - 1]
        land = ground[around] == country_of[number]
        parts = ndimage.label(ndimage.maximum_filter(land, 25))[0] * land
        middle = np.array(labels[number - 1]["curve"][8][::-1]) - [around[0].start, around[1].start]
        nearest = np.argwhere(land)[np.abs(np.argwhere(land) - middle).sum(axis=1).argmin()]
        shares.append(long_axis(names[box] == number) / 2 / long_axis(parts == parts[tuple(nearest)]))
    print(f"{len(shares)} names, median length {np.median(shares):.2f}")
    assert len(shares) > 600 and np.median(shares) >= 0.5


def test_the_graph_has_the_curves_that_the_names_follow(baked, tmp_path):
    for output in ("map.svg", "graph.json"):
        mapbake("export", baked, "-o", tmp_path / output)
    names = numbered_names(tmp_path / "map.svg", 2, tmp_path)
    labels = load_json(tmp_path / "graph.json")["labels"]
    assert len(labels) > 50
    for number, (label, box) in enumerate(zip(labels, ndimage.find_objects(names)), 1):
        curve = np.array(label["curve"])
        assert np.all(np.diff(curve[:, 0]) >= 0)
        assert np.hypot(*np.diff(curve, axis=0).T).sum() == pytest.approx(label["length"], rel=0.01)
        ink = (np.argwhere(names[box] == number) + [box[0].start + 0.5, box[1].start + 0.5])[:, ::-1] / 2
        distances = np.linalg.norm(ink[:, None] - curve, axis=2).min(axis=1)
        assert distances.max() < label["size"] * 1.1 + label["length"] / 32


def two_countries(folder, first, second):
    save_labels(folder / "provinces.png", np.kron([[1], [2]], np.ones((90, 400), int)))
    (folder / "provinces.csv").write_text("id,r,g,b,name,owner,faith\n1,1,127,143,Upper Town,A,<b>x</b>\n"
                                          '2,2,224,196,<i>&amp;,B,"]]>\'"""\n')
    quoted = [name.replace('"', '""') for name in (first, second)]
    (folder / "countries.csv").write_text(f'tag,name,color\nA,"{quoted[0]}",#e0c0a0\nB,"{quoted[1]}",#101030\n')
    return folder


def test_names_stay_text(tmp_path):
    hostile = ["<script>alert(1)</script>", "A & B \"Ltd\" 'x' --> ]]>"]
    mapbake("bake", two_countries(tmp_path, *hostile), "-o", tmp_path / "out", "--vector", "--strict")
    assert sorted(titles(tmp_path / "out/map.svg")) == sorted(hostile)
    assert not re.search("<text|<script|font-family", (tmp_path / "out/map.svg").read_text())
    mapbake("bake", tmp_path, "-o", tmp_path / "out", "--vector", "--mode", "faith", "--scale", 4)
    assert set(titles(tmp_path / "out/map.svg", "legend")) == {"Faith", "<b>x</b>", "]]>'\""}


def test_only_a_games_names_get_gaps_between_their_words(tmp_path):
    def drawn(country, game):
        mapbake("bake", two_countries(tmp_path, country, "South"), "-o", tmp_path / "out")
        world = tmp_path / "out/world.json"
        world.write_text(world.read_text().replace('"game": "plain"', f'"game": "{game}"'))
        mapbake("render", tmp_path / "out", "-o", tmp_path / "map.png")
        return pixels(tmp_path / "map.png")
    apart = drawn("Mac Donald", "plain")
    assert np.array_equal(drawn("MacDonald", "eu4"), apart)
    assert not np.array_equal(drawn("MacDonald", "plain"), apart)


def test_names_are_dark_on_light_and_light_on_dark_and_not_in_the_composite(tmp_path):
    mapbake("bake", two_countries(tmp_path, "North", "South"), "-o", tmp_path / "out", "--vector")
    mapbake("render", tmp_path / "out", "-o", tmp_path / "bare.png", "--no-names")
    bare = pixels(tmp_path / "bare.png").astype(int)
    change = (pixels(tmp_path / "out/map@1x.png") - bare).sum(axis=2)
    assert change[:90].min() < -300 and change[:90].max() == 0 and change[90:].max() > 300 and change[90:].min() == 0
    assert np.abs(pixels(tmp_path / "out/map.png") - bare)[:85].max() <= 2


def test_a_missing_glyph_is_a_warning_and_another_font_mends_it(tmp_path):
    mapbake("bake", two_countries(tmp_path, "Ming \u2603", "South"), "-o", tmp_path / "out")
    render = ["render", tmp_path / "out", "-o", tmp_path / "map.png"]
    assert "U+2603" in mapbake(*render, "--strict", status=1).stderr and not (tmp_path / "map.png").exists()
    assert "[missing-glyph]" in mapbake(*render).stderr
    before = pixels(tmp_path / "map.png")
    font = run("fc-match", "-f", "%{file}", ":charset=2603").stdout
    mapbake(*render, "--strict", "--font", font)
    assert not np.array_equal(pixels(tmp_path / "map.png"), before)
    assert "not a TrueType" in mapbake(*render, "--font", SAMPLE / "map/area.txt", status=1).stderr


def test_province_names_come_with_the_zoom_and_keep_inside_and_off_the_countries_names(baked, tmp_path):
    counts = []
    for zoom in (0.3, 1.5, 4):
        mapbake("export", baked, "-o", tmp_path / "map.svg", "--zoom", zoom)
        found = layer(tmp_path / "map.svg", "province-names")
        counts.append(0 if found is None else len(found.findall(SVG + "g")))
    assert counts[0] == 0 and 50 < counts[1] < counts[2] and counts[2] > 400

    def inked(setting):
        (tmp_path / "style.toml").write_text(f"base = 'flat'\n{setting}")
        mapbake("render", baked, "-o", tmp_path / "map.png", "--scale", 3, "--style", tmp_path / "style.toml")
        return packed(tmp_path / "map.png")
    bare, countries = inked(""), inked("names.enabled = true")
    provinces = inked("names.enabled = true\nprovince_names.enabled = true") != countries
    assert provinces.any() and not (provinces & (countries != bare)).any()
    lookup = np.array(Image.open(baked / "lookup.png").resize((4800, 2400), Image.NEAREST))
    at_border = (ndimage.maximum_filter(lookup, (3, 3, 1)) != ndimage.minimum_filter(lookup, (3, 3, 1))).any(axis=2)
    assert not (provinces & at_border).any()
