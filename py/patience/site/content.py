"""The site's own content: deals, styles, pictures and pages."""

import json
import tempfile
from importlib.util import find_spec
from pathlib import Path

from patience.games import GAMES
from patience.screening.proofs import read_proofs
from patience.site.cache import cached
from patience.site.files import Files, read_folder
from patience.site.sources import PACKAGE


def data_files(root: Path) -> Files:
    """The winnable list, and the lines of games that are too slow to solve in a browser."""
    files = {"winnable.json": (root / "data" / "winnable.json").read_bytes()}
    for game in GAMES.values():
        if getattr(game, "ships_lines", False):
            lines = {proof.deal: proof.line for proof in read_proofs(root / "data", game.id).proofs}
            files[f"lines/{game.id}.json"] = json.dumps(lines, separators=(",", ":")).encode()
    return files


def style_files(root: Path, node_modules: Path) -> Files:
    try:
        from patience.art import write_art
    except ImportError:
        return read_folder(root / "css", "css/")

    inputs = read_folder(PACKAGE / "art", "art/") | read_folder(root / "assets", "assets/")
    inputs["packages"] = (root / "package-lock.json").read_bytes()
    art = cached("art", inputs, lambda folder: write_art(folder, node_modules))
    return read_folder(root / "css", "css/") | read_folder(art)


def pages(root: Path) -> Files:
    files = {name: (root / name).read_bytes() for name in ("index.html", "embed.html")}
    if not find_spec("patience.guides"):
        return files
    try:
        from patience.guides import write_guides
    except ImportError:
        return files
    with tempfile.TemporaryDirectory() as scratch:
        write_guides(Path(scratch), root)
        return files | read_folder(Path(scratch))
