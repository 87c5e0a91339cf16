"""The solver: runs a family's search in slices, and replays the line that it returns."""

from __future__ import annotations

from typing import NamedTuple

from patience.engines.families import family_of
from patience.engines.work import Budget, Finding, Verdict, Work, run_to_end
from patience.errors import PatienceError
from patience.rules.cards import UNKNOWN
from patience.rules.game import Game
from patience.rules.notation import Move
from patience.rules.position import Position
from patience.words import say

DEFAULT_LIMIT = 200_000


class Solution(NamedTuple):
    verdict: Verdict
    positions: int
    moves: tuple[Move, ...] = ()  # a replayed line to the last card, if winnable
    guess: Move | None = None  # the most promising legal move, if unknown


class Search:
    """A search that can be resumed with `step`, or simply dropped."""

    def __init__(self, game: Game, position: Position, limit: int = DEFAULT_LIMIT) -> None:
        if limit < 1:
            raise PatienceError(f"The limit must be at least 1 position, not {limit}.")
        game.check(position)
        if UNKNOWN in position.cards_in_play():
            raise PatienceError(
                say("A position with unseen cards (??) cannot be solved: use advise for it.")
            )
        self._game = game
        self._position = position
        self._budget = Budget(limit)
        self._steps = self._find()
        self._solution: Solution | None = None

    @property
    def positions(self) -> int:
        """How many positions have been generated so far."""
        return self._budget.used

    def step(self) -> Solution | None:
        """Searches a few hundred positions more. Returns the solution once there is one."""
        if self._solution is None:
            try:
                next(self._steps)
            except StopIteration as stop:
                self._solution = self._checked(*stop.value)
        return self._solution

    def _find(self) -> Work[Finding]:
        if self._game.is_won(self._position):
            return Verdict.WINNABLE, []
        return (yield from family_of(self._game).search(self._game, self._position, self._budget))

    def _checked(self, verdict: Verdict, moves: list[Move]) -> Solution:
        game = self._game
        if verdict is Verdict.UNWINNABLE:
            return Solution(verdict, self.positions)
        positions = game.replay(self._position, moves)
        if verdict is Verdict.UNKNOWN:
            guesses = moves or game.legal_moves(self._position)
            return Solution(verdict, self.positions, guess=guesses[0] if guesses else None)
        if not game.is_won(positions[-1]):
            raise AssertionError(f"the search of {game!r} returned a line that does not win")
        return Solution(verdict, self.positions, _without_loops(game, positions, moves))


def solve(game: Game, position: Position, limit: int = DEFAULT_LIMIT) -> Solution:
    """Searches to the end. The same position and limit always give the same solution."""
    return run_to_end(solving(game, position, limit))


def solving(game: Game, position: Position, limit: int) -> Work[Solution]:
    """`solve`, pausing after each slice."""
    search = Search(game, position, limit)
    while (solution := search.step()) is None:
        yield
    return solution


def _without_loops(game: Game, positions: list[Position], moves: list[Move]) -> tuple[Move, ...]:
    identities = [game.identity(position) for position in positions]
    last_visit = {identity: index for index, identity in enumerate(identities)}
    if len(last_visit) == len(identities):
        return tuple(moves)
    line = []
    index = last_visit[identities[0]]
    while index < len(moves):
        line.append(moves[index])
        index = last_visit[identities[index + 1]]
    return tuple(line)
