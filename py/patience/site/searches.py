"""Leaves out of a site the engines that none of its games uses."""

from collections.abc import Iterable
from io import BytesIO
from zipfile import ZipFile

from patience.engines.families import PARTS, Family, family_of
from patience.rules.game import Game
from patience.site.files import Files
from patience.site.imports import module_name, reached_from, shipped_sources


def with_searches_for(games: Iterable[Game], python: Files) -> Files:
    """`python` is the "game" part. Its snapshot holds no search, so only its archives change."""
    every = {family.module(part) for family in Family for part in PARTS}
    used = {name for game in games for name in _modules_for(family_of(game))}
    used |= set(_modules_for(Family.GENERAL))  # which serves any house rules
    sources = shipped_sources()
    optional = reached_from(every, sources)
    always = {module_name(path) for path in sources} - optional
    unused = optional - reached_from(always | used, sources)
    return {
        name: without(unused, content) if name.endswith(".zip") else content
        for name, content in python.items()
    }


def _modules_for(family: Family) -> list[str]:
    """In the browser, only the general adviser needs a simulated player."""
    adviser = family.module("adviser")
    player = [family.module("player")] if adviser == Family.GENERAL.module("adviser") else []
    return [family.module("search"), family.module("short"), adviser, *player]


def without(modules: set[str], archive: bytes) -> bytes:
    smaller = BytesIO()
    with ZipFile(BytesIO(archive)) as source, ZipFile(smaller, "w") as target:
        for entry in source.infolist():
            if module_name(entry.filename) not in modules:
                target.writestr(entry, source.read(entry))
    return smaller.getvalue()
