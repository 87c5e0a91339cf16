"""What a player has seen, and the moves that show more."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from patience.rules.cards import UNKNOWN
from patience.rules.game import Game
from patience.rules.notation import STOCK, Move
from patience.rules.position import Position


def as_seen(game: Game, positions: Sequence[Position]) -> Position:
    """The last position of a game's history, with UNKNOWN for each card not yet seen.

    A start that has unknown cards says for itself which of the stock's have been seen.
    """
    last = positions[-1]
    columns = tuple(
        (UNKNOWN,) * hidden + column[hidden:]
        for column, hidden in zip(last.columns, last.hidden, strict=True)
    )
    # The unseen cards are those at the bottom of the stock, below the lowest it has been drawn.
    unseen = 0
    if last.stock and last.pass_number == 1 and not has_unknown(positions[0]):
        unseen = min(game.hidden_at(position, STOCK) for position in positions)
    stock = last.stock[: len(last.stock) - unseen] + (UNKNOWN,) * unseen
    return last._replace(columns=columns, stock=stock)


def has_unknown(position: Position) -> bool:
    return UNKNOWN in position.cards_in_play()


def has_unknown_in_view(game: Game, position: Position) -> bool:
    """Does an unknown card lie face up, where the player could name it?"""
    if position.waste and position.waste[-1] == UNKNOWN:
        return True
    if game.stock.is_face_up and position.stock and position.stock[0] == UNKNOWN:
        return True
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        if UNKNOWN in column[hidden:]:
            return True
    return UNKNOWN in position.cells


def shows_unknown(game: Game, before: Position, after: Position) -> bool:
    """Did the move between two positions show an unknown card? Every card of a draw is seen."""
    drawn = before.stock[: max(0, len(before.stock) - len(after.stock))]
    return UNKNOWN in drawn or has_unknown_in_view(game, after)


def until_shown(game: Game, seen: Position, moves: Iterable[Move]) -> list[Move]:
    """A legal line, as far as its first move that shows an unknown card."""
    line = []
    for move in moves:
        line.append(move)
        before, seen = seen, game.apply_unchecked(seen, move)
        if shows_unknown(game, before, seen):
            break
    return line


def played(game: Game, position: Position, moves: Iterable[Move]) -> Position:
    for move in moves:
        position = game.apply_unchecked(position, move)
    return position
