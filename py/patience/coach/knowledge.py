"""What has been proved about the positions of one deal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from patience.coach.fairness import Line, Plan
from patience.coach.questions import Question, Task
from patience.engines.advice import Advice
from patience.engines.solver import Solution
from patience.engines.work import Verdict
from patience.games import Game, Position
from patience.rules.notation import Move

_MOST_STEPS = 5000  # positions kept from lines, so that a long game's memory stays flat


class _Step(NamedTuple):
    move: Move
    moves_to_win: int


class Knowledge:
    """Answers are kept by position, so one for an earlier position can never be mistaken."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._steps: dict[Position, _Step] = {}
        self._verdicts: dict[Position, Verdict] = {}
        self._undecided: dict[Position, tuple[int, Move | None]] = {}
        self._answers: dict[Question, Any] = {}
        self._plans: dict[Position, Plan] = {}
        self._first_lines: dict[Position, Line] = {}

    def learn(self, question: Question, answer: Any) -> None:
        if question.task is Task.SOLVE:
            self.learn_solution(question.position, answer, *question.details)
            return
        if len(self._answers) > _MOST_STEPS:
            for kept in (self._answers, self._plans, self._first_lines):
                kept.clear()
        self._answers[question] = answer
        if question.task is Task.DEAD_END and answer:
            self.learn_verdict(question.position, Verdict.UNWINNABLE)
        elif question.task is Task.PLAN:
            self.learn_plan(question.position, answer)
        elif question.task is Task.ADVISE:
            self._learn_advice(question.position, answer)

    def learn_plan(self, position: Position, plan: Plan, from_move: int = 0) -> None:
        """Hints keep to a plan for its settled moves."""
        for index, move in enumerate(plan.line[: plan.settled]):
            if index == from_move:
                self.learn_line(position, plan.line[index:])
            if index >= from_move:
                rest = Plan(plan.line[index:], plan.settled - index, plan.sight)
                self._plans[self.game.identity(position)] = rest
            position = self.game.apply_unchecked(position, move)
        self.learn_line(position, plan.line[plan.settled :])

    def plan(self, position: Position) -> Plan | None:
        return self._plans.get(self.game.identity(position))

    def first_line(self, position: Position) -> Line:
        """A proved line that stays the same when a shorter is found, to go in a question."""
        if not self._first_lines.get(position):
            self._first_lines[position] = tuple(self.line(position))
        return self._first_lines[position]

    def _learn_advice(self, seen: Position, advice: Advice) -> None:
        """Advice is to be played whole, so each position on the way has the rest of it."""
        for index, move in enumerate(advice.moves[:-1], 1):
            seen = self.game.apply_unchecked(seen, move)
            rest = advice._replace(moves=advice.moves[index:])
            self._answers[Question(Task.ADVISE, self.game, seen)] = rest

    def answer(self, question: Question) -> Any:
        """None until it has been learned."""
        return self._answers.get(question)

    def unanswered(self, question: Question) -> Question | None:
        return None if question in self._answers else question

    def learn_solution(self, position: Position, solution: Solution, limit: int) -> None:
        if solution.verdict is Verdict.WINNABLE:
            if len(self._steps) > _MOST_STEPS:
                self._steps.clear()
            self.learn_line(position, solution.moves)
        elif solution.verdict is Verdict.UNWINNABLE:
            self.learn_verdict(position, solution.verdict)
        elif limit >= self.searched(position):
            self._undecided[self.game.identity(position)] = limit, solution.guess

    def learn_verdict(self, position: Position, verdict: Verdict) -> None:
        self._verdicts[self.game.identity(position)] = verdict

    def learn_line(self, position: Position, moves: Sequence[Move]) -> None:
        """A step is only ever replaced by one nearer the win, so following steps cannot loop."""
        self.learn_verdict(position, Verdict.WINNABLE)
        for index, move in enumerate(moves):
            key = self.game.identity(position)
            known = self._steps.get(key)
            if known is None or known.moves_to_win > len(moves) - index:
                self._steps[key] = _Step(move, len(moves) - index)
            position = self.game.apply_unchecked(position, move)

    def verdict(self, position: Position) -> Verdict:
        key = self.game.identity(position)
        if key in self._steps or self.game.is_won(position):
            return Verdict.WINNABLE
        return self._verdicts.get(key, Verdict.UNKNOWN)

    def next_move(self, position: Position) -> Move | None:
        step = self._steps.get(self.game.identity(position))
        return step.move if step else None

    def line(self, position: Position) -> Iterator[Move]:
        """The proved moves from here to the win; none if no line is known."""
        while move := self.next_move(position):
            yield move
            position = self.game.apply_unchecked(position, move)

    def searched(self, position: Position) -> int:
        """The largest limit at which a search left this position undecided."""
        return self._undecided.get(self.game.identity(position), (0, None))[0]

    def guess(self, position: Position) -> Move | None:
        return self._undecided.get(self.game.identity(position), (0, None))[1]

    def question(self, position: Position, limit: int) -> Question | None:
        """The search that might give this position a line, unless it has been done."""
        settled = (
            self.next_move(position)
            or self.game.is_won(position)
            or self.verdict(position) is Verdict.UNWINNABLE
            or self.searched(position) >= limit
        )
        return None if settled else Question(Task.SOLVE, self.game, position, (limit,))
