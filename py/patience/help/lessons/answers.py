"""How far a player's moves have followed an exercise's answers, and which moves are wrong."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from patience.help.claims import Line
from patience.help.lessons.aims import way_home_from_stock
from patience.help.lessons.exercise import Exercise
from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.notation import HOME, STOCK_MOVES, Move
from patience.rules.position import Position


class Progress(NamedTuple):
    step: int  # how many moves have gone as they should
    rest: Line  # what is still to be played from there


def progress(exercise: Exercise, played: Sequence[Position]) -> Progress:
    """Along whichever answer the positions follow furthest."""
    game = exercise.game
    line = max(exercise.answers, key=lambda line: steps_along(game, played, line))
    step = steps_along(game, played, line)
    if exercise.lesson == "next-pass" and exercise.is_scripted:
        # There are many ways to the wanted card, and any play is right that leaves one.
        for later in range(len(played) - 1, step, -1):
            if (rest := way_home_from_stock(game, played[later], exercise.cards[0])) is not None:
                return Progress(later, rest)
    position, moves = played[step], []
    for usual, goal in zip(line[step:], game.replay(played[0], line)[step + 1 :], strict=True):
        moves.append(_move_to(game, position, goal, usual))
        position = game.apply_unchecked(position, moves[-1])
    return Progress(step, tuple(moves))


def steps_along(game: Game, played: Sequence[Position], line: Line) -> int:
    """Which of two empty columns or cells a card went to makes no difference."""
    pairs = zip(played, game.replay(played[0], line), strict=False)
    same = [likeness(game, one) == likeness(game, other) for one, other in pairs]
    return [*same, False].index(False) - 1


def _move_to(game: Game, position: Position, goal: Position, usual: Move) -> Move:
    moves = sorted(game.moves(position), key=lambda move: move != usual)
    wanted = likeness(game, goal)
    return next(m for m in moves if likeness(game, game.apply_unchecked(position, m)) == wanted)


def wrong_first_moves(exercise: Exercise, start: Position) -> list[Move]:
    """One of each kind, the most tempting first: home, then onto a card, then anywhere."""
    game = exercise.game
    firsts = (game.apply_unchecked(start, line[0]) for line in exercise.answers)
    reached, moves = {likeness(game, position) for position in (start, *firsts)}, []
    for move in game.moves(start):
        key = likeness(game, game.apply_unchecked(start, move))
        if move not in STOCK_MOVES and key not in reached:
            reached.add(key)
            moves.append(move)
    return sorted(
        moves,
        key=lambda move: (
            move.source in game.foundations,
            move.target != HOME,
            move.target == HOME or not start.cards_at(move.target),
        ),
    )
