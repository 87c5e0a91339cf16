"""Gathers what can be proved about the deal on the table."""

from __future__ import annotations

from patience.coach.dead_end import DEAD_END_LIMIT, find_dead_end
from patience.coach.judgement import Judgement
from patience.coach.knowledge import Knowledge
from patience.coach.questions import Question, Task
from patience.dealer.table import Table
from patience.engines.work import Verdict, run_to_end
from patience.games import Position
from patience.rules.notation import Move

_AT_ONCE = 12  # positions that are looked at before the move is drawn; the worker does the rest


class Prover:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._start: Position | None = None
        self._dead_end: Question | None = None
        self.knowledge: Knowledge

    def follow(self) -> None:
        """Takes in a new position on the table."""
        table = self._table
        game, start = table.game, table.attempt.positions[0]
        if start != self._start or game is not self.knowledge.game:
            self._start, self.knowledge = start, Knowledge(game)
            if table.player.deals.rating(game, table.attempt.origin.deal):
                self.knowledge.learn_verdict(start, Verdict.WINNABLE)
        self._dead_end = None
        if table.is_in_play:
            position = game.identity(table.position)
            self._dead_end = Question(Task.DEAD_END, game, position, (DEAD_END_LIMIT,))
            if (question := self.question()) and (
                is_dead := run_to_end(find_dead_end(game, position, _AT_ONCE))
            ) is not None:
                self.knowledge.learn(question, is_dead)

    @property
    def is_dead_end(self) -> bool:
        return self._dead_end is not None and self.knowledge.answer(self._dead_end) is True

    def question(self) -> Question | None:
        """Whether the position is a dead end, unless that is known."""
        question, knowledge = self._dead_end, self.knowledge
        if question is None or knowledge.verdict(question.position) is Verdict.WINNABLE:
            return None
        return knowledge.unanswered(question)

    def record_dead_end(self) -> None:
        if self.is_dead_end and not self._table.attempt.has_ended:
            self._table.player.record_result(self._table.attempt)

    def judgement(self) -> Judgement:
        """Of the player's own game, up to where it stands."""
        attempt = self._table.attempt
        return Judgement(self.knowledge, attempt.positions[: attempt.cursor + 1])

    def line(self, position: Position) -> list[Move]:
        return list(self.knowledge.line(position))
