"""Rates a deal by how a simulated player fares. The solver plays no part, as it sees every card."""

from __future__ import annotations

from patience.engines.families import family_of
from patience.games import SiteGame
from patience.play.deal_list import UNRATED
from patience.rules.game import Game
from patience.rules.position import Position


def score(game: Game, position: Position) -> int:
    return family_of(game).player(game, position).score()


def rate(game: SiteGame, position: Position) -> int:
    """1 for Gentle, 2 for Tricky and 3 for Tough, if the game has thresholds."""
    if not game.rating:
        return UNRATED
    reached = score(game, position)
    return 1 + sum(reached < least for least in game.rating)
