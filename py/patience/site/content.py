"""The site's own content: deals, styles, pictures and pages."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from patience.site.art import write_art
from patience.site.files import Files, read_folder
from patience.site.guides import write_guides


def data_files(root: Path) -> Files:
    return {"winnable.json": (root / "data" / "winnable.json").read_bytes()}


def style_files(root: Path, node_modules: Path) -> Files:
    art = _written_by(lambda folder: write_art(folder, node_modules))
    return read_folder(root / "css", "css/") | art


def pages(root: Path) -> Files:
    files = {name: (root / name).read_bytes() for name in ("index.html", "embed.html")}
    return files | _written_by(lambda folder: write_guides(folder, root))


def _written_by(write: Callable[[Path], None]) -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(scratch))
        return read_folder(Path(scratch))
