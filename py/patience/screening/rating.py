"""Rates a deal by how a simulated player fares. The solver plays no part, as it sees every card."""

from __future__ import annotations

from patience.games import Game, Position, SiteGame
from patience.screening.players import clearing, general, klondike, open_games, spider, yukon
from patience.solver.recognition import Shape, shape_of

_PLAYERS = {
    Shape.OPEN: open_games.score,
    Shape.KLONDIKE: klondike.score,
    Shape.SPIDER: spider.score,
    Shape.YUKON: yukon.score,
    Shape.NEXT_RANK: clearing.next_rank_score,
    Shape.PAIRS: clearing.pairs_score,
}


def score(game: Game, position: Position) -> int:
    return _PLAYERS.get(shape_of(game), general.score)(game, position)


def rate(game: SiteGame, position: Position) -> int:
    """1 for Gentle, 2 for Tricky and 3 for Tough."""
    reached = score(game, position)
    return 1 + sum(reached < least for least in game.rating)
