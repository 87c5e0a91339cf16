"""How often a review can say why a move lost, and how soon it has its verdict."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator
from random import Random
from statistics import median

from bench.markdown import print_table
from patience import GAMES, Game, Move, Position, Verdict, solve
from patience.coach.reasons import Cause, why_lost
from patience.solver.pausing import run_to_end

GAMES_LOST = (200, 20)  # in a full run and in a quick one
_FIRST_DEAL = 100_001  # above every list
_LIMIT = 3_000
_WHIM = 0.3  # how often the player leaves the proved line


def losing_moves(game: Game, count: int) -> Iterator[tuple[Position, Move]]:
    """From winnable deals, played along a proved line but for a random move now and then."""
    random, deal = Random(game.id), _FIRST_DEAL
    while count:
        position, deal = game.deal(deal), deal + 1
        line = list(solve(game, position, _LIMIT).moves)
        while line:
            move = line.pop(0)
            if random.random() < _WHIM:
                move = random.choice(sorted(game.legal_moves(position)))
                solution = solve(game, game.apply(position, move), _LIMIT)
                line = list(solution.moves)
                if solution.verdict is Verdict.UNWINNABLE:
                    count -= 1
                    yield position, move
            position = game.apply(position, move)


def run(quick: bool) -> None:
    game, count = GAMES["castle"], GAMES_LOST[quick]
    causes: Counter[Cause] = Counter()
    seconds = []
    for before, move in losing_moves(game, count):
        started = time.process_time()
        causes[run_to_end(why_lost(game, before, move)).cause] += 1
        seconds.append(time.process_time() - started)
    rows = [[cause.name.lower().replace("_", " "), found] for cause, found in causes.most_common()]
    explained = 1 - causes[Cause.NONE_PROVED] / count
    title = f"Reasons in {count} lost games of {game.name}: {explained:.0%} have one"
    print_table(title, ["reason", "games"], rows)
    print(f"Median CPU time: {median(seconds) * 1000:.0f} ms; longest {max(seconds):.1f} s.\n")
