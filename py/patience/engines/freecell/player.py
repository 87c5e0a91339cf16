"""A simulated casual player of the open games, whose success rates a deal."""

from __future__ import annotations

from operator import itemgetter
from random import Random

from patience.engines.freecell.board import HOME, Board, Home, Pile, Step, rules_of, totals
from patience.engines.freecell.passes import HastyBoard
from patience.engines.freecell.weights import Weights
from patience.rules.game import Game
from patience.rules.position import Position

_ATTEMPTS = 24
_MOVES_PER_ATTEMPT = 120

# The usual advice and no more: play home, keep cells and columns free, do not cover low cards.
_ADVICE = Weights(card=10, cell=10, column=20, stray=10, stray_burying=20, run_burying=20)
_MISJUDGEMENT = 30

# How a step looks, the key and cost after it, the position before it, and the step.
_Choice = tuple[float, int, int, list[Pile], Home, Step | None]


class Player:
    def __init__(self, game: Game, start: Position) -> None:
        self._board = HastyBoard(rules_of(game), _ADVICE)
        self._start = start

    def score(self) -> int:
        """The percentage of the cards that the player gets home, over all attempts."""
        board = self._board
        piles = board.lay_out(self._start)
        home = board.settle(piles, board.rules.home(self._start.foundations))
        reached = sum(_attempt(board, piles, home, Random(seed)) for seed in range(_ATTEMPTS))
        return 100 * reached // (52 * _ATTEMPTS)


def _attempt(board: Board, piles: list[Pile], home: Home, random: Random) -> int:
    """Makes whichever move looks best, and undoes when none is new. The most cards got home."""
    visited: set[int] = set()
    most = sum(home.heights)
    untried: list[_Choice] = [(0, *totals(piles, home)[:2], piles, home, None)]
    while untried and len(visited) < _MOVES_PER_ATTEMPT and not home.is_full:
        _, key, cost, piles, home, pending = untried.pop()
        if key in visited:
            continue
        if pending:
            piles, home = board.after(piles, home, pending)
        visited.add(key)
        most = max(most, sum(home.heights))
        choices: list[_Choice] = []
        for step in board.steps(piles, home):
            source, target, (_, _, cards, rest) = step
            if target == HOME or rest.card in home.playable:
                new_key, new_cost, _ = totals(*board.after(piles, home, step))
            else:  # only two piles change, and most steps are never made
                pile, host = piles[source], piles[target]
                grown = host.grown.get(cards) or board.grow(host, cards)
                new_key = key - pile.key + rest.key - host.key + grown.key
                new_cost = cost - pile.cost + rest.cost - host.cost + grown.cost
            looks = new_cost + _MISJUDGEMENT * random.random()
            choices.append((looks, new_key, new_cost, piles, home, step))
        untried += sorted(choices, key=itemgetter(0), reverse=True)
    return most
