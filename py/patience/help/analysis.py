"""Works through a game's history: the move that lost it, how far that was to blame, and why."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from patience.engines.seen import as_seen, has_unknown
from patience.engines.solver import DEFAULT_LIMIT
from patience.engines.work import Verdict
from patience.help.fairness import Blame, Mark, Ruling
from patience.help.knowledge import Judgement, Knowledge
from patience.help.questions import Question, Task
from patience.help.reasons import Reason
from patience.rules.notation import Move
from patience.rules.position import Position


class Loss(NamedTuple):
    """The parts that are None are still being worked out."""

    number: int
    blame: Blame | None
    better: Move | None  # a move that keeps the win
    reason: Reason | None


class Analysis:
    """It names the questions that it needs, the most telling first, and reads their answers."""

    def __init__(
        self, knowledge: Knowledge, positions: Sequence[Position], moves: Sequence[Move]
    ) -> None:
        self._knowledge = knowledge
        self._game = knowledge.game
        self.positions = positions
        self.moves = moves
        self._seen: dict[int, Position] = {}

    def judgement(self) -> Judgement:
        return Judgement(self._knowledge, self.positions)

    def seen(self, index: int) -> Position:
        if index not in self._seen:
            self._seen[index] = as_seen(self._game, self.positions[: index + 1])
        return self._seen[index]

    def loss(self) -> Loss | None:
        """None unless the move that lost is pinned down."""
        number = self.judgement().losing_move
        if number is None:
            return None
        question, before = self._ruling(number - 1), self.positions[number - 1]
        ruling: Ruling | None = question and self._knowledge.answer(question)
        reason = self._knowledge.answer(self._why(number - 1))
        if ruling:
            return Loss(number, ruling.blame, ruling.plan.line[0], reason)
        blame = None if has_unknown(self.seen(number - 1)) else Blame.MISTAKE
        return Loss(number, blame, self._knowledge.next_move(before) if blame else None, reason)

    def chance(self, index: int, judgement: Judgement) -> float | None:
        """By the cards in view: an estimate while any is unseen, and after that the verdict."""
        if has_unknown(self.seen(index)):
            estimate: float | None = self._knowledge.answer(self._chance(index))
            return estimate
        return {Verdict.WINNABLE: 1.0, Verdict.UNWINNABLE: 0.0}.get(judgement.verdict(index))

    def mark(self, index: int) -> Mark | None:
        """Of the move made from a position."""
        mark: Mark | None = self._knowledge.answer(self._mark(index))
        return mark

    def question_on_loss(self, *, with_reason: bool = True) -> Question | None:
        knowledge, judgement = self._knowledge, self.judgement()
        if question := judgement.next_question():
            return question
        if judgement.last_winnable < 0 or not judgement.is_lost:
            return None
        index = judgement.last_winnable
        if question := knowledge.question(self.positions[index], DEFAULT_LIMIT):
            return question
        if not judgement.losing_move:
            return None
        questions = (self._ruling(index), self._why(index) if with_reason else None)
        return next(filter(knowledge.unanswered, filter(None, questions)), None)

    def question_on_chances(self) -> Question | None:
        unseen = (index for index in range(len(self.positions)) if has_unknown(self.seen(index)))
        return next(filter(self._knowledge.unanswered, map(self._chance, unseen)), None)

    def question_on_marks(self) -> Question | None:
        questions = map(self._mark, range(self.judgement().last_winnable))
        return next(filter(self._knowledge.unanswered, questions), None)

    def _ruling(self, index: int) -> Question | None:
        before, seen = self.positions[index], self.seen(index)
        if not (has_unknown(seen) and (proved := self._knowledge.first_line(before))):
            return None
        return Question(Task.RULE, self._game, before, (seen, self.moves[index], proved))

    def _why(self, index: int) -> Question:
        return Question(Task.WHY, self._game, self.positions[index], (self.moves[index],))

    def _chance(self, index: int) -> Question:
        return Question(Task.CHANCE, self._game, self.seen(index))

    def _mark(self, index: int) -> Question:
        return Question(Task.MARK, self._game, self.seen(index), (self.moves[index],))
