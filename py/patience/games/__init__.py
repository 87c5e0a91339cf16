"""The games, by id. Each TOML file here is one, with its levels."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from patience.errors import PatienceError, quoted
from patience.games.files import SHIPPED
from patience.games.house import PREFIX, house_game
from patience.games.keys import game_from, levels_from
from patience.games.site_game import SiteGame
from patience.words import listed, say

__all__ = [
    "EVERY_GAME",
    "GAMES",
    "SiteGame",
    "add_games",
    "game_in",
    "get_game",
    "offer_only",
    "stored_game",
]

# A site may offer fewer games than its players have stored, and those records must stay readable.
EVERY_GAME: dict[str, SiteGame] = {
    game.id: game
    for family, keys in SHIPPED.items()
    for game in levels_from(keys, family, is_shipped=True)
}
GAMES = dict(EVERY_GAME)  # those on offer; the first opens by default


@lru_cache(maxsize=32)
def game_in(text: str) -> SiteGame:
    """The game whose `text` this is. The same one comes back, as engines keep tables for it."""
    keys = json.loads(text)
    known = EVERY_GAME.get(keys["site.id"])
    return known if known and known.text == text else game_from(keys)


def offer_only(game_ids: Iterable[str]) -> None:
    """Narrows GAMES to a site's own, in that order, but with a family's levels together."""
    games = [stored_game(game_id) for game_id in game_ids]
    families = [game.family for game in games]
    GAMES.clear()
    GAMES.update((game.id, game) for game in sorted(games, key=lambda g: families.index(g.family)))


def add_games(texts: Mapping[str, str]) -> None:
    """A site's own game files, as the `text` of each level, with its family."""
    for text, family in texts.items():
        game = game_from(json.loads(text), family)
        EVERY_GAME[game.id] = game


@cache
def _house_game(game_id: str) -> SiteGame:
    shipped = (game for game in EVERY_GAME.values() if game.is_shipped)
    return house_game(game_id, shipped, GAMES)


def get_game(game_id: str) -> SiteGame:
    """One on offer, or the house rules that the id spells."""
    if game_id.startswith(PREFIX):
        return _house_game(game_id)
    if game_id not in GAMES:
        raise PatienceError(
            say("There is no game {name}. Games: {ids}.", name=quoted(game_id), ids=listed(GAMES))
        )
    return GAMES[game_id]


def stored_game(game_id: str) -> SiteGame:
    """As `get_game`, but also one that this site leaves out."""
    return EVERY_GAME.get(game_id) or get_game(game_id)
