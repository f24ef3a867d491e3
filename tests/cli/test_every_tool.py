"""Every tool through every fault. Each run ends in a right result or a clear error, and earlier outputs stay whole."""
import os
import re
import resource
import shutil
import signal
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from every_tool import WRITERS, make_inputs, words
from support import BIN, BUILD, ROOT, load_json, packed, png_chunk, run, save_labels, snapshot

KERNEL_TOOLS = {"bake", "jfa", "composite", "upscale", "render", "tiles", "timelapse"}
every_writer = pytest.mark.parametrize("name", WRITERS)


def attempt(folder, arguments, limits=(), prefix=()):
    """Runs a tool with 1 GB and ten seconds of processor time. Each thread reserves memory, so there are two."""
    def restrict():
        for kind, most in ((resource.RLIMIT_AS, 1 << 30), (resource.RLIMIT_CPU, 10), *limits):
            resource.setrlimit(kind, (most, most))
    return subprocess.run([*prefix, BIN / "mapbake", *arguments, "--threads", "2"], cwd=folder, preexec_fn=restrict,
                          capture_output=True, text=True, timeout=120)


def succeed(folder, arguments):
    result = attempt(folder, arguments)
    assert result.returncode == 0, f"{arguments}: {result.stderr}"
    return result


def assert_refused(result, status, pattern):
    assert result.returncode == status and result.stderr.count("error:") == 1, f"{result.args}: {result.stderr}"
    assert re.search(pattern, result.stderr), f"{result.args}: {result.stderr}"


def outputs(folder):
    """The files under out/, but for the journal, which notes times."""
    return {path: data for path, data in snapshot(folder / "out").items()
            if data is not False and path.name != ".mapbake-journal"}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    return make_inputs(tmp_path_factory.mktemp("inputs"), "--width", 192, "--height", 96)


@pytest.fixture(scope="module")
def strangers(tmp_path_factory):
    return make_inputs(tmp_path_factory.mktemp("strangers"), "--width", 160, "--height", 112, "--seed", 5)


@pytest.fixture
def work(inputs, tmp_path):
    """A folder of the inputs, as hard links: replace a file with `put`, and never write into it."""
    return shutil.copytree(inputs, tmp_path / "work", copy_function=os.link)


def put(path, data):
    path.unlink(missing_ok=True)
    path.write_bytes(data)


def earlier_outputs(work, name):
    """Runs the command in its first form, unless it has no second that would replace what that wrote."""
    if WRITERS[name][1]:
        succeed(work, words(name, varied=False))
    return outputs(work)


def fresh_outputs(work, name):
    shutil.rmtree(work / "out", ignore_errors=True)
    succeed(work, words(name))
    written = outputs(work)
    shutil.rmtree(work / "out")
    return written


def assert_whole(found, old, new):
    assert old.keys() & new.keys() <= found.keys()
    for path, data in found.items():
        if not any(part.startswith((".mapbake", ".hexboard")) or part.endswith(".parts") for part in path.parts):
            assert data in (old.get(path), new.get(path)), path


def test_the_table_has_every_tool():
    read_only = {"check", "devices", "explain", "mapbake"}
    tools = {path.stem for path in (ROOT / "tools").glob("*.cpp")} - read_only
    assert {words(name)[0] for name in WRITERS} == tools | {"generate"}


def test_threads_change_no_byte(tmp_path):
    """The map is large enough to be cut into bands. MAPBAKE_THREAD_BUILD may name a build with ThreadSanitizer."""
    threaded = Path(os.environ.get("MAPBAKE_THREAD_BUILD", BUILD)) / "bin"
    make_inputs(tmp_path, "--width", 1021, "--height", 600)
    for command in [*map(words, WRITERS), ["check", "source"], ["explain", "source", "--province", 1]]:
        device = ["--device", "host"] if command[0] in KERNEL_TOOLS else []
        found = []
        for programs, threads in ((BIN, 1), (threaded, 4)):
            shutil.rmtree(tmp_path / "out", ignore_errors=True)
            result = run(programs / "mapbake", *command, "--threads", threads, *device, cwd=tmp_path)
            found.append(outputs(tmp_path) or result.stdout + result.stderr)
        assert found[0] and found[0] == found[1], command


@every_writer
def test_a_full_disk(work, name):
    new, old = fresh_outputs(work, name), earlier_outputs(work, name)
    largest = max(len(data) for path, data in new.items() if data != old.get(path))
    for room in (0, largest - 1):
        result = attempt(work, words(name), [(resource.RLIMIT_FSIZE, room)])
        assert_refused(result, 3, "out.*: error: cannot write")
        # A series keeps the pictures that it finished, to go on from.
        if name in ("tiles", "frames", "animation"):
            assert_whole(outputs(work), old, new)
        else:
            assert outputs(work) == old
    succeed(work, words(name))
    assert outputs(work) == new


