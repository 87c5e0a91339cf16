"""The pictures and fonts that the style sheets and pages refer to."""

from __future__ import annotations

import shutil
from pathlib import Path

from patience.site.art.courts import court_pictures
from patience.site.art.miniatures import miniatures
from patience.site.sources import source_root

__all__ = ["write_art"]

_FONTS = {
    "figtree.woff2": "@fontsource-variable/figtree/files/figtree-latin-wght-normal.woff2",
    "source-serif.woff2": "@fontsource/source-serif-4/files/source-serif-4-latin-600-normal.woff2",
}


def write_art(directory: Path, node_modules: Path) -> None:
    """Fills `directory`/assets."""
    sources, assets = source_root(), directory / "assets"
    assets.mkdir(parents=True, exist_ok=True)
    for path in (sources / "assets").glob("[!.]*"):
        shutil.copyfile(path, assets / path.name)
    for name, packaged in _FONTS.items():
        shutil.copyfile(node_modules / packaged, assets / name)
    cards_css = (sources / "css" / "cards.css").read_text(encoding="utf-8")
    for name, svg in (*court_pictures(node_modules), *miniatures(cards_css)):
        (assets / name).write_bytes(svg.encode())
