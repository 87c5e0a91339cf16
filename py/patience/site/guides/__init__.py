"""The static guide pages: one for each guides/FAMILY.toml, and an index."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from patience.errors import PatienceError
from patience.games import SiteGame
from patience.site.guides.edition import Edition, guides_folder
from patience.site.guides.pages import Guide, guide_page, index_page
from patience.site.guides.source import Table

__all__ = ["Edition", "guide_pages", "guides_folder", "read_guides"]

_LINK_TO_A_DEAL = re.compile(r' <a href="[./]+\?game=([\w-]+)&[^"]*">[^<]*</a>')
_LINK_TO_A_LESSON = re.compile(r'<p><a href="[^"]*;lesson=([\w-]+)[^"]*">[^<]*</a></p>')


def read_guides(folder: Path, games: Sequence[SiteGame]) -> dict[str, Guide]:
    """By family."""
    guides = {}
    for family in dict.fromkeys(game.family for game in games):
        with _naming(family):
            source = tomllib.loads((folder / f"{family}.toml").read_text(encoding="utf-8"))
        guides[family] = Guide([game for game in games if game.family == family], source)
    return guides


def guide_pages(
    guides: dict[str, Guide],
    screening: Table,
    edition: Edition,
    lessons: Container[tuple[str, str]] = (),
) -> dict[str, str]:
    """By path, in the language being spoken.

    `screening` is winnable.json's "games", and `lessons` has games and their ids. Figures and links
    that those lack are left out.
    """
    folder = guides_folder(edition.language)
    pages = {f"{folder}index.html": index_page(list(guides.values()), edition)}
    for family, guide in guides.items():
        with _naming(family):
            page = guide_page(guide, screening, edition)
        pages[f"{folder}{family}.html"] = _without_dead_links(page, guide, lessons)
    return pages


def _without_dead_links(page: str, guide: Guide, lessons: Container[tuple[str, str]]) -> str:
    """An example or a lesson may be from a level that the site leaves out."""
    offered = {game.id for game in guide.levels}
    page = _LINK_TO_A_DEAL.sub(lambda link: link[0] if link[1] in offered else "", page)
    return _LINK_TO_A_LESSON.sub(
        lambda link: link[0] if any((game, link[1]) in lessons for game in offered) else "", page
    )


@contextmanager
def _naming(family: str) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise PatienceError(f"guides/{family}.toml: {error} is missing or unknown.") from error
    except (OSError, tomllib.TOMLDecodeError, PatienceError) as error:
        raise PatienceError(f"guides/{family}.toml: {error}") from error
