"""A casual player of Yukon."""

from __future__ import annotations

from random import Random

from patience.rules.game import Game
from patience.solver.yukon.columns import DOWN, Rules
from patience.solver.yukon.steps import TO_HOME, Home, Step, after, steps_from

# The usual advice: turn cards up, in the deepest column first, and play home.
_TURNS_UP, _EACH_BENEATH, _GOES_HOME, _FREES_FOR_HOME = 4.0, 0.3, 1.0, 2.0
_MISJUDGEMENT = 5.0


def play_yukon(
    game: Game, rules: Rules, columns: list[bytes], home: Home, random: Random
) -> list[bytes]:
    """The columns as the player leaves them."""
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