@every_writer
def test_a_folder_that_cannot_be_written(work, name):
    (work / "out").write_text("mine")
    if "-o out " in WRITERS[name][0] + " " or name == "animation":
        assert_refused(attempt(work, words(name)), 2, "need a folder, and 'out' is not one")
    else:
        assert_refused(attempt(work, words(name)), 3, r"out/\S+: error: cannot write this file: Not a directory")
    assert (work / "out").read_text() == "mine"

    (work / "out").unlink()
    (work / "out").mkdir()
    old = earlier_outputs(work, name)
    folders = [work, *(path for path, _, _ in os.walk(work / "out"))]
    for folder in folders:
        os.chmod(folder, 0o555)
    # Root heeds permissions only once it gives up the right to override them.
    as_a_user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    result = attempt(work, words(name), prefix=as_a_user)
    for folder in folders:
        os.chmod(folder, 0o755)
    assert_refused(result, 3, "out.*Permission denied")
    assert outputs(work) == old


def traced(work, arguments, *options):
    """Runs a tool on one thread under strace, which counts each thread's calls apart. Gives its status and calls."""
    result = subprocess.run(["strace", "-o", work.parent / "calls", *options, BIN / f"mapbake-{arguments[0]}",
                             *arguments[1:], "--threads", "1"], cwd=work, capture_output=True, timeout=120)
    return result.returncode, (work.parent / "calls").read_text().splitlines()


