"""The solver: runs a family's search in slices, and replays the line that it returns."""

from __future__ import annotations

import gc
from typing import NamedTuple

from patience.engines.families import family_of
from patience.engines.seen import cards_left
from patience.engines.work import Budget, Finding, Line, Verdict, Work, run_to_end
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


class Closest(NamedTuple):
    """How near a table that cannot be cleared can be brought to it."""

    moves: tuple[Move, ...]
    cards_left: int
    is_fewest: bool  # it is proved that no line leaves fewer


class Search:
    """A search that can be resumed with `step`, or simply dropped."""

    def __init__(
        self, game: Game, position: Position, limit: int = DEFAULT_LIMIT, *, short: bool = False
    ) -> None:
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
        self._steps = self._find(short)
        self._solution: Solution | None = None

    @property
    def positions(self) -> int:
        """How many positions have been generated so far."""
        return self._budget.used

    def step(self) -> Solution | None:
        """Searches a few hundred positions more. Returns the solution once there is one."""
        if self._solution is None:
            # A search keeps nearly all that it makes, so collecting in mid-slice only costs time.
            collects = gc.isenabled()
            gc.disable()
            try:
                next(self._steps)
            except StopIteration as stop:
                self._solution = self._checked(*stop.value)
            finally:
                if collects:
                    gc.enable()
        return self._solution

    def _find(self, short: bool) -> Work[Finding]:
        game, position, family = self._game, self._position, family_of(self._game)
        if game.is_won(position):
            return Verdict.WINNABLE, []
        verdict, moves = yield from family.search(game, position, self._budget)
        if short and verdict is Verdict.WINNABLE:
            moves = yield from family.shorten(game, position, moves, self._budget)
        return verdict, moves

    def _checked(self, verdict: Verdict, moves: list[Move]) -> Solution:
        game, position = self._game, self._position
        if verdict is Verdict.WINNABLE:
            return Solution(verdict, self.positions, _replayed_win(game, position, moves))
        if verdict is Verdict.UNWINNABLE:
            return Solution(verdict, self.positions)
        game.replay(position, moves[:1])
        guesses = moves or game.legal_moves(position)
        return Solution(verdict, self.positions, guess=guesses[0] if guesses else None)


def solve(
    game: Game, position: Position, limit: int = DEFAULT_LIMIT, *, short: bool = False
) -> Solution:
    """Searches to the end. The same position and limit always give the same solution.

    With `short`, what is left of the limit after a win is spent on a shorter line.
    """
    return run_to_end(solving(game, position, limit, short))


def solving(game: Game, position: Position, limit: int, short: bool = False) -> Work[Solution]:
    """`solve`, pausing after each slice."""
    search = Search(game, position, limit, short=short)
    while (solution := search.step()) is None:
        yield
    return solution


def shortening(game: Game, position: Position, line: Line, limit: int) -> Work[tuple[Move, ...]]:
    """A replayed winning line that is no longer than the one given."""
    moves = yield from family_of(game).shorten(game, position, list(line), Budget(limit))
    return _replayed_win(game, position, moves)


def closest(game: Game, position: Position, limit: int) -> Work[Closest]:
    """The line that leaves the fewest cards, in a lost game of clearing the table."""
    budget, best = Budget(limit), Closest((), cards_left(game, position), is_fewest=True)
    while best.cards_left > 1:
        verdict, moves = Verdict.UNKNOWN, list[Move]()
        if budget.left:
            fewer = best.cards_left - 1
            verdict, moves = yield from family_of(game).search(
                game, position, budget, leaving=fewer
            )
        if verdict is not Verdict.WINNABLE:
            return best._replace(is_fewest=verdict is Verdict.UNWINNABLE)
        best = Closest(tuple(moves), cards_left(game, game.replay(position, moves)[-1]), True)
        yield
    return best


def _replayed_win(game: Game, position: Position, moves: list[Move]) -> tuple[Move, ...]:
    positions = game.replay(position, moves)
    if not game.is_won(positions[-1]):
        raise AssertionError(f"the search of {game!r} returned a line that does not win")
    return _without_loops(game, positions, moves)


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
