"""A simulated player of Yukon."""

from __future__ import annotations

from random import Random

from patience.engines.work import Work
from patience.engines.yukon.board import (
    DOWN,
    TO_HOME,
    Home,
    Step,
    after,
    laid_out,
    rules_of,
    steps_from,
)
from patience.rules.game import Game
from patience.rules.position import Position

# The usual advice: turn cards up, in the deepest column first, and play home.
_TURNS_UP, _EACH_BENEATH, _GOES_HOME, _FREES_FOR_HOME = 4.0, 0.3, 1.0, 2.0
_MISJUDGEMENT = 5.0

_ATTEMPTS = 16
_QUICK_GAME = 20  # a whole game costs about as much as this many moves of the rules


class Player:
    def __init__(self, game: Game, start: Position) -> None:
        self._game = game
        self._start = start

    def score(self) -> int:
        """The tasks done in every thousand, over all attempts: cards to turn up and play home."""
        random = Random(0)
        left = sum(_tasks(_play(self._game, self._start, random)) for _ in range(_ATTEMPTS))
        return 1000 - 1000 * left // (max(1, _tasks(laid_out(self._start))) * _ATTEMPTS)

    def play_out(self, world: Position, random: Random) -> Work[tuple[int, int]]:
        yield
        left = b"".join(_play(self._game, world, random))
        return bool(left) + sum(card >= DOWN for card in left), _QUICK_GAME


def _play(game: Game, start: Position, random: Random) -> list[bytes]:
    """The columns as the player leaves them."""
    rules = rules_of(game)
    columns, home = laid_out(start), Home(rules, start.foundations)
    while True:
        best: Step | None = None
        best_appeal = 0.0
        for step in steps_from(rules, columns, home):
            source, staying, target = step
            card, under = columns[source][staying], columns[source][staying - 1] if staying else -1
            appeal = _MISJUDGEMENT * random.random()
            if under >= DOWN:
                appeal += _TURNS_UP + _EACH_BENEATH * staying
            elif under in home.playable:
                appeal += _FREES_FOR_HOME
            if target == TO_HOME:
                appeal += _GOES_HOME
            elif 0 <= under < DOWN and card in rules.riders[under] and under not in home.playable:
                continue  # from one twin to the other, for nothing
            if appeal >= best_appeal:
                best, best_appeal = step, appeal
        if best is None:
            return columns
        source, staying, _ = best
        freed = columns[source][staying - 1 : staying]
        columns, home = after(game, columns, home, best)
        if freed and freed[0] in home.playable and columns[source][-1:] == freed:
            columns, home = after(game, columns, home, (source, len(columns[source]) - 1, TO_HOME))


def _tasks(columns: list[bytes]) -> int:
    return sum(2 if card >= DOWN else 1 for column in columns for card in column)