@every_writer
@pytest.mark.parametrize("call", ["write", "/^rename"])
def test_a_kill(work, name, call):
    """The kill comes at the first, the middle and the last of the calls that write files, or that move them in."""
    new = fresh_outputs(work, name)
    earlier_outputs(work, name)
    status, calls = traced(work, words(name), "-e", f"trace={call}")
    counts = [count for count, line in enumerate(calls, 1) if re.match(r"rename|write\((?![12],)", line)]
    assert status == 0 and counts
    for count in sorted({counts[0], counts[len(counts) // 2], counts[-1]}):
        shutil.rmtree(work / "out", ignore_errors=True)
        old = earlier_outputs(work, name)
        assert traced(work, words(name), "-e", f"inject={call}:signal=KILL:when={count}")[0] == -signal.SIGKILL
        assert_whole(outputs(work), old, new)
        succeed(work, words(name))
        assert {path: data for path, data in outputs(work).items() if path.suffix != ".tmp"} == new


FOLDER_READERS = ["lookup", "composite", "trace", "render", "svg", "geojson", "glb", "json", "html", "godot", "tiles"]
INTERMEDIATES = ["world.json", "lookup.png", "colormap.png", "regionmap.png", "stripemap.png", "rivermap.png",
                 "heights.png", "field-province.png", "field-region.png", "borders.json"]


@pytest.mark.parametrize("name", FOLDER_READERS)
def test_a_truncated_or_mismatched_file(work, strangers, name):
    succeed(work, [*words(name), "--depfile", "read.d"])
    right = outputs(work)
    read = [file for file in INTERMEDIATES if f"baked/{file}" in (work / "read.d").read_text()]
    assert read
    wrong = []
    for file in read:
        path = work / "baked" / file
        whole = path.read_bytes()
        # The painted stripes have no notes and fit any map, so a picture of another layout stands in for them.
        foreign = (strangers / "baked" / file.replace("stripemap", "mask")).read_bytes()
        for fault, data in (("truncated", whole[:len(whole) // 2]), ("mismatched", foreign)):
            # These tools have one input, and another map's is as good as any.
            if fault == "mismatched" and (name, file) in (("lookup", "world.json"), ("trace", "lookup.png")):
                continue
            put(path, data)
            result = attempt(work, words(name))
            is_clear = result.returncode == 1 and re.search(r"baked/\S+: error: ", result.stderr)
            if outputs(work) != right or not (result.returncode == 0 or is_clear):
                wrong.append((file, fault, result.returncode, result.stderr))
                put(path, whole)
                succeed(work, words(name))
        put(path, whole)
    assert wrong == []


@pytest.mark.parametrize("name, file", [("board", "board/board.json"), ("board", "game.json"),
                                        ("jfa", "baked/lookup.png"), ("upscale", "baked/map.png"),
                                        ("init", "baked/lookup.png"), ("frames", "source/map/provinces.bmp"),
                                        ("bake", "source/map/provinces.bmp")])
def test_a_truncated_input(work, name, file):
    old = earlier_outputs(work, name)
    whole = (work / file).read_bytes()
    for length in (0, 20, len(whole) // 2):
        put(work / file, whole[:length])
        assert_refused(attempt(work, words(name)), 1, f"{file}.*: error: ")
        assert outputs(work) == old


SHAPES = {"1x1": np.ones((1, 1), int), "one-colour": np.ones((40, 64), int),
          "prime-width": 1 + np.add.outer(np.arange(37) // 13 * 9, np.arange(257) // 31)}


@pytest.mark.parametrize("shape", SHAPES)
def test_an_odd_map(tmp_path, shape):
    labels = SHAPES[shape]
    height, width = labels.shape
    (tmp_path / "source").mkdir()
    colours = packed(save_labels(tmp_path / "source/provinces.png", labels))

    def result_of(command):
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        succeed(tmp_path, command.split())
        return tmp_path / "out"

    def assert_shows_the_map(path, scale=1):
        """Compares the pixels that are not beside a border, where curves and steps may differ."""
        shown = packed(path)[:height * scale:scale, :width * scale:scale]
        padded = np.pad(labels, 2, mode="edge")
        inner = np.ptp(np.lib.stride_tricks.sliding_window_view(padded, (5, 5)), axis=(2, 3)) == 0
        assert np.array_equal(shown[inner], colours[inner]), path

    result_of("init source/provinces.png")
    result_of("check source")
    assert "provinces.csv" in succeed(tmp_path, "explain source --pixel 0,0".split()).stdout
    result_of("bake source -o baked --vector --style flat --no-names")
    assert np.array_equal(packed(tmp_path / "baked/lookup.png"), labels)
    assert np.array_equal(packed(tmp_path / "baked/map.png"), colours)
    flat = "--style flat --no-names --no-legend"
    assert_shows_the_map(result_of("upscale baked/map.png -o out/a.png --scale 3") / "a.png", 3)
    assert_shows_the_map(result_of(f"render baked -o out/a.png --scale 2 {flat}") / "a.png", 2)
    assert packed(result_of(f"tiles baked -o out --max-zoom 1 {flat}") / "0/0/0.png")[0, 0] == colours[0, 0]
    features = load_json(result_of("export baked -o out/a.geojson") / "a.geojson")["features"]
    assert len(features) == labels.max()
    result_of("export baked -o graph.json")
    assert len(load_json(tmp_path / "graph.json")["cells"]) == labels.max()
    assert Image.open(result_of("board graph.json --picture out/a.png --width 100") / "a.png").width == 100
    for name in ("jfa", "render", "topojson", "glb", "svg", "html", "godot", "unity", "bevy", "tiles"):
        written = fresh_outputs(tmp_path, name)
        assert written and all(written.values())
        assert not any(re.search(rb"[ ,\[(\"]-?(nan|inf)[ ,\])\"]", data) for data in written.values())
    assert_refused(attempt(tmp_path, words("frames")), 1, "history")


@pytest.mark.parametrize("shape", SHAPES)
def test_the_history_of_an_odd_map(work, shape):
    owned = [province["color"] for province in load_json(work / "baked/world.json")["provinces"] if province["owner"]]
    (work / "source/map/provinces.bmp").unlink()
    Image.fromarray(np.array(owned, np.uint8)[SHAPES[shape] % len(owned)]).save(work / "source/map/provinces.bmp")
    for command in ("timelapse source -o out --to 1744.1.1 --every 400y --no-caption",
                    "timelapse source -o history.png --to 1744.1.1 --every 400y",
                    "bake source -o last --date 1744.1.1", "render last -o last.png"):
        succeed(work, command.split())
    assert np.array_equal(packed(work / "out/frame-00002.png"), packed(work / "last.png"))
    assert Image.open(work / "history.png").size == SHAPES[shape].shape[::-1]


def huge_png(side):
    return (b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0))
            + png_chunk(b"IDAT", zlib.compress(bytes(99))) + png_chunk(b"IEND", b""))


def huge_bmp(side, bits, packing, code=bytes(99), palette=bytes(8)):
    header = struct.pack("<IIIIiiHHI20x", 0, 0, 54 + len(palette), 40, side, side, 1, bits, packing)
    return b"BM" + header + palette + code


HUGE_IMAGES = {"png-past": huge_png(100_000), "png-within": huge_png(32767), "bmp-past": huge_bmp(100_000, 24, 0),
               "bmp-within": huge_bmp(32767, 24, 0), "bmp-run-length": huge_bmp(32767, 8, 1)}


@pytest.mark.parametrize("kind", HUGE_IMAGES)
def test_a_tiny_image_that_claims_a_huge_size(work, kind):
    for file, names in [("source/map/provinces.bmp", ["bake", "frames"]), ("baked/map.png", ["upscale"]),
                        ("baked/lookup.png", ["init", "jfa", "trace", "html"]), ("baked/colormap.png", ["composite"]),
                        ("baked/stripemap.png", ["render", "godot"]), ("baked/rivermap.png", ["tiles"]),
                        ("baked/heights.png", ["composite", "render"]), ("baked/field-region.png", ["composite"])]:
        whole = (work / file).read_bytes()
        put(work / file, HUGE_IMAGES[kind])
        for name in names:
            assert_refused(attempt(work, words(name)), 1, f"{file}: error: ")
            assert outputs(work) == {}
        put(work / file, whole)


def test_a_run_length_image_is_not_held_whole(tmp_path):
    """It jumps over two rows, paints three pixels and ends, which leaves the rest at index 0."""
    (tmp_path / "a.bmp").write_bytes(huge_bmp(16384, 8, 1, bytes([0, 2, 5, 2, 3, 1, 0, 1]), bytes([0] * 4 + [9] * 4)))
    result = attempt(tmp_path, ["init", "a.bmp", "-o", "-"], [(resource.RLIMIT_AS, 256 << 20)])
    assert re.findall("#[0-9a-f]{6}", result.stdout) == ["#000000", "#090909"], result.stderr


MILLION = 1_000_000


@pytest.mark.parametrize("file, text, command", [
    ("source/map/default.map", "a = " + "{" * MILLION, "bake source -o out"),
    ("source/map/default.map", "a = {" * MILLION, "timelapse source -o out --to 1500"),
    ("baked/world.json", "[" * MILLION, "lookup baked/world.json -o out"),
    ("baked/world.json", "[" * MILLION + "]" * MILLION, "export baked -o out/a.html"),
    ("baked/borders.json", '{"a":' * MILLION, "render baked -o out/a.png"),
    ("board/board.json", "{" * MILLION, "board board/board.json --picture out/a.png"),
    ("game.json", '{"roads":' + "[" * MILLION, "board board/board.json --state game.json --picture out/a.png"),
    ("style.toml", "a = " + "[" * MILLION, "composite baked -o out/a.png --style style.toml"),
    ("style.toml", "a = " + "{a = " * MILLION, "tiles baked -o out --style style.toml"),
    ("style.toml", "a." * MILLION + "a = 1", "render baked -o out/a.png --style style.toml"),
    ("style.toml", "[" + "a." * MILLION + "a]", "export baked -o out/a.svg --style style.toml"),
    ("table.csv", "id" + ",a" * MILLION, "parse source --join table.csv -o out/world.json"),
    ("table.csv", "kind,value,count\n" + "resource,a,1\n" * 2001, "hexboard --table table.csv -o out"),
    ("shape.txt", "#" * MILLION, "hexboard --shape shape.txt -o out"),
], ids=lambda value: value[:16])
def test_text_past_a_limit(work, file, text, command):
    put(work / file, text.encode())
    result = attempt(work, command.split())
    assert_refused(result, 1, f"{file}.*: error: ")
    assert len(result.stderr) < 1000 and outputs(work) == {}


def test_too_many_provinces(work):
    world = (work / "baked/world.json").read_text()
    put(work / "baked/world.json", world.replace('"provinces": [', '"provinces": [' + "{}," * 2 * MILLION).encode())
    assert_refused(attempt(work, ["lookup", "baked/world.json", "-o", "out"]), 1, "world.json: .*the limit is 2000000")


def test_a_text_file_past_the_limit(work):
    with open(work / "huge", "wb") as file:
        file.truncate((1 << 30) + 1)
    for command in ("lookup huge -o out", "render baked -o out/a.png --style huge", "board huge --picture out/a.png",
                    "parse source --join huge -o out/a.json", "hexboard --shape huge -o out"):
        assert_refused(attempt(work, command.split()), 1, "huge: error: .*the limit is 1073741824")


@pytest.mark.parametrize("command, limit", [
    ("render baked -o out/a.png --width 262137", "262136"),
    ("render baked -o out/a.png --width 262136", "256"),
    ("render baked -o out/a.png --scale 1e30", "scale"),
    ("tiles baked -o out --max-zoom 40", "zoom"),
    ("jfa baked/lookup.png -o out/a.png --radius 65536", "65535"),
    ("trace baked -o out/a.json --tolerance 33", "32"),
    ("export baked -o out --engine godot --max-texture 16385", "16384"),
    ("timelapse source -o out --to 1821 --every 1d", "99999"),
    ("timelapse source -o out --to 1445 --width 40000", "536870912"),
    ("hexboard -o out --rings 601", "600"),
    ("hexboard -o out --rectangle 2000x2000", "1100000"),
    ("hexboard -o out --rings 600 --hex-size 48", "32767"),
    ("board board/board.json --picture out/a.png --width 262137", "262136"),
    ("generate -o out --width 32768", "32767"),
])
def test_an_option_past_a_limit(work, command, limit):
    assert_refused(attempt(work, command.split()), 2, limit)
    assert outputs(work) == {}
