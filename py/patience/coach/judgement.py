"""Judges a game's history: how long it stayed winnable, and which move lost it."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum

from patience.coach.knowledge import Knowledge
from patience.coach.questions import Question
from patience.engines.solver import DEFAULT_LIMIT
from patience.engines.work import Verdict
from patience.games import Position
from patience.play.attempt import Attempt
from patience.rules.notation import Move
from patience.words import say

_LIMITS = (3_000, DEFAULT_LIMIT)


class Status(Enum):
    WINNABLE = say("Still winnable.")
    NO_LONGER = say("No longer winnable.")
    NEVER = say("This deal was never winnable.")
    LOST = say("This position cannot be won.")  # and earlier ones are undecided
    UNDECIDED = say("Can't tell yet.")


class Judgement:
    """All positions before a winnable one are winnable, and all after a lost one are lost."""

    def __init__(self, knowledge: Knowledge, positions: Sequence[Position]) -> None:
        self._knowledge = knowledge
        self._positions = positions
        self.last_winnable = -1
        self.first_lost = len(positions)
        for index in reversed(range(len(positions))):
            verdict = knowledge.verdict(positions[index])
            if verdict is Verdict.WINNABLE:
                self.last_winnable = index
                break
            if verdict is Verdict.UNWINNABLE:
                self.first_lost = index

    def verdict(self, index: int) -> Verdict:
        if index <= self.last_winnable:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if index >= self.first_lost else Verdict.UNKNOWN

    @property
    def is_lost(self) -> bool:
        return self.first_lost < len(self._positions)

    @property
    def status(self) -> Status:
        if self.last_winnable == len(self._positions) - 1:
            return Status.WINNABLE
        if not self.is_lost:
            return Status.UNDECIDED
        if self.first_lost == 0:
            return Status.NEVER
        return Status.NO_LONGER if self.last_winnable >= 0 else Status.LOST

    @property
    def losing_move(self) -> int | None:
        """The number of the move that is proved to have lost the game."""
        is_pinned = self.is_lost and 0 < self.first_lost == self.last_winnable + 1
        return self.first_lost if is_pinned else None

    def next_question(self) -> Question | None:
        """Most positions are decided at once, so short searches go before any long one."""
        return next(filter(None, map(self._next_within, _LIMITS)), None)

    def _next_within(self, limit: int) -> Question | None:
        """The search that narrows things down most: the end, the start, then bisection."""
        between = range(self.last_winnable + 1, self.first_lost)
        questions = {
            index: self._knowledge.question(self._positions[index], limit) for index in between
        }
        for end in (len(self._positions) - 1, 0):
            if question := questions.get(end):
                return question
        # Positions between two undecided ones are very likely undecided too: they are left alone.
        spans = [between]
        if undecided := [index for index, question in questions.items() if not question]:
            spans = [range(between.start, undecided[0]), range(undecided[-1] + 1, between.stop)]
        return next((questions[span[len(span) // 2]] for span in spans if span), None)


def fresh_guess(attempt: Attempt, suggested: Move | None) -> Move | None:
    """The solver's guess, or else any move that leads somewhere the game has not yet been."""
    game, position = attempt.game, attempt.position
    visited = set(map(game.identity, attempt.positions[: attempt.cursor + 1]))
    moves = sorted(game.moves(position), key=lambda move: move != suggested)
    fresh = (m for m in moves if game.identity(game.apply_unchecked(position, m)) not in visited)
    return next(fresh, None)
