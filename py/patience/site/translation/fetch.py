"""Gets Babel for a checkout that has nothing installed."""

import subprocess
import sys
import tempfile
import tomllib
from importlib.util import find_spec
from pathlib import Path

from patience.errors import PatienceError
from patience.site.cache import cached
from patience.site.sources import source_root


def require_babel() -> None:
    """Makes `babel` importable, fetching the version that pyproject.toml pins if need be."""
    if find_spec("babel"):
        return
    project = tomllib.loads((source_root() / "pyproject.toml").read_text(encoding="utf-8"))
    [pin] = (name for name in project["build-system"]["requires"] if name.startswith("babel="))
    sys.path.append(str(cached("babel", {"pin": pin.encode()}, lambda into: _install(pin, into))))


def _install(pin: str, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        python = sys.executable
        if not find_spec("pip"):  # a new environment has one
            _run(python, "-m", "venv", scratch)
            python = f"{scratch}/{'Scripts' if sys.platform == 'win32' else 'bin'}/python"
        _run(python, "-m", "pip", "install", "--no-deps", "--target", str(folder), pin)


def _run(*command: str) -> None:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        reason = " ".join((done.stderr or done.stdout).split())[-300:]
        raise PatienceError(
            "Building the site needs Babel, which pip could not fetch. Install it (on Debian or "
            f"Ubuntu, python3-babel). {reason}"
        )
