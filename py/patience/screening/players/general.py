"""A simulated casual player of any game, through nothing but the game's own moves."""

from __future__ import annotations

from itertools import pairwise
from random import Random

from patience.games import Game, Position
from patience.rules.cards import Cards
from patience.rules.values.winning import Winning

_ATTEMPTS = 6
_MOVES_PER_CARD = 2
_MISJUDGEMENT = 25

# The usual advice and no more: play home, turn cards up, build, and keep the cells free.
_TASK, _STRAY, _IN_CELL = 30, 10, 10


def score(game: Game, position: Position) -> int:
    """The tasks done in every thousand, over all attempts: cards to turn up and to play out."""
    strays: dict[Cards, int] = {}
    left = sum(_attempt(game, position, strays, Random(seed)) for seed in range(_ATTEMPTS))
    return 1000 - 1000 * left // (max(1, _tasks(game, position)) * _ATTEMPTS)


def _attempt(game: Game, position: Position, strays: dict[Cards, int], random: Random) -> int:
    """Makes whichever new move looks best, and never undoes. The fewest tasks that were left."""
    visited = {game.identity(position)}
    fewest = _tasks(game, position)
    for _ in range(_MOVES_PER_CARD * len(game.deck)):
        choices = [game.apply_unchecked(position, move) for move in game.moves(position)]
        choices.sort(
            key=lambda after: _looks(game, after, strays) + _MISJUDGEMENT * random.random()
        )
        chosen = next((after for after in choices if game.identity(after) not in visited), None)
        if chosen is None or not fewest:
            break
        position = chosen
        visited.add(game.identity(position))
        fewest = min(fewest, _tasks(game, position))
    return fewest


def _tasks(game: Game, position: Position) -> int:
    if game.winning is Winning.TABLE_CLEAR:
        return sum(position.hidden) + sum(map(len, position.columns))
    return sum(position.hidden) + len(game.deck) - position.cards_home


def _looks(game: Game, position: Position, strays: dict[Cards, int]) -> int:
    """How bad a position looks, by its face-up cards alone."""
    cost = _TASK * _tasks(game, position)
    cost += _IN_CELL * (len(position.cells) - position.cells.count(None))
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        shown = column[hidden:]
        if (count := strays.get(shown)) is None:
            pairs = pairwise(shown)
            count = strays[shown] = sum(card not in game.riders[under] for under, card in pairs)
        cost += _STRAY * count
    return cost
