"""The static guide pages: one for each guides/FAMILY.toml, and an index."""

from __future__ import annotations

import json
import tomllib
from pathlib import Path

from patience.errors import PatienceError
from patience.games import GAMES
from patience.site.guides.pages import Guide, guide_page, index_page

__all__ = ["write_guides"]


def write_guides(directory: Path, source_root: Path) -> None:
    """Fills `directory`/guides. Figures that data/winnable.json lacks are left out."""
    winnable = source_root / "data" / "winnable.json"
    screening = json.loads(winnable.read_bytes())["games"] if winnable.exists() else {}
    guides, pages = [], {}
    for family in dict.fromkeys(game.family for game in GAMES.values()):
        path = source_root / "guides" / f"{family}.toml"
        levels = [game for game in GAMES.values() if game.family == family]
        try:
            guides.append(Guide(levels, tomllib.loads(path.read_text(encoding="utf-8"))))
            pages[family] = guide_page(guides[-1], screening)
        except KeyError as error:
            raise PatienceError(f"{path}: {error} is missing or unknown.") from error
        except (OSError, tomllib.TOMLDecodeError, PatienceError) as error:
            raise PatienceError(f"{path}: {error}") from error
    pages["index"] = index_page(guides)
    (directory / "guides").mkdir(parents=True, exist_ok=True)
    for name, html in pages.items():
        (directory / "guides" / f"{name}.html").write_bytes(html.encode())
