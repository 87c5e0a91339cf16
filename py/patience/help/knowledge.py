"""What has been proved about the positions of one deal, and what that says of a game's moves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple

from patience.engines.solver import DEFAULT_LIMIT, Solution
from patience.engines.work import Verdict
from patience.help.questions import Question, Task
from patience.play.attempt import Attempt
from patience.rules.game import Game
from patience.rules.notation import Move
from patience.rules.position import Position
from patience.words import Words, say

if TYPE_CHECKING:
    from patience.engines.advice import Advice
    from patience.help.claims import Line
    from patience.help.fairness import Plan

LONGER_LIMIT = 1_000_000  # for a player who asks to search longer
SHORTENING_LIMIT = 20_000  # about a second
_LIMITS = (3_000, DEFAULT_LIMIT)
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
        elif question.task is Task.SHORTEN:
            self.learn_line(question.position, answer)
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
                self._plans[self.game.identity(position)] = plan.after(index)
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

    def short_line_question(self, position: Position, limit: int) -> Question | None:
        """The search for a line, and then the one for a shorter, unless both have been done."""
        if not self.next_move(position):
            return self.question(position, limit)
        details = (self.first_line(position), SHORTENING_LIMIT)
        return self.unanswered(Question(Task.SHORTEN, self.game, position, details))


class Prospect(Enum):
    """A claim about the position on show."""

    WINNABLE = say("Still winnable.")
    NO_LONGER = say("No longer winnable.")
    NEVER = say("This deal was never winnable.")
    LOST = say("This position cannot be won.")  # and earlier ones are undecided
    UNDECIDED = say("Can't tell yet.")

    @property
    def words(self) -> Words:
        return self.value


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
    def prospect(self) -> Prospect:
        if self.last_winnable == len(self._positions) - 1:
            return Prospect.WINNABLE
        if not self.is_lost:
            return Prospect.UNDECIDED
        if self.first_lost == 0:
            return Prospect.NEVER
        return Prospect.NO_LONGER if self.last_winnable >= 0 else Prospect.LOST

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
