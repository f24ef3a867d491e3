"""A second build of everything, so pytest runs this file only when it is named. scripts/slow-checks.sh does that."""
import os
import shutil

from support import ROOT, run
from test_install import assert_bakes_its_sample, assert_recolors


def test_clang_builds_a_clone_through_fetchcontent_and_it_works_with_the_checkout_gone(baked, tmp_path):
    """One build serves all of these. It also compares the two compilers' bytes."""
    origin, build = tmp_path / "origin", tmp_path / "build"
    # A repository of the working tree, so that changes count before they are committed.
    run("git", "init", "-q", "--bare", "-b", "main", origin)
    git = ["git", f"--git-dir={origin}", f"--work-tree={ROOT}", "-c", "user.name=test", "-c", "user.email=",
           "-c", "commit.gpgsign=false"]
    run(*git, "add", "-A", cwd=ROOT)
    run(*git, "commit", "-qm", "Everything", cwd=ROOT)
    run("cmake", "-S", ROOT / "samples/library", "-B", build, "-G", "Ninja", f"-DMAPBAKE_REPOSITORY={origin.as_uri()}",
        "-DCMAKE_CXX_COMPILER=clang++", *(f"-DMAPBAKE_{name}=ON" for name in ("TOOLS", "INSTALL", "WERROR")))
    run("cmake", "--build", build, "--parallel", os.cpu_count())
    run("cmake", "--install", build, "--prefix", tmp_path / "prefix")
    shutil.move(build / "recolor", tmp_path)
    shutil.rmtree(build)
    shutil.rmtree(origin)
    assert_recolors(tmp_path / "recolor", baked, tmp_path)
    assert_bakes_its_sample(tmp_path / "prefix", baked, tmp_path / "elsewhere")
