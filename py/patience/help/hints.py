"""Hint: a move from a proof or from the cards in view alone, and another at each press."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from patience.engines.advice import Advice, Appraisal, Grade
from patience.engines.seen import as_seen, has_unknown
from patience.engines.solver import DEFAULT_LIMIT
from patience.help.claims import Claim, Fact, Instruction, Line, chance, telling
from patience.help.cost import HelpCost
from patience.help.fairness import Others, Plan, distinct_moves
from patience.help.goals import advising, goal_of
from patience.help.knowledge import LONGER_LIMIT, Knowledge, Prospect, fresh_guess
from patience.help.part import Buttons, Part
from patience.help.prover import Prover
from patience.help.questions import Question, Task
from patience.play.attempt import Attempt
from patience.rules.notation import Move
from patience.rules.position import Position
from patience.rules.safety import safe_home_move
from patience.table.messages import GO_BACK, NEW_DEAL, Choice, Message, Spoken, Tone
from patience.table.table import Table
from patience.words import Words, say, say_as

_AHEAD_LIMIT = 30_000  # most positions are decided by now, and nobody has asked for the rest
_NO_OTHER = say("No other good move was found.")
_ANOTHER = say("Another good move:")


class Hint(NamedTuple):
    parts: tuple[Spoken | Words | None, ...]
    line: Line = ()
    may_have_others: bool = False
    choices: tuple[Choice, ...] = ()
    is_bad_news: bool = False


class HintSource(Protocol):
    peeks: bool

    def hint(self, number: int) -> Hint | Question:
        """The first hint is number 0. A question has to be answered first."""


class ProvedHints:
    """Each keeps the win. Of the moves that do, they prefer what the cards in view favour."""

    def __init__(self, attempt: Attempt, prover: Prover, seen: Position, limit: int) -> None:
        self._attempt = attempt
        self._prover = prover
        self._knowledge = prover.knowledge
        self._game, self._position = attempt.game, attempt.position
        self._seen = seen
        self._limit = limit
        self.peeks = has_unknown(seen)

    def hint(self, number: int) -> Hint | Question:
        knowledge, position = self._knowledge, self._position
        if not knowledge.next_move(position):
            return knowledge.question(position, self._limit) or self._without_proof()
        plan = self._best_plan()
        if isinstance(plan, Question) or not number:
            return plan if isinstance(plan, Question) else self._telling(plan)
        question = Question(Task.OTHERS, self._game, position, (self._seen, plan.line[0]))
        others: Others | None = knowledge.answer(question)
        if others is None:
            return question
        if number <= len(others.plans):
            other = others.plans[number - 1]
            knowledge.learn_plan(position, other, from_move=1)
            return self._telling(other, _ANOTHER)
        shown = plan.line[:1]
        none = Claim(Fact.ONLY_WIN, shown) if others.are_the_rest_lost else _NO_OTHER
        return self._telling(plan, none)._replace(may_have_others=False)

    def _best_plan(self) -> Plan | Question:
        knowledge, position = self._knowledge, self._position
        if not self.peeks:
            line = tuple(knowledge.line(position))
            return Plan(line, len(line))
        if plan := knowledge.plan(position):
            return plan
        details = self._seen, knowledge.first_line(position)
        question = Question(Task.PLAN, self._game, position, details)
        found: Plan | None = knowledge.answer(question)
        return found or question

    def _telling(self, plan: Plan, preface: Claim | Words | None = None) -> Hint:
        game, seen, move = self._game, self._seen, plan.line[0]
        parts_ways = plan.tempting[:1] not in ((), (move,)) and move != safe_home_move(game, seen)
        parts = (
            preface,
            Instruction(game, seen, move),
            goal_of(game, seen, plan.line[: plan.settled]),
            Claim(Fact.TEMPTING_LOSES, plan.tempting) if parts_ways else None,
        )
        return Hint(parts, plan.line, may_have_others=True)

    def _without_proof(self) -> Hint:
        knowledge, position, judgement = self._knowledge, self._position, self._prover.judgement()
        if judgement.first_lost == 0:
            return Hint((Prospect.NEVER,), choices=(NEW_DEAL,), is_bad_news=True)
        if judgement.is_lost:
            return Hint((Prospect.LOST,), choices=(GO_BACK,), is_bad_news=True)
        longer = Choice(say_as("button", "Search longer"), "search-longer")
        choices = (longer if knowledge.searched(position) < LONGER_LIMIT else GO_BACK,)
        guess = fresh_guess(self._attempt, knowledge.guess(position))
        if guess is None:
            circle = say(
                "No sure win found yet, and every move here leads back to where you have been."
            )
            return Hint((circle,), choices=choices)
        caveat = say("No sure win found yet, so this is a guess.")
        return Hint((caveat, Instruction(self._game, self._seen, guess)), (guess,), choices=choices)


class BlindHints:
    """The adviser's, with its chance. They are worked out from the masked position and no other."""

    peeks = False

    def __init__(self, knowledge: Knowledge, seen: Position) -> None:
        self._knowledge = knowledge
        self._game = knowledge.game
        self._seen = seen

    def hint(self, number: int) -> Hint | Question:
        game, seen = self._game, self._seen
        question = Question(Task.ADVISE, game, seen)
        advice: Advice | None = self._knowledge.answer(question)
        if advice is None:
            return question
        told = advising(game, seen, advice)
        if not advice.moves:
            return Hint((told.text,), is_bad_news=True)
        if not number:
            return Hint(told.claims, advice.moves, may_have_others=True)
        moves = (advice.moves[0], *distinct_moves(game, seen, advice.moves[0]))
        question = Question(Task.APPRAISE, game, seen, (moves,))
        appraisal: Appraisal | None = self._knowledge.answer(question)
        if appraisal is None:
            return question
        ranked = sorted(appraisal.estimates[1:], key=lambda other: other.gap)
        sound = [
            other
            for other in ranked
            if other.grade is Grade.SOUND and other.moves[0].source not in game.foundations
        ]
        if number > len(sound):
            return Hint((_NO_OTHER, *told.claims), advice.moves)
        other = sound[number - 1]
        parts = _ANOTHER, Instruction(game, seen, other.moves[0]), chance(other.chance)
        return Hint(parts, other.moves, may_have_others=True)


