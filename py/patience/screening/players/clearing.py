"""Scores the deals of games that are won by clearing the table, by how a casual player fares.

A score is the cards cleared in every thousand, over all attempts.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from patience.advice.casual.clearing import play_next_rank, play_pairs
from patience.games import Game, Position
from patience.solver.clearing import Table

_ATTEMPTS = 24

_Attempt = Callable[[Game, Position, Table, Random], int]  # gives the set of cards left


def next_rank_score(game: Game, position: Position) -> int:
    return _score(play_next_rank, game, position)


def pairs_score(game: Game, position: Position) -> int:
    return _score(play_pairs, game, position)


def _score(attempt: _Attempt, game: Game, position: Position) -> int:
    table, random = Table(game, position), Random(0)
    left = sum(attempt(game, position, table, random).bit_count() for _ in range(_ATTEMPTS))
    return 1000 - 1000 * left // (max(1, len(table.cards)) * _ATTEMPTS)
