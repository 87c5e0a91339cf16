"""Klondike's two ways of scoring."""

from __future__ import annotations

from patience.games import Position, SiteGame
from patience.rules.notation import FOUNDATIONS, HOME, RECYCLE, WASTE, Move


def standard_points(game: SiteGame, before: Position, move: Move, after: Position) -> int:
    """What one move adds to the standard running total."""
    if move == RECYCLE:
        if game.draw_size == 1:
            return -100
        return -20 if before.pass_number >= 3 else 0
    points = 5 * (sum(before.hidden) - sum(after.hidden))
    if move.target == HOME:
        return points + 10
    if move.source in FOUNDATIONS:
        return -15
    return points + 5 * (move.source == WASTE)


def shown_score(scoring: str, running_total: int, position: Position) -> int | None:
    if scoring == "standard":
        return running_total
    return 5 * position.cards_home - 52 if scoring == "vegas" else None
