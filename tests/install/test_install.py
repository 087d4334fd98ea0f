"""Install the kit in a new environment, away from the checkout, and run the lessons there."""

import os
import shutil
import subprocess
import sys
import zipfile

from plain import ROOT


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


def test_the_wheel_and_a_git_url_bring_the_whole_kit(tmp_path):
    checkout = tmp_path / "checkout"
    run("git", "clone", "--quiet", ROOT, checkout, cwd=tmp_path)
    (checkout / "data/mine/personal.txt").write_text("1364")
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = [scripts / "python", "-m", "pip", "--quiet"]
    run(*pip, "wheel", "--no-deps", checkout, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if "personal" in name]
    shutil.rmtree(checkout, ignore_errors=True)

    run(*pip, "install", wheel, cwd=tmp_path)
    run(scripts / "gridlib", "init", "from_wheel", cwd=tmp_path)
    run(scripts / "jupyter-lab", "--version", cwd=tmp_path)
    run(
        scripts / "pytest",
        "-q",
        "--nbval",
        "--nbval-current-env",
        cwd=tmp_path / "from_wheel/notebooks",
    )

    run(*pip, "install", "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}", cwd=tmp_path)
    run(scripts / "gridlib", "init", "from_git", cwd=tmp_path)
    for pattern in ("notebooks/0*.ipynb", "data/*.txt", "docs/*.md"):
        places = (ROOT, tmp_path / "from_wheel", tmp_path / "from_git")
        kit, *copies = (sorted(path.name for path in place.glob(pattern)) for place in places)
        assert kit and copies == [[name for name in kit if name not in ("labs.md", "key.md")]] * 2
    run(scripts / "gridlib", "course", "course", cwd=tmp_path)
    assert all((tmp_path / "course/teacher" / name).exists() for name in ("labs.md", "key.md"))

    # An installed copy must not hide a clone's own gridlib from the clone's tests.
    run("git", "clone", "--quiet", ROOT, "clone", cwd=tmp_path)
    run(scripts / "pytest", "-qq", "--nbval", "--collect-only", cwd=tmp_path / "clone")
