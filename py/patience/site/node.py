"""Node.js, and the npm packages that package-lock.json pins."""

import os
import shutil
import subprocess
from pathlib import Path

from patience.errors import PatienceError
from patience.site.cache import cached
from patience.site.files import write_folder
from patience.site.sources import source_root

_OLDEST_NODE = 20
_ADVICE = f"Install Node.js {_OLDEST_NODE} or newer, with npm, from https://nodejs.org."


def require_node() -> None:
    """Raises, saying what to install, unless a recent Node.js and npm are there."""
    version = _run("node", ["--version"], "Node.js does not start").strip()
    if int(version.lstrip("v").split(".")[0]) < _OLDEST_NODE:
        raise PatienceError(f"Node.js {version} is too old to build the site. {_ADVICE}")
    _find("npm")


def node_modules() -> Path:
    """The folder of npm packages, which are fetched on first use."""
    names = ("package.json", "package-lock.json")
    manifests = {name: (source_root() / name).read_bytes() for name in names}

    def install(folder: Path) -> None:
        require_node()
        write_folder(folder, manifests)
        options = ["--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
        _run("npm", ["ci", *options], "npm could not fetch the site's packages", folder)

    return cached("npm", manifests, install) / "node_modules"


def run_node(script: Path, argument: Path, failure: str) -> None:
    require_node()
    _run("node", [str(script), str(argument)], failure)


def _find(program: str) -> str:
    path = shutil.which(program)
    if path is None:
        raise PatienceError(f"Building the site needs {program}, which was not found. {_ADVICE}")
    return path


def _run(program: str, arguments: list[str], failure: str, folder: Path | None = None) -> str:
    done = subprocess.run(
        [_find(program), *arguments],
        cwd=folder,
        env={**os.environ, "TZ": "UTC"},  # the time zone would end up in Python's snapshot
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
        raise PatienceError(f"{failure}: {' | '.join(lines[-4:])[-600:]}")
    return done.stdout
