"""A simulated casual player of the open games, whose success rates a deal."""

from __future__ import annotations

from random import Random

from patience.games import Game, Position
from patience.solver.open_search.board import Board, Pile, totals
from patience.solver.open_search.passes import HastyBoard
from patience.solver.open_search.rules import Home, rules_of
from patience.solver.open_search.weights import Weights

_ATTEMPTS = 24
_MOVES_PER_ATTEMPT = 120

# The usual advice and no more: play home, keep cells and columns free, do not cover low cards.
_ADVICE = Weights(card=10, cell=10, column=20, stray=10, stray_burying=20, run_burying=20)
_MISJUDGEMENT = 30

_Choice = tuple[float, int, list[Pile], Home]


def score(game: Game, position: Position) -> int:
    """The percentage of the cards that the player gets home, over all attempts."""
    rules = rules_of(game)
    board = HastyBoard(rules, _ADVICE)
    piles = board.lay_out(position)
    home = board.settle(piles, rules.home(position.foundations))
    reached = sum(_attempt(board, piles, home, Random(seed)) for seed in range(_ATTEMPTS))
    return 100 * reached // (52 * _ATTEMPTS)


def _attempt(board: Board, piles: list[Pile], home: Home, random: Random) -> int:
    """Makes whichever move looks best, and undoes when none is new. The most cards got home."""
    visited: set[int] = set()
    most = sum(home.heights)
    untried: list[_Choice] = [(0, totals(piles, home)[0], piles, home)]
    while untried and len(visited) < _MOVES_PER_ATTEMPT and not home.is_full:
        _, key, piles, home = untried.pop()
        if key in visited:
            continue
        visited.add(key)
        most = max(most, sum(home.heights))
        choices = []
        for step in board.steps(piles, home):
            new_piles, new_home = board.after(piles, home, step)
            key, cost, _ = totals(new_piles, new_home)
            choices.append((cost + _MISJUDGEMENT * random.random(), key, new_piles, new_home))
        untried += sorted(choices, key=lambda choice: -choice[0])
    return most
