"""Fits a game's calibration, and prints it to be pasted in.

docs/contributing/adviser.md gives the method.

python -m tools.calibrate golf --shuffles 1000
"""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import islice
from math import exp
from operator import mul
from random import Random

from patience import Game, PatienceError, get_game
from patience.engines.advice import Aim
from patience.engines.general.adviser import evidence
from patience.engines.seen import as_seen, has_unknown
from patience.screening.fair_play import play_fairly
from tools.refit import shuffles

Example = tuple[tuple[float, ...], bool]  # what was known with a piece of advice, and the result

_ROUNDS = 100
_LEAST_SLOPE = 0.2  # of the second weight: a better result must mean a better chance
_CAUTION = 1.0  # pulls the weights towards zero, which matters only with few games


def examples(game: Game, count: int, seed: int) -> Iterator[Example]:
    """The adviser's choices do not depend on its calibration, so one round of games is enough."""
    game = copy(game)
    game.tuned_as = ""
    for start in islice(shuffles(game, Random(f"calibration {seed}")), count):
        positions, given = [start], list(play_fairly(game, start))
        for advice in given[:-1]:
            if has_unknown(seen := as_seen(game, positions)) and advice.chance < 1:
                yield evidence(seen, advice.chance), given[-1].aim is Aim.WIN
            positions += game.replay(positions[-1], advice.moves)[1:]


def fit(known: Sequence[Example]) -> tuple[float, ...]:
    """Logistic regression, by Newton's method on one weight at a time."""
    weights = [0.0] * len(known[0][0])
    for _ in range(_ROUNDS):
        for index, weight in enumerate(weights):
            slope, curve = _CAUTION * weight, _CAUTION
            for terms, is_won in known:
                chance = 1 / (1 + exp(-sum(map(mul, weights, terms))))
                slope += (chance - is_won) * terms[index]
                curve += chance * (1 - chance) * terms[index] ** 2
            weights[index] -= slope / curve
            weights[1] = max(weights[1], _LEAST_SLOPE)
    return tuple(round(weight, 2) for weight in weights)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m tools.calibrate", description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("--shuffles", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    try:
        game = get_game(options.game)
    except PatienceError as error:
        parser.error(str(error))
    if not (known := list(examples(game, max(0, options.shuffles), options.seed))):
        parser.error("no advice was given with a card unseen, so there is nothing to fit")
    print(f'"{game.tuned_as}": {fit(known)},')


if __name__ == "__main__":
    main()
