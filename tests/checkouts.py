"""Copies of the project, for tests that build from changed sources."""

import os
import shutil
import subprocess
import sys

from patience.site.cache import cache_folder
from patience.site.sources import source_root

_NEEDED = (
    "assets",
    "css",
    "data",
    "guides",
    "js",
    "locale",
    "previews",
    "py",
    "templates",
    "tools",
)


def copy_checkout(folder):
    root = source_root()
    for name in filter(lambda name: (root / name).exists(), _NEEDED):
        shutil.copytree(root / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for path in root.iterdir():
        if path.is_file() and path.name != ".git":
            shutil.copy(path, folder)
    return folder


def append(path, text):
    path.write_text(path.read_text(encoding="utf-8") + text, encoding="utf-8")


def build_from(checkout, directory):
    """Runs the copy's own `patience build`, with our cache so that only changes take time."""
    environment = {"PYTHONPATH": str(checkout / "py"), "PATIENCE_CACHE": str(cache_folder())}
    command = [sys.executable, "-m", "patience", "build", str(directory)]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
