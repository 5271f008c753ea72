"""The tutorial's game, installed as its author would, but into a folder of its own."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = ROOT / "examples/tiny-rpg"


def install(folder):
    """Returns the environment variables with which gmtools finds it."""
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    pip = [sys.executable, "-m", "pip", "install", "--quiet", *offline]
    subprocess.run([*pip, "--target", folder, EXAMPLE], check=True)
    return {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}
