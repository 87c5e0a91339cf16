"""The games, by id."""

from __future__ import annotations

from patience.errors import PatienceError, quoted
from patience.games.castle import Castle
from patience.games.eight_off import EightOff
from patience.games.freecell import FreeCell
from patience.games.klondike import Klondike
from patience.games.spider import Spider
from patience.rules.game import Game
from patience.rules.position import Position

__all__ = ["GAMES", "Game", "Position", "get_game"]

GAMES: dict[str, Game] = {
    game.id: game
    for game in (
        Klondike("Easy", draw_size=1),
        Klondike("Medium", draw_size=3),
        Klondike("Hard", draw_size=3, pass_limit=3),
        Castle(),
        FreeCell(),
        EightOff(),
        Spider(1),
        Spider(2),
        Spider(4),
    )
}


def get_game(game_id: str) -> Game:
    if game_id not in GAMES:
        raise PatienceError(f"There is no game {quoted(game_id)}. Games: {', '.join(GAMES)}.")
    return GAMES[game_id]
