"""Which positions differ only by the order of piles that no rule tells apart."""

from __future__ import annotations

from collections.abc import Hashable

from patience.rules.game import Game
from patience.rules.position import Position
from patience.rules.values.stock import DealtStock


def likeness(game: Game, position: Position) -> Hashable:
    """Equal for two positions only if each can be won in as many moves as the other."""
    columns, hidden, foundations, cells, stock, waste, pass_number = game.identity(position)
    piles = tuple(zip(columns, hidden, strict=True))
    if not (game.places or (stock and isinstance(game.stock, DealtStock))):
        piles = tuple(sorted(piles))
    return piles, foundations, tuple(sorted(filter(None, cells))), stock, waste, pass_number
