"""Moves that the game makes for the player: Finish, and safe cards going home."""

from __future__ import annotations

from patience.games import Game, Position
from patience.play.attempt import Attempt
from patience.rules.notation import Move


def sweep_home(game: Game, position: Position) -> list[Move] | None:
    """A replayed line that wins by playing cards home and turning the stock, if there is one."""
    start, line = position, []
    seen: set[Position] = set()
    while not game.is_won(position):
        homeward = sorted(
            (position.cards_at(move.source)[-1], move) for move in game.home_moves(position)
        )
        moves = [move for _, move in homeward] or game.stock_moves(position)
        if not moves or game.identity(position) in seen:
            return None
        seen.add(game.identity(position))
        line.append(moves[0])
        position = game.apply_unchecked(position, moves[0])
    return line if game.is_won(game.replay(start, line)[-1]) else None


def safe_moves(game: Game, position: Position) -> list[Move]:
    """The cards that can go home, one after another, without ever losing the game."""
    line = []
    while safe := [m for m in game.home_moves(position) if game.is_safe_home(position, m.source)]:
        line.append(safe[0])
        position = game.apply_unchecked(position, safe[0])
    return line


def last_chosen_move(attempt: Attempt) -> int:
    """The index of the last move played, passing over the safe cards that followed it home."""
    game, index = attempt.game, attempt.cursor - 1
    while index and attempt.moves[index] in safe_moves(game, attempt.positions[index])[:1]:
        index -= 1
    return index
