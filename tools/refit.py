"""Refits a game's search weights or rating thresholds, and prints them to be pasted in.

    python -m tools.refit weights freecell --positions 30000000
    python -m tools.refit ratings freecell --shuffles 300

Both use shuffles that are not numbered deals. docs/solver-fitting.md gives the method.
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from copy import copy
from importlib import import_module
from itertools import islice
from math import log
from random import Random
from statistics import fmean
from typing import Any, NamedTuple
from unittest.mock import patch

from patience import Game, PatienceError, Position, Solution, Verdict, solve
from patience.cli.files import read_game
from patience.engines.families import Family, family_of
from patience.engines.klondike import order_search
from patience.engines.klondike.weights import weights_for
from patience.engines.spider import columns
from patience.games.site_game import Rating
from patience.screening.rating import score

Numbers = dict[str, int]

_PAIRS, _KEPT = 5, 3  # opposite trials in a generation, and the best trials that make the next
_FIRST_STEP, _LAST_STEP = 0.35, 0.1  # as a share of each weight
_LEAST_SCALE = 12  # so that a weight can cross zero
_MOVE = 8  # a move of the line costs as much as this many positions
_SPIDER_WEIGHTS = """
    _CARD _RUN_SQUARED _ON_OTHER_SUIT _ON_BREAK _ON_FACE_DOWN _ON_TABLE _KING_ON_CARD
    _KING_ON_TABLE _EMPTY _CLEARABLE
"""


class Knobs(NamedTuple):
    """A search's weights, and the means to try others."""

    shipped: Numbers
    turned_to: Callable[[Numbers], AbstractContextManager[object]]


def knobs_of(game: Game) -> Knobs:
    family = family_of(game)
    if family is Family.SPIDER:
        shipped = {name: getattr(columns, name) for name in _SPIDER_WEIGHTS.split()}
        return Knobs(shipped, lambda numbers: patch.multiple(columns, **dict[str, Any](numbers)))
    if family is Family.KLONDIKE:
        with patch.object(order_search, "weights_for", wraps=weights_for) as asked:
            solve(game, game.deal(1), 1000)
        used = weights_for(*asked.call_args_list[0].args)
        return Knobs(
            used._asdict(),
            lambda numbers: patch.object(
                order_search, "weights_for", lambda stock: used._replace(**numbers)
            ),
        )
    module = import_module(family.module("weights"))
    key = module.style_of(game) if family is Family.GENERAL else game.tuned_as
    weights = module.TUNED.get(key) or module.UNTUNED
    return Knobs(
        weights._asdict(),
        lambda numbers: patch.dict(module.TUNED, {key: weights._replace(**numbers)}),
    )


def shuffles(game: Game, random: Random) -> Iterator[Position]:
    while True:
        yield game.dealt(random.sample(game.deck, len(game.deck)))


def effort(solutions: Sequence[Solution], limit: int) -> float:
    """The mean logarithm of the work, so that one hard shuffle does not decide everything."""
    return fmean(
        log(2 * limit if verdict is Verdict.UNKNOWN else used + _MOVE * len(moves))
        for verdict, used, moves, _ in solutions
    )


def fit_weights(game: Game, work: int, batch: int, limit: int, seed: int) -> Numbers:
    """An evolution strategy. Each generation meets new shuffles, so that none can be learnt."""
    game, random = copy(game), Random(f"weights {seed}")
    shipped, turned_to = knobs_of(game)
    centre = {name: float(value) for name, value in shipped.items()}
    hopeful = (
        position
        for position in shuffles(game, random)
        if solve(game, position, limit).verdict is not Verdict.UNWINNABLE
    )
    searched = 0
    while (done := searched / work) < 1:
        with turned_to(_rounded(centre)):
            positions = list(islice(hopeful, batch))
        step = _FIRST_STEP + done * (_LAST_STEP - _FIRST_STEP)
        tried = []
        for trial in _trials(centre, step, random):
            with turned_to(trial):
                solutions = [solve(game, position, limit) for position in positions]
            tried.append((effort(solutions, limit), trial))
            searched += sum(solution.positions for solution in solutions)
        best = sorted(tried, key=lambda pair: pair[0])[:_KEPT]
        centre = {name: fmean(trial[name] for _, trial in best) for name in centre}
        print(f"{done:4.0%}: effort {fmean(cost for cost, _ in tried):.2f}", file=sys.stderr)
    return _rounded(centre)


def fit_rating(game: Game, count: int, limit: int, seed: int) -> Rating:
    """The scores that cut the winnable shuffles most nearly into thirds."""
    won = (
        position
        for position in shuffles(game, Random(f"ratings {seed}"))
        if solve(game, position, limit).verdict is Verdict.WINNABLE
    )
    scores = sorted(score(game, position) for position in islice(won, count))

    def cut(below: float) -> int:
        return min(scores, key=lambda least: abs(scores.index(least) - below))

    gentle = cut(count * 2 / 3)  # many may tie for the top score, so the rest are halved
    return Rating(gentle, cut(scores.index(gentle) / 2))


def _trials(centre: dict[str, float], step: float, random: Random) -> Iterator[Numbers]:
    for _ in range(_PAIRS):
        change = {
            name: random.gauss(0, step * (abs(value) + _LEAST_SCALE))
            for name, value in centre.items()
        }
        for sign in (1, -1):
            yield _rounded({name: value + sign * change[name] for name, value in centre.items()})


def _rounded(numbers: dict[str, float]) -> Numbers:
    return {name: round(value) for name, value in numbers.items()}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m tools.refit", description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=("weights", "ratings"))
    parser.add_argument("game", help="an id, or a game file")
    parser.add_argument("--positions", type=int, default=30_000_000, help="in all, for weights")
    parser.add_argument("--shuffles", type=int, help="30 a generation, or 300 for ratings")
    parser.add_argument("--limit", type=int, help="positions a shuffle; 5,000, or as in screening")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    numbers = (options.positions, options.shuffles, options.limit)
    if any(number is not None and number <= 0 for number in numbers):
        parser.error("--positions, --shuffles and --limit must be more than 0")
    try:
        game = read_game(options.game)
    except PatienceError as error:
        parser.error(str(error))
    if options.what == "ratings":
        limit = options.limit or game.screen_limit
        print(f"rating = {fit_rating(game, options.shuffles or 300, limit, options.seed)}")
        return
    batch, limit = options.shuffles or 30, options.limit or 5000
    for name, value in fit_weights(game, options.positions, batch, limit, options.seed).items():
        print(f"{name}={value},")


if __name__ == "__main__":
    main()
