"""The house games that a player has: their names, and which of them the picker lists."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from patience.errors import PatienceError
from patience.games import SiteGame, get_game
from patience.games.house import PREFIX, name_game

HOUSE_GAMES = "house-games"  # a kind of note, by id


def house_games(notes: Mapping[str, Any]) -> dict[SiteGame, bool]:
    """Each under the name that the player gave it, and whether it is kept.

    One that was removed stays here, as its games are still in History and Statistics.
    """
    games = {}
    for game_id, note in notes.items():
        if game_id.startswith(PREFIX) and isinstance(note, dict):
            with suppress(PatienceError):
                game = get_game(game_id)
                games[game] = note.get("kept") is True
                name_game(game, note.get("name", ""))
    return games