class Hints(Part):
    def __init__(self, table: Table, prover: Prover, cost: HelpCost) -> None:
        self._table = table
        self._prover = prover
        self._cost = cost
        self._asked: HintSource | None = None  # what the player is waiting for
        self._given = 0  # hints in this position since the first of them was last shown
        self._is_counted = False
        self._shown: Message | None = None
        self._said: set[Words] = set()  # by the hints in this position
        self._said_before: set[Words] = set()  # in the one before it
        self._warned_of: Move | None = None  # how the last tempting way to lose ended

    def buttons(self) -> Buttons:
        return {"hint": self._ask, "search-longer": lambda: self._ask(LONGER_LIMIT)}

    def follow(self) -> None:
        self._asked, self._given, self._is_counted = None, 0, False
        self._said, self._said_before = set(), self._said

    def _ask(self, limit: int = DEFAULT_LIMIT) -> None:
        table = self._table
        if not table.is_in_play or self._asked:
            return
        if not table.offers_hint:
            table.say(Message(say("This game is played without hints."), is_brief=True))
        elif self._prover.is_dead_end and self._is_blind:
            table.say(None)
        elif self._is_counted:
            self._begin(limit)
        else:
            self._cost.ask(lambda: self._begin(limit))

    def question(self) -> Question | None:
        found = self._asked and self._asked.hint(self._given)
        return found if isinstance(found, Question) else None

    def idle_question(self) -> Question | None:
        """Works while the player thinks. The adviser does so only for one who takes hints."""
        table = self._table
        if not (table.is_in_play and table.offers_hint):
            return None
        if not table.attempt.hints:
            return self._prover.knowledge.question(table.position, _AHEAD_LIMIT)
        found = self._source(_AHEAD_LIMIT).hint(0)
        return found if isinstance(found, Question) else None

    def update(self) -> None:
        if self._prover.is_dead_end and self._is_blind and (self._asked or self._is_shown):
            self._asked, self._table.hinted = None, ()  # the dead end's own message says more
            self._table.say(None)
        if not (self._asked and isinstance(hint := self._asked.hint(self._given), Hint)):
            return
        note = self._note_on_peeking() if hint.line and self._asked.peeks else None
        self._asked, self._table.hinted = None, hint.line
        self._given = self._given + 1 if hint.may_have_others else 0
        if not self._is_counted:
            self._is_counted = True
            self._cost.count_hint()
        tone: Tone = "hint" if hint.line else "bad" if hint.is_bad_news else ""
        parts = filter(self._is_news, hint.parts)
        self._shown = telling(*parts, note, choices=hint.choices, tone=tone)
        self._table.say(self._shown)

    @property
    def _is_shown(self) -> bool:
        return self._shown is not None and self._table.passing is self._shown

    def _is_news(self, part: Spoken | Words | None) -> bool:
        """No goal is said two moves running, and no tempting move is warned of twice."""
        if not isinstance(part, Claim) or part.kind in (Fact.CHANCE, Fact.ONLY_WIN):
            return True
        is_new_here = part.words not in self._said
        self._said.add(part.words)
        if part.kind is Fact.TEMPTING_LOSES:
            warned_of, self._warned_of = self._warned_of, part.moves[-1]
            if warned_of == part.moves[-1] or not is_new_here:
                return False
        return part.words not in self._said_before

    def _begin(self, limit: int) -> None:
        self._asked = self._source(limit)
        if self.question():
            self._table.hinted = ()
            self._table.say(Message(say("Looking for a good move…")))

    def _source(self, limit: int) -> HintSource:
        attempt = self._table.attempt
        seen = as_seen(attempt.game, attempt.positions[: attempt.cursor + 1])
        if self._is_blind and has_unknown(seen):
            return BlindHints(self._prover.knowledge, seen)
        return ProvedHints(attempt, self._prover, seen, limit)

    @property
    def _is_blind(self) -> bool:
        return self._table.player.settings.is_on("blind_hints")

    def _note_on_peeking(self) -> Words | None:
        player = self._table.player
        if player.settings.is_on("told_hints_peek"):
            return None
        player.choose("told_hints_peek", "on")
        return say("Hints can see face-down cards.")
