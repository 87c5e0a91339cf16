"""Game files, which are TOML. The browser has no parser, and is sent only `SHIPPED`."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from patience.errors import PatienceError
from patience.games.house import PREFIX
from patience.games.keys import LONGEST_NAME, levels_from, slug
from patience.games.site_game import SiteGame
from patience.rules.rule_table import Keys
from patience.text_files import decoded

MAX_GAME_BYTES = 64 * 1024
_TOO_LONG = "The game file is over 64 KB, far more than any rules need."

_PAGES = ("index", "embed", "guides", "solver", "static", "data", "pages", "words", "previews")
# In the order of the picker.
_FAMILIES = """klondike spider freecell castle pyramid tripeaks golf yukon bakers-game eight-off
seahaven citadel streets-and-alleys forty-thieves canfield scorpion"""


def parse_game(text: str) -> SiteGame:
    """The game that a game file describes. Raises PatienceError, naming the key at fault."""
    return levels_from(keys_in(text))[0]


def read_levels(path: str | Path) -> list[SiteGame]:
    """The games in a file, whose name is their family's id."""
    try:
        with open(path, "rb") as file:
            content = file.read(MAX_GAME_BYTES + 1)
        if len(content) > MAX_GAME_BYTES:
            raise PatienceError(_TOO_LONG)
        return _as_own(keys_in(decoded(content)), slug(Path(path).stem)[:LONGEST_NAME].strip("-"))
    except OSError as error:
        raise PatienceError(f"Cannot read {str(path)!r}: {error.strerror}.") from error
    except PatienceError as error:
        raise PatienceError(f"{Path(path).name}: {error}") from None


def _as_own(keys: Keys, family: str) -> list[SiteGame]:
    """An id that is taken gets a prefix, or its saves and deals would pass for another game's."""
    shipped = [game for name in SHIPPED for game in levels_from(SHIPPED[name], name)]
    taken = {*SHIPPED, *(game.id for game in shipped), *_PAGES}

    def free(name: str) -> str:
        return f"own-{name}" if name in taken or name.startswith(PREFIX) else name

    levels = levels_from(keys, family)
    if [(game.id, game.rules) for game in levels] == [
        (game.id, game.rules) for game in shipped if game.family == family
    ]:
        return levels
    for game in levels:
        game.id, game.family = free(game.id), free(family)
        game.site_keys = {**game.site_keys, "site.id": game.id}
    return levels


def keys_in(text: str) -> Keys:
    """A game file's values, by their whole keys."""
    if len(text.encode(errors="replace")) > MAX_GAME_BYTES:
        raise PatienceError(_TOO_LONG)
    try:
        return dict(_flat(tomllib.loads("\n".join(text.lstrip("\ufeff").splitlines()))))
    except ValueError as error:
        raise PatienceError(f"The game file is not TOML: {error}.") from None
    except RecursionError:
        raise PatienceError("The game file is nested too deeply.") from None


def _flat(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


SHIPPED = {
    family: keys_in(Path(__file__).with_name(f"{family}.toml").read_text("utf-8"))
    for family in _FAMILIES.split()
}
