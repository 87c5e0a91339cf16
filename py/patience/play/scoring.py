"""The ways of scoring: Klondike's two, runs of cards, and whole suits."""

from __future__ import annotations

from collections.abc import Sequence

from patience.games import SiteGame
from patience.rules.cards import KING
from patience.rules.notation import FOUNDATIONS, HOME, RECYCLE, STOCK_MOVES, WASTE, Move
from patience.rules.position import Position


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


def run_lengths(moves: Sequence[Move]) -> list[int]:
    """After each move, how many cards have been played since the last draw."""
    lengths = [0]
    for move in moves:
        lengths.append(0 if move in STOCK_MOVES else lengths[-1] + 1)
    return lengths[1:]


def runs_score(moves: Sequence[Move]) -> int:
    """The first card of a run scores 1, the second 2, and so on."""
    return sum(run_lengths(moves))


def scoring_of(game: SiteGame, chosen: str) -> str:
    """A game that lacks the chosen way is scored in its usual one."""
    if chosen == "none" or not game.scorings:
        return "none"
    return chosen if chosen in game.scorings else game.scorings[0]


def shown_score(
    scoring: str, running_total: int, position: Position, moves: Sequence[Move] = ()
) -> int | None:
    match scoring:
        case "standard":
            return running_total
        case "vegas":
            return 5 * position.cards_home - 52
        case "runs":
            return runs_score(moves)
        case "suits":
            return 500 - len(moves) + 100 * (position.cards_home // KING)
    return None
