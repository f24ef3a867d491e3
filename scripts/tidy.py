"""tidy.py BUILD [TEXT...]: runs clang-tidy on the units of a build folder, or on those whose path has one of the texts.

A unit is skipped if it passed before, in any clone, with the same clang-tidy, settings, flags and included files.
"""
import functools
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(sys.argv[1]).resolve()
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mapbake-tidy"
TIDY = ["clang-tidy", "-p", str(BUILD), f"--config-file={ROOT / '.clang-tidy'}", "--quiet",
        "--extra-arg=-Wno-unknown-warning-option", "--extra-arg=-Wno-unused-command-line-argument"]


def digest(data: bytes) -> str:
    """The same wherever the checkout and the build folder are."""
    return hashlib.sha256(data.replace(bytes(BUILD), b"BUILD").replace(bytes(ROOT), b"ROOT")).hexdigest()


@functools.cache
def file_digest(path: Path) -> str:
    return digest(path.read_bytes())


def included_files(entry: dict[str, str]) -> list[Path]:
    words = shlex.split(entry["command"])
    del words[words.index("-o"):words.index("-o") + 2]
    rule = subprocess.check_output([*words, "-M"], cwd=entry["directory"], text=True)
    return [Path(entry["directory"], name) for name in shlex.split(rule.replace("\\\n", " "))[1:]]


def passes(unit: str, entries: list[dict[str, str]], setup: list[str]) -> bool:
    # Whole files, since preprocessing would lose the comments and macros that some checks read.
    basis = setup + [entry["command"] for entry in entries]
    basis += [f"{path} {file_digest(path)}" for entry in entries for path in included_files(entry)]
    mark = PASSED / digest("\n".join(basis).encode())
    if not mark.exists():
        result = subprocess.run([*TIDY, unit], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if result.returncode != 0:
            print(result.stdout, flush=True)
            return False
        mark.touch()
    return True


def main() -> int:
    units: dict[str, list[dict[str, str]]] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        is_wanted = any(text in entry["file"] for text in sys.argv[2:] or [""])
        is_generated = entry["file"].endswith("kernel_sources.cpp")
        if is_wanted and not is_generated:
            units.setdefault(entry["file"], []).append(entry)
    version = subprocess.check_output(["clang-tidy", "--version"], text=True)
    setup = [*TIDY, *(line for line in version.splitlines() if "version" in line), file_digest(ROOT / ".clang-tidy")]
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda unit: passes(unit, units[unit], setup), units))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
