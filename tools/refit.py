"""Fits a search's weights or a game's rating thresholds, and prints them to be pasted in.

    python -m tools.refit weights freecell
    python -m tools.refit ratings freecell --shuffles 300

Both use shuffles that are not numbered deals. docs/contributing/solver-fitting.md gives the method.
"""

from __future__ import annotations

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from importlib import import_module
from itertools import cycle, islice, product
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
from tools.plain_weights import PLAIN

Numbers = dict[str, int]

_SPREAD = 0.2  # of a trial's changes, as a share of each weight and its size
_FIRST_RATE, _LAST_RATE = 0.05, 0.01  # how much of a change is kept, for each unit of effort saved
_MOST_SAVED = 1.5  # so that one lucky trial counts for little
_TRIALS = 4  # on one shuffle, while they tell the weights apart...
_TELLING = 0.15  # ...by this much effort
_SETTLED = 0.6  # of the run; the result is the mean of the weights from there on
_SETTING_UP = 50  # positions that a search is charged for starting


class Plan(NamedTuple):
    """How weights are fitted. The same plan gives the same weights on any machine."""

    positions: int = 6_000_000  # in all
    limit: int = 3000  # for each search
    move: int = 6  # a move of the line costs as much as this many positions
    seed: int = 1


class Knobs(NamedTuple):
    """A search's weights, and the means to try others."""

    shipped: Numbers
    turned_to: Callable[[Numbers], AbstractContextManager[object]]


def knobs_of(game: Game) -> Knobs:
    family = family_of(game)
    if family is Family.SPIDER:
        shipped = {name: getattr(columns, name) for name in PLAIN[family]}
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
    search = import_module(family.module("search"))
    weights = search.weights_for(game)
    return Knobs(
        weights._asdict(),
        lambda numbers: patch.object(search, "weights_for", lambda _: weights._replace(**numbers)),
    )


def plain_weights(game: Game) -> Numbers:
    return {name: value for name, (value, _) in PLAIN[family_of(game)].items()}


def shuffles(game: Game, random: Random) -> Iterator[Position]:
    while True:
        yield game.dealt(random.sample(game.deck, len(game.deck)))


def effort(solution: Solution, plan: Plan) -> float:
    """The logarithm of the work, so that one hard shuffle does not decide everything."""
    if solution.verdict is not Verdict.WINNABLE:
        return log(3 * plan.limit)
    return log(solution.positions + plan.move * len(solution.moves))


def fit_weights(games: Sequence[Game], start: Numbers, plan: Plan) -> Numbers:
    """Tries a random change and its opposite on one shuffle, and leans towards the better."""
    work, limit, _, seed = plan
    random, turned_to = Random(f"weights {seed}"), knobs_of(games[0]).turned_to
    sizes = {name: size for name, (_, size) in PLAIN[family_of(games[0])].items()}
    centre = {name: float(value) for name, value in start.items()}
    settled, searched = [], 0
    for game in cycle(games):
        position, done = next(shuffles(game, random)), searched / work
        rate = _FIRST_RATE + done * (_LAST_RATE - _FIRST_RATE)
        for _ in range(_TRIALS):
            change = {n: random.gauss(0, _SPREAD * (abs(centre[n]) + sizes[n])) for n in centre}
            efforts = []
            for sign in (1, -1):
                with turned_to({n: round(centre[n] + sign * change[n]) for n in centre}):
                    solution = solve(game, position, limit)
                searched += solution.positions + _SETTING_UP
                efforts.append(effort(solution, plan))
                if solution.verdict is Verdict.UNWINNABLE:
                    break
            saved = max(-_MOST_SAVED, min(_MOST_SAVED, efforts[-1] - efforts[0]))
            centre = {n: centre[n] + rate * saved * change[n] for n in centre}
            if abs(saved) < _TELLING:
                break
        if searched >= _SETTLED * work:
            settled.append(centre)
        if searched >= work:
            break
    return {name: round(fmean(each[name] for each in settled)) for name in centre}


def strength(game: Game, numbers: Numbers, count: int, limit: int) -> str:
    """How the weights do on shuffles that no fit meets, the same ones each time."""
    with knobs_of(game).turned_to(numbers):
        positions = islice(shuffles(game, Random("strength")), count)
        solutions = [solve(game, position, limit) for position in positions]
    lines = [len(solution.moves) for solution in solutions if solution.moves]
    searched = sum(solution.positions for solution in solutions)
    return (
        f"{len(lines)} of {count} won, {searched // max(1, len(lines)):,} positions a win, "
        f"{fmean(lines or [0]):.0f} moves a line"
    )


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


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(prog="python -m tools.refit", description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=("weights", "ratings"))
    parser.add_argument("games", nargs="+", metavar="game", help="an id, or a game file")
    parser.add_argument("--start", choices=("plain", "shipped"), default="plain")
    usual = Plan()
    parser.add_argument("--positions", type=int, default=usual.positions, help="in all")
    parser.add_argument("--move", type=int, default=usual.move, help="its cost, in positions")
    parser.add_argument("--shuffles", type=int, default=300, help="to check weights on, or to rate")
    parser.add_argument("--limit", type=int, help="positions a shuffle; 3,000, or as in screening")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    numbers = (options.positions, options.move, options.shuffles, options.limit)
    if any(number is not None and number <= 0 for number in numbers):
        parser.error("--positions, --move, --shuffles and --limit must be more than 0")
    try:
        games = [read_game(name) for name in options.games]
    except PatienceError as error:
        parser.error(str(error))
    if options.what == "ratings":
        for game in games:
            limit = options.limit or game.screen_limit
            print(f"rating = {fit_rating(game, options.shuffles, limit, options.seed)}")
        return
    if len(set(map(family_of, games))) > 1:
        parser.error("games that are fitted together must use the same search")
    limit = options.limit or usual.limit
    plan = Plan(options.positions, limit, options.move, options.seed)
    sets = {"plain": plain_weights(games[0]), "shipped": knobs_of(games[0]).shipped}
    sets["fitted"] = fit_weights(games, sets[options.start], plan)
    for name, value in sets["fitted"].items():
        print(f"{name}={value},")
    for game, (label, weights) in product(games, sets.items()):
        print(
            f"{game.name}, {label}: {strength(game, weights, options.shuffles, limit)}",
            file=sys.stderr,
        )


if __name__ == "__main__":
    main()
