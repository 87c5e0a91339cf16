"""Keeps node_modules/ as package-lock.json has it. Run as a module, it then runs npm."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def development_modules() -> Path:
    """The linters and axe-core, which building the site does not wait for."""
    folder, wanted = ROOT / "node_modules", (ROOT / "package-lock.json").read_bytes()
    record = folder / ".installed.json"
    if not record.exists() or record.read_bytes() != wanted:
        _npm("ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--silent")
        record.write_bytes(wanted)
    return folder


def _npm(*arguments: str) -> None:
    if subprocess.run([shutil.which("npm") or "npm", *arguments], cwd=ROOT).returncode:
        sys.exit(f"npm {' '.join(arguments)} failed.")


if __name__ == "__main__":
    development_modules()
    if sys.argv[1:]:
        _npm(*sys.argv[1:])
