"""What the study of one game finds, and how it looks at a position."""

from __future__ import annotations

from typing import NamedTuple

from patience.engines.seen import as_seen
from patience.engines.work import Line
from patience.rules.cards import UNKNOWN
from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.notation import STOCK, Move
from patience.rules.position import Position


class Lapse(NamedTuple):
    """A decision that was not sound."""

    number: int  # of moves before it
    cost: int  # in points of chance
    principle: str  # the id of the one that it broke, if any
    better: Line  # each a sound move, if the mistake shows on the table and so makes a drill


class Study(NamedTuple):
    decisions: int  # the choices sampled in which a move of a card, or the move made, was unsound
    sound: int
    lapses: tuple[Lapse, ...]


def options_at(game: Game, position: Position, made: Move) -> list[Move]:
    """The move that was made, and one of each other kind. Few players weigh taking a card back."""
    reached = {likeness(game, at) for at in (position, game.apply_unchecked(position, made))}
    options = [made]
    for move in game.moves(position):
        key = likeness(game, game.apply_unchecked(position, move))
        if key not in reached and move.source not in game.foundations:
            reached.add(key)
            options.append(move)
    return options


def at_first_sight(game: Game, position: Position) -> Position:
    """As it looks to someone who has not played up to it, and so remembers no card of the stock."""
    seen, unseen = as_seen(game, [position]), game.hidden_at(position, STOCK)
    stock = position.stock[: len(position.stock) - unseen] + (UNKNOWN,) * unseen
    return seen._replace(stock=stock, waste=(UNKNOWN,) * len(seen.waste[:-1]) + seen.waste[-1:])
