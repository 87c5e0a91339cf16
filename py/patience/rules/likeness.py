"""Which positions differ only by the order of piles that no rule tells apart."""

from __future__ import annotations

from collections.abc import Hashable

from patience.rules.game import Game
from patience.rules.position import Position


def likeness(game: Game, position: Position) -> Hashable:
    """Equal for two positions only if each can be won in as many moves as the other."""
    columns, hidden, home, cells, stock, waste, passes, reserve, spread, *rest = game.identity(
        position
    )
    piles = tuple(zip(columns, hidden, strict=True))
    if not (game.places or (stock and game.stock.onto_columns)):
        piles = tuple(sorted(piles))
    cells, spread = tuple(sorted(filter(None, cells))), tuple(sorted(filter(None, spread)))
    return piles, home, cells, stock, waste, passes, reserve, spread, *rest
