"""Works through a game's history: the move that lost it, how far that was to blame, and why."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from patience.engines.seen import as_seen, has_unknown
from patience.engines.solver import DEFAULT_LIMIT
from patience.engines.work import Verdict
from patience.help.claims import Blame, Claim, Cost, Fact, Instruction, Mark
from patience.help.fairness import Ruling
from patience.help.highlights import Highlights
from patience.help.knowledge import Judgement, Knowledge
from patience.help.principles import Breach, broken
from patience.help.questions import Question, Task
from patience.help.reasons import Explanation
from patience.rules.notation import Move
from patience.rules.position import Position
from patience.words import Words, say


class Loss(NamedTuple):
    verdict: Claim  # of a `Blame`
    explanation: Explanation | None  # None while it is being worked out
    breach: Breach | None = None  # the rule of thumb that it broke, if the player was to blame

    @property
    def number(self) -> int:
        return self.verdict.number

    @property
    def is_to_blame(self) -> bool:
        return self.verdict.kind in (Blame.MISTAKE, Blame.CLOSE_CALL)

    @property
    def better(self) -> tuple[Claim | Instruction, ...]:
        """What to play instead, and what that gains."""
        found = self.explanation
        if not (found and found.plan):
            return ()
        is_fair = self.is_to_blame and not found.needs_hindsight
        return Claim(Fact.BETTER if is_fair else Fact.WOULD_WIN, found.plan), *found.advice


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
        why = self._why(number - 1)
        verdict = Claim(self._blame(number - 1), number=number)
        loss = Loss(verdict, why and self._knowledge.answer(why))
        if not (loss.explanation and loss.is_to_blame):
            return loss
        seen, move = self.seen(number - 1), self.moves[number - 1]
        return loss._replace(breach=broken(self._game, seen, move, loss.explanation.plan))

    def cost(self, loss: Loss) -> tuple[Claim | Instruction | Breach, ...]:
        """What the losing move cost, and the move itself unless that names its card."""
        index, found = loss.number - 1, loss.explanation
        made = Instruction(self._game, self.seen(index), self.moves[index], was_made=True)
        if not found:
            return (made,)
        if found.cost.kind is Cost.UNEXPLAINED and loss.breach:
            return made, loss.breach
        is_unsaid = found.cost.kind in (Cost.STUCK, Cost.NO_MOVES, Cost.UNEXPLAINED)
        return (made, found.cost) if is_unsaid else (found.cost,)

    def unpinned_loss(self) -> Claim | Words:
        """For a game that is lost, by no move that is known."""
        judgement = self.judgement()
        start, end = judgement.last_winnable, judgement.first_lost
        if start < 0:
            return say("The game is lost, but the move that lost it could not be pinned down.")
        return Claim(Fact.LOST_BETWEEN, tuple(self.moves[start:end]), number=start)

    def highlights(self) -> Highlights | None:
        """None unless the game was won, and they have been found."""
        return self._knowledge.answer(self._highlights) if self._is_won else None

    def length_of_win(self) -> tuple[Claim, ...]:
        won = Claim(Fact.WON, number=len(self.moves))
        solution = tuple(self._knowledge.line(self.positions[0]))
        return (won, Claim(Fact.SOLUTION, solution)) if solution else (won,)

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
        question = self._why(index) if with_reason else None
        return next(
            filter(knowledge.unanswered, filter(None, (self._ruling(index), question))), None
        )

    def question_on_win(self) -> Question | None:
        if not (self._is_won and self.moves):
            return None
        solution = self._knowledge.question(self.positions[0], DEFAULT_LIMIT)
        return solution or self._knowledge.unanswered(self._highlights)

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

    def _ruled(self, index: int) -> Ruling | None:
        question = self._ruling(index)
        return self._knowledge.answer(question) if question else None

    def _blame(self, index: int) -> Blame:
        if ruling := self._ruled(index):
            return ruling.blame
        return Blame.NOT_JUDGED if has_unknown(self.seen(index)) else Blame.MISTAKE

    def _why(self, index: int) -> Question | None:
        """None until the move has been judged."""
        before, ruling = self.positions[index], self._ruled(index)
        if self._blame(index) is Blame.NOT_JUDGED:
            return None
        win = ruling.plan.line if ruling else self._knowledge.first_line(before)
        keeps_order = bool(ruling and ruling.blame in (Blame.MISTAKE, Blame.CLOSE_CALL))
        details = self.moves[index], self.seen(index), win, keeps_order
        return Question(Task.WHY, self._game, before, details) if win else None

    @property
    def _is_won(self) -> bool:
        return self._game.is_won(self.positions[-1])

    @property
    def _highlights(self) -> Question:
        return Question(Task.HIGHLIGHTS, self._game, self.positions[0], (tuple(self.moves),))

    def _chance(self, index: int) -> Question:
        return Question(Task.CHANCE, self._game, self.seen(index))

    def _mark(self, index: int) -> Question:
        return Question(Task.MARK, self._game, self.seen(index), (self.moves[index],))
