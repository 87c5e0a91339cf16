"""Scores a deal of Yukon by how a casual player fares."""

from __future__ import annotations

from random import Random

from patience.advice.casual.yukon import play_yukon
from patience.games import Game, Position
from patience.solver.yukon.columns import DOWN, laid_out, rules_of
from patience.solver.yukon.steps import Home

_ATTEMPTS = 16


def score(game: Game, position: Position) -> int:
    """The tasks done in every thousand, over all attempts: cards to turn up and to play home."""
    rules, columns, random = rules_of(game), laid_out(position), Random(0)
    home = Home(rules, position.foundations)
    left = sum(_tasks(play_yukon(game, rules, columns, home, random)) for _ in range(_ATTEMPTS))
    return 1000 - 1000 * left // (max(1, _tasks(columns)) * _ATTEMPTS)


def _tasks(columns: list[bytes]) -> int:
    return sum(2 if card >= DOWN else 1 for column in columns for card in column)
