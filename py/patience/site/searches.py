"""Leaves out of a site the searches and advisers that none of its games uses."""

from collections.abc import Iterable
from io import BytesIO
from zipfile import ZipFile

from patience.advice.adviser import models_of
from patience.games import EVERY_GAME, Game
from patience.site.files import Files
from patience.site.imports import module_name, reached_from, shipped_sources
from patience.solver.recognition import shape_of


def with_searches_for(games: Iterable[Game], python: Files) -> Files:
    """`python` is the "game" part. Its snapshot holds no search, so only its archives change."""
    used, every = _models(games), _models(EVERY_GAME.values())
    if used == every:
        return python
    sources = shipped_sources()
    optional = reached_from(every, sources)
    always = {module_name(path) for path in sources} - optional
    unused = optional - reached_from(always | used, sources)
    return {
        name: _without(unused, content) if name.endswith(".zip") else content
        for name, content in python.items()
    }


def _models(games: Iterable[Game]) -> set[str]:
    return {name for game in games for name in (shape_of(game).value, *models_of(game))}


def _without(modules: set[str], archive: bytes) -> bytes:
    smaller = BytesIO()
    with ZipFile(BytesIO(archive)) as source, ZipFile(smaller, "w") as target:
        for entry in source.infolist():
            if module_name(entry.filename) not in modules:
                target.writestr(entry, source.read(entry))
    return smaller.getvalue()
